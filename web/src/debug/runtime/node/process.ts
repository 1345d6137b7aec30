// Emulates one Node process, which lasts for one run of a program.
//
// This file puts the other parts of the emulation together. It gives the program its globals, its
// `process` object and its modules, runs the event loop, and exits as Node does.

import { Buffer } from "buffer";
import { EventEmitter } from "events";

import { HOOKS, type Program } from "../messages";
import type { RunRecord } from "../run-record";
import { createConsole } from "./console";
import { Disk, STDERR, STDIN, STDOUT, WORKING_FOLDER } from "./disk";
import { errorWithCode } from "./errors";
import { type Callback, EventLoop } from "./event-loop";
import { fsModules } from "./fs";
import { formatValues, libraryModules } from "./library";
import { nodeNames } from "./names";
import { readlineModules } from "./readline";
import { ReadStream, WriteStream } from "./streams";
import { timerModules } from "./timers";

/** The folder of the source file. As with the `talchul` command, it is not the working folder. */
const PROGRAM_FOLDER = "/program";

/** Node's exit code after an uncaught error. */
const EXIT_UNCAUGHT_ERROR = 1;
/** Node's exit code when a module's top-level `await` never finishes. */
const EXIT_UNFINISHED_AWAIT = 13;
/** An operating system keeps only the lowest byte of an exit code. */
const EXIT_CODE_MASK = 0xff;

const NANOS_PER_MILLISECOND = 1e6;
const NANOS_PER_SECOND = 1e9;

export class NodeProcess {
  readonly loop: EventLoop;
  readonly disk: Disk;
  /** The absolute path of the program's source file. */
  private readonly programPath: string;
  /** The object that the program knows as `process`. */
  private readonly process: EventEmitter & { exitCode?: number };
  /** The emulated modules, by name. */
  private readonly modules: Record<string, object>;
  /**
   * The packages and files that the program failed to load here, but that may exist on an online
   * judge.
   */
  private readonly missingPackages: string[] = [];
  /** Whether the `exit` event has been emitted. Its listeners may call `process.exit` again. */
  private isExiting = false;

  /** `files` holds the text of each file by its name, and `args` are the command-line arguments. */
  constructor(
    private readonly program: Program,
    record: RunRecord,
    files: Record<string, string>,
    args: string[],
  ) {
    this.programPath = `${PROGRAM_FOLDER}/${program.file}`;
    this.loop = new EventLoop(record, (error) => this.handleUncaught(error));
    this.disk = new Disk(this.loop, files);
    this.process = this.createProcessObject(args);
    this.modules = {
      ...libraryModules(this.loop, program.file),
      ...fsModules(this.loop, this.disk),
      ...readlineModules(this.loop),
      ...timerModules(this.loop),
      console: createConsole(this.loop, this.disk, program.file),
      module: { createRequire: () => (name: string) => this.require(name) },
      process: this.process,
    };
  }

  /**
   * Runs `main`, and then all the callbacks that it schedules, until the process exits. If the
   * program is an ES module, `main` must return a promise.
   */
  async run(main: () => unknown): Promise<void> {
    const { loop } = this;
    const globals = this.createGlobals();
    Object.assign(globalThis, globals);

    let isModuleUnfinished = this.program.isModule;
    loop.callProgram(() => {
      // At the top level of a CommonJS file, `this` is the `exports` object.
      const result = main.call(globals.exports);
      if (!this.program.isModule) return;
      (result as Promise<void>).then(
        () => {
          isModuleUnfinished = false;
        },
        (error) => loop.handleUncaught(error),
      );
    });

    // A `beforeExit` listener may schedule more work, and is then called again after that work.
    do {
      await loop.runUntilIdle();
      loop.callProgram(() => this.process.emit("beforeExit", 0));
    } while (loop.hasWork() && !loop.record.hasEnded);

    loop.callProgram(() => this.exit(isModuleUnfinished ? EXIT_UNFINISHED_AWAIT : undefined));
  }

  private createGlobals(): Record<string, unknown> {
    return {
      ...(this.program.isModule ? {} : this.createCommonJsGlobals()),
      ...this.modules.timers,
      Buffer,
      console: this.require("console"),
      global: globalThis,
      process: this.require("process"),
      queueMicrotask: (callback: Callback) => this.queueMicrotask(callback),
      [HOOKS]: this.createHooks(),
    };
  }

  /** Returns the names that a CommonJS file has and an ES module does not. */
  private createCommonJsGlobals(): Record<string, unknown> {
    const module = { exports: {} };
    return {
      require: Object.assign((name: string) => this.require(name), { main: module }),
      module,
      exports: module.exports,
      __dirname: PROGRAM_FOLDER,
      __filename: this.programPath,
    };
  }

