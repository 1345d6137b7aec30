// Runs a Python program in Pyodide, which is CPython compiled to WebAssembly.
//
// Pyodide takes seconds to start, so all runs share one interpreter. Before the first run, this
// file takes a snapshot of the interpreter's whole memory, and after each run it copies the
// snapshot back. Each run also gets a clean working folder. So nothing that a run does can affect
// the next.
//
// The part of this work that is written in Python is in `harness.py`.

import { type PyodideAPI, loadPyodide } from "pyodide";

import callHarness from "../../../../crates/runner/src/program/harness/call.py?raw";
import harnessSource from "./harness.py?raw";
import {
  type Program,
  type PyodideFiles,
  RETURN_VALUE_FILE,
  type RunRequest,
  type RunResult,
  type Runtime,
  type Termination,
} from "./messages";
import { terminationIfExhausted } from "./node/errors";
import { PythonDisk } from "./python-disk";
import { RunRecord } from "./run-record";

/** The functions of `harness.py`, where each is documented. */
interface Harness {
  find_syntax_error(path: string, source: string): string;
  prepare(path: string, source: string): void;
  preload(moduleNames: string): void;
  run(args: string): number;
  loaded_standard_modules(): string;
  find_unsupported_feature(stderr: string): string;
}

/** The members of Pyodide's Emscripten module that give access to the interpreter's memory. */
interface EmscriptenModule {
  /** The whole memory. */
  HEAPU8: Uint8Array;
  /** C's `sbrk`. With an increment of 0, it returns the end of the memory that has been used. */
  _sbrk(increment: number): number;
}

/** The file name of the harness that calls a solution's function. */
const CALL_HARNESS_FILE = "talchul_call.py";

const WASM_PAGE_BYTES = 64 * 1024;

/**
 * The greatest factor by which objects are larger on an online judge than here. Pointers have 64
 * bits there, and 32 bits in WebAssembly.
 */
const JUDGE_MEMORY_FACTOR = 2;

export async function createPythonRuntime(program: Program, files: PyodideFiles): Promise<Runtime> {
  const pyodide = await startPyodide(files);
  return new PythonRuntime(pyodide, program);
}

/** Starts Pyodide from files that the page has fetched, because the sandbox allows no request. */
async function startPyodide(files: PyodideFiles): Promise<PyodideAPI> {
  // Pyodide always fetches the interpreter and the standard library, so `fetch` is replaced.
  globalThis.fetch = async (url) => {
    const body = String(url).endsWith(".wasm") ? files.wasm : files.stdlib;
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  };

  const decoder = new TextDecoder();
  const loaderUrl = `data:text/javascript,${encodeURIComponent(decoder.decode(files.asm))}`;
  const loader = await import(/* @vite-ignore */ loaderUrl);

  return loadPyodide({
    indexURL: "https://pyodide.invalid/",
    packageBaseUrl: "https://pyodide.invalid/",
    lockFileContents: decoder.decode(files.lock),
    createPyodideModule: loader.default,
  });
}

function loadHarness(pyodide: PyodideAPI): Harness {
  const globals = pyodide.toPy({ __name__: "harness" });
  pyodide.runPython(harnessSource, { globals, filename: "harness" });

  // Each `get` creates a proxy in the interpreter's memory. They are all created before the
  // snapshot, because restoring the snapshot would destroy any that were created later.
  return {
    find_syntax_error: globals.get("find_syntax_error"),
    prepare: globals.get("prepare"),
    preload: globals.get("preload"),
    run: globals.get("run"),
    loaded_standard_modules: globals.get("loaded_standard_modules"),
    find_unsupported_feature: globals.get("find_unsupported_feature"),
  };
}

/**
 * Empties a comment such as `# coding: cp949` on the first or second line. The source is written to
 * its file as UTF-8, whatever encoding it first had, so the comment would mislead Python.
 */