  /** Returns the hooks: the functions and values used by the code that `rewrite.ts` inserts. */
  private createHooks(): object {
    const filename = this.programPath;
    return {
      // The inserted code throws the returned error again.
      endIfExhausted: (error: unknown) => {
        this.loop.endIfExhausted(error);
        return error;
      },
      throwIfEnded: () => this.loop.throwIfEnded(),
      importSync: (name: string) => this.importModule(name),
      importAsync: async (name: string) => this.importModule(name),
      meta: { url: `file://${filename}`, filename, dirname: PROGRAM_FOLDER, main: true },
    };
  }

  private createProcessObject(args: string[]): EventEmitter {
    const { loop, disk } = this;
    const stdin = loop.guard("ReadStream", new ReadStream(loop, disk, STDIN));
    return Object.assign(new EventEmitter(), {
      argv: ["node", this.programPath, ...args],
      env: {},
      platform: "linux",
      exitCode: undefined,
      stdin,
      stdout: loop.guard("WriteStream", new WriteStream(loop, disk, STDOUT)),
      stderr: loop.guard("WriteStream", new WriteStream(loop, disk, STDERR)),
      cwd: () => WORKING_FOLDER,
      exit: (code?: number) => this.exit(code),
      hrtime: createHrtime(),
      nextTick: (callback: Callback, ...args: unknown[]) => this.queueMicrotask(callback, ...args),
      openStdin: () => stdin.resume(),
    });
  }

  private require(request: string): object {
    const name = request.replace(/^node:/, "");
    if (Object.hasOwn(this.modules, name)) return this.loop.guard(name, this.modules[name]);
    if (nodeNames.modules.includes(name)) this.loop.terminateAsUnsupported(name);

    // A misspelling such as `readLine` fails on an online judge too. Any other name may be
    // installed there.
    const isMisspelled = nodeNames.modules.includes(name.toLowerCase());
    if (!isMisspelled) this.missingPackages.push(request);
    throw errorWithCode("MODULE_NOT_FOUND", moduleNotFoundMessage(request));
  }

  /** Returns a module as `import` sees it: with its own members, and with itself as `default`. */
  private importModule(name: string): object {
    const module = this.require(name);
    return Object.create(module, { default: { value: module } });
  }

  /** Calls `callback` as soon as the running code returns, before any timer fires. */
  private queueMicrotask(callback: Callback, ...args: unknown[]): void {
    void Promise.resolve().then(() => this.loop.callProgram(() => callback(...args)));
  }

  /**
   * Passes an error to the program's `uncaughtException` listeners, or else prints it and exits.
   */
  private handleUncaught(error: unknown): void {
    const listeners = this.process.listeners("uncaughtException");
    if (listeners.length === 0) {
      this.loop.record.writeStderr(`${formatValues(this.loop, this.program.file, [error])}\n`);
      this.exit(EXIT_UNCAUGHT_ERROR);
    }

    // An error that a listener throws must not come back to that listener.
    this.process.removeAllListeners("uncaughtException");
    for (const listener of listeners) listener(error);
  }

  /** Does what `process.exit` does. Without a `code`, the exit code is `process.exitCode`. */
  private exit(code?: number): never {
    if (code !== undefined) this.process.exitCode = code;
    if (!this.isExiting) {
      this.isExiting = true;
      this.process.emit("exit", this.process.exitCode ?? 0);
    }

    // A program may catch the error for a missing package, and work without that package. But if
    // the error was printed, the program needed the package, and cannot be judged here.
    const { stderr } = this.loop.record;
    const needed = this.missingPackages.find((name) =>
      stderr.includes(moduleNotFoundMessage(name)),
    );
    if (needed) this.loop.terminateAsUnsupported(needed);

    this.loop.terminate({ exit: Number(this.process.exitCode ?? 0) & EXIT_CODE_MASK });
  }
}

function moduleNotFoundMessage(request: string): string {
  return `Cannot find module '${request}'`;
}

/** Returns a new `process.hrtime`, which measures time as a pair of seconds and nanoseconds. */
function createHrtime(): object {
  function nowInNanos(): bigint {
    return BigInt(Math.round(performance.now() * NANOS_PER_MILLISECOND));
  }

  /** Returns the time that has passed since an earlier result of this function. */
  function hrtime([startSeconds, startNanos] = [0, 0]): number[] {
    const elapsed = Number(nowInNanos()) - startSeconds * NANOS_PER_SECOND - startNanos;
    return [Math.floor(elapsed / NANOS_PER_SECOND), elapsed % NANOS_PER_SECOND];
  }

  return Object.assign(hrtime, { bigint: nowInNanos });
}