function withoutCodingComment(source: string): string {
  return source.replace(/^((?:.*\n)?[ \t]*)#.*?coding[:=].*/, "$1#");
}

/**
 * Limits how far WebAssembly memory grows in this worker. At the limit, Python raises MemoryError.
 */
class MemoryLimit {
  maxBytes = Infinity;
  /**
   * Whether the browser refused the latest request for memory, although it was within the limit.
   */
  wasRefusedByBrowser = false;

  /** Replaces `WebAssembly.Memory.prototype.grow` with a function that enforces the limit. */
  install(): void {
    const originalGrow = WebAssembly.Memory.prototype.grow;

    const growWithinLimit = (memory: WebAssembly.Memory, pages: number): number => {
      const wantedBytes = memory.buffer.byteLength + pages * WASM_PAGE_BYTES;
      if (wantedBytes > this.maxBytes) throw new RangeError("over the limit");

      // The flag stays set if the browser's own function throws.
      this.wasRefusedByBrowser = true;
      const previousPages = originalGrow.call(memory, pages);
      this.wasRefusedByBrowser = false;
      return previousPages;
    };

    WebAssembly.Memory.prototype.grow = function (pages: number): number {
      return growWithinLimit(this, pages);
    };
  }
}

class PythonRuntime implements Runtime {
  readonly syntaxError: string;
  private readonly harness: Harness;
  private readonly emscripten: EmscriptenModule;
  private readonly disk: PythonDisk;
  private readonly memoryLimit = new MemoryLimit();
  /** A copy of the interpreter's memory as each run must find it. */
  private snapshot = new Uint8Array();
  /** The standard modules that are in the snapshot, or that could not be preloaded into it. */
  private readonly knownModules = new Set<string>();

  constructor(
    pyodide: PyodideAPI,
    private readonly program: Program,
  ) {
    this.harness = loadHarness(pyodide);
    this.emscripten = (pyodide as unknown as { _module: EmscriptenModule })._module;
    this.disk = new PythonDisk(pyodide.FS);

    this.syntaxError = this.harness.find_syntax_error(program.file, program.source);
    if (this.syntaxError) return;

    if (program.entryPoint) {
      this.harness.prepare(CALL_HARNESS_FILE, callHarness);
    } else {
      this.harness.prepare(program.file, program.source);
    }
    this.memoryLimit.install();
    this.takeSnapshot();
  }

  async run(request: RunRequest): Promise<RunResult> {
    const { file, source, entryPoint } = this.program;

    const files = { [file]: withoutCodingComment(source) };
    // Some programs read their input from a named file. `copy_to` is that file's name.
    if (request.copy_to) files[request.copy_to] = request.input;
    const record = new RunRecord(request.output);
    this.disk.reset(request.input, files, record);

    try {
      this.execute(request, record);
      const returnValue = entryPoint ? this.disk.readText(RETURN_VALUE_FILE) : null;
      this.restoreSnapshot();
      return record.toResult({ returnValue, needsRestart: false });
    } catch (error) {
      // The harness catches Python's exceptions, so this error has crashed Pyodide itself. One
      // cause is an overflow of the browser's stack.
      recordPyodideCrash(error, record);
      return record.toResult({ returnValue: null, needsRestart: true });
    }
  }

  /** Runs the program within its memory limit, and records how it ended. */
  private execute(request: RunRequest, record: RunRecord): void {
    const { file, entryPoint } = this.program;
    const args = entryPoint ? [CALL_HARNESS_FILE, file, ...entryPoint, RETURN_VALUE_FILE] : [file];

    // The interpreter's own memory does not count against the limit.
    this.memoryLimit.maxBytes = this.snapshot.length + request.memory;
    this.memoryLimit.wasRefusedByBrowser = false;
    const exitCode = this.harness.run(args.join("\n"));
    this.memoryLimit.maxBytes = Infinity;

    if (record.stderr !== "") {
      const unsupported = this.harness.find_unsupported_feature(record.stderr);
      if (unsupported) record.endAsUnsupported(unsupported);
    }
    record.end(this.terminationOf(exitCode, record.stderr, request.memory));
  }

  /**
   * Decides how the run ended. `hindered` means that a limit of the browser stopped the program.
   * `doubtful` means that the program succeeded here, but may exceed the limit on an online judge.
   * Otherwise the result is the exit code.
   */
  private terminationOf(exitCode: number, stderr: string, allowedBytes: number): Termination {
    // This message is about the browser's stack. At the program's own recursion limit, Python
    // says "maximum recursion depth exceeded" instead.
    if (/^RecursionError: Stack overflow/m.test(stderr)) return { hindered: "stack" };
    if (this.memoryLimit.wasRefusedByBrowser) return { hindered: "memory" };

    const succeeded = exitCode === 0 && !stderr.includes("MemoryError");
    const usedBytes = this.endOfUsedMemory() - this.snapshot.length;
    if (succeeded && usedBytes * JUDGE_MEMORY_FACTOR > allowedBytes) return { doubtful: "memory" };
    return { exit: exitCode };
  }

  private takeSnapshot(): void {
    for (const name of this.loadedModules()) this.knownModules.add(name);
    this.snapshot = this.emscripten.HEAPU8.slice(0, this.endOfUsedMemory());
  }

  /**
   * Undoes all that a run has done to the interpreter. The standard modules that the run imported
   * are then added to the snapshot, so that later runs do not spend time importing them.
   */
  private restoreSnapshot(): void {
    const newModules = this.loadedModules().filter((name) => !this.knownModules.has(name));
    this.emscripten.HEAPU8.set(this.snapshot);
    if (newModules.length === 0) return;

    for (const name of newModules) this.knownModules.add(name);
    // The imports must not see the files that the run has left, and their output is discarded.
    this.disk.reset("", {}, new RunRecord(Infinity));
    this.harness.preload(newModules.join(" "));
    this.takeSnapshot();
  }

  private loadedModules(): string[] {
    return this.harness.loaded_standard_modules().split(" ");
  }

  private endOfUsedMemory(): number {
    return this.emscripten._sbrk(0);
  }
}

/** Ends a run in which Pyodide crashed with `error`, unless the run had already ended. */
function recordPyodideCrash(error: unknown, record: RunRecord): void {
  const termination = terminationIfExhausted(error);
  if (termination) {
    record.end(termination);
  } else {
    const [firstLine] = String(error).split("\n");
    record.endAsUnsupported(`Pyodide: ${firstLine}`);
  }
}
