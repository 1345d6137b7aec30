// Runs a user's program on the judge's inputs, and enforces the time limit.
//
// The program runs in a worker inside an `IsolatedFrame`, where it can reach nothing. The worker's
// side is in `runtime/sandboxed.ts`. Starting a worker is slow, so one worker serves many runs. The
// only way to stop a running program is to remove the frame, and the next run then starts a new
// one.

import asmUrl from "pyodide/pyodide.asm.mjs?url";
import wasmUrl from "pyodide/pyodide.asm.wasm?url";
import lockUrl from "pyodide/pyodide-lock.json?url";
import stdlibUrl from "pyodide/python_stdlib.zip?url";

import type { RunReply } from "../engine/calls";
import { t } from "../language";
import { CRASHED, IsolatedFrame, TIMED_OUT, exchange, withTimeout } from "./frame";
import { isPythonFile } from "./languages";
import { PACER_SOURCE, SLICE_MILLIS, TIME_LIMIT_MULTIPLES } from "./pacer";
import type {
  Program,
  PyodideFiles,
  RunRequest,
  RunResult,
  Setup,
  Termination,
} from "./runtime/messages";
import workerUrl from "./runtime/sandboxed?worker&url";

/**
 * The pacer's answer after one slice of its work. The pacer is a benchmark that runs beside a late
 * program, to distinguish a slow program from a slow computer. See `pacer.ts`.
 */
const SLICE_DONE = Symbol("a slice is done");

export class Sandbox {
  /** The frame that holds the workers. It is undefined while the sandbox is stopped. */
  private frame?: IsolatedFrame;
  /** The port to the worker that runs the program. */
  private programPort?: MessagePort;
  /** The port to the pacer's worker, which starts when a run first exceeds its time limit. */
  private pacerPort?: MessagePort;
  private readonly isPython: boolean;
  /** Whether the program has finished late twice on one input. Late runs are then not repeated. */
  private isKnownToBeSlow = false;

  /**
   * Aborting `signal` stops the sandbox. `onOvertime` is called when a run has exceeded its time
   * limit by the wall clock, and the sandbox starts to wait for the pacer.
   */
  constructor(
    private readonly program: Program,
    private readonly signal: AbortSignal,
    private readonly onOvertime: () => void,
  ) {
    this.isPython = isPythonFile(program.file);
    signal.addEventListener("abort", () => this.stop());
  }

  /**
   * Starts the program's worker. Returns the message of the program's syntax error, if it has one.
   */
  async start(): Promise<string | null> {
    const [workerCode, pyodideFiles] = await Promise.all([
      fetchBytes(workerUrl, this.signal),
      this.isPython ? fetchPyodide(this.signal) : undefined,
    ]);
    this.signal.throwIfAborted();

    const frame = new IsolatedFrame(this.signal);
    this.frame = frame;
    await frame.attach();
    this.programPort = frame.startWorker(new TextDecoder().decode(workerCode));

    const setup: Setup = { program: this.program, pyodideFiles };
    const syntaxError = await frame.waitUnlessCrashed(
      exchange<string | null>(this.programPort, setup),
    );
    // The worker answers null if the runtime failed, and an empty string if the syntax is valid.
    if (syntaxError === null || syntaxError === CRASHED) throw cannotRunError();
    return syntaxError === "" ? null : syntaxError;
  }

  /**
   * Runs the program on one input. The request and the result are JSON, as the judge needs them.
   */
  async run(requestJson: string): Promise<string> {
    const request: RunRequest = JSON.parse(requestJson);

    let result = await this.runOnce(request);
    // A run that succeeded after its time limit is repeated once. The computer may have been busy
    // for only a moment, and the first run also loads libraries.
    if (finishedLate(result, request) && !this.isKnownToBeSlow) {
      result = await this.runOnce(request);
    }

    let { termination } = result;
    if (finishedLate(result, request)) {
      this.isKnownToBeSlow = true;
      // `doubtful` means that the program finished here, but may be too slow on an online judge.
      termination = { doubtful: "speed" };
    }

    // Rust rejects strings with unpaired surrogates, which JavaScript programs can print.
    const reply: RunReply = {
      ending: termination,
      millis: result.millis,
      is_spent: result.needsRestart,
      stdout: String(result.stdout).toWellFormed(),
      stderr: String(result.stderr).toWellFormed(),
    };
    return JSON.stringify(reply);
  }

  /** Stops the program and the pacer. A later run starts the sandbox again. */
  stop(): void {
    this.frame?.remove();
    this.frame = undefined;
    this.pacerPort = undefined;
  }

  private async runOnce(request: RunRequest): Promise<RunResult> {
    if (!this.frame) await this.start();

    const result = await this.waitForRun(request);
    if (result === null) throw cannotRunError();
    if (result.needsRestart) this.stop();
    return result;
  }

  /**
   * Sends `request` to the worker, and waits until the run ends or is proven too slow. Returns null
   * if the runtime itself fails.
   */
  private async waitForRun(request: RunRequest): Promise<RunResult | null> {
    const frame = this.frame!;
    const startTime = performance.now();
    const run = exchange<RunResult | null>(this.programPort!, request);

    const resultInTime = await withTimeout(run, request.millis);
    if (resultInTime !== TIMED_OUT) return resultInTime;

    // Wall-clock time proves nothing, so the run now races against the pacer. See `pacer.ts`.
    this.onOvertime();
    this.pacerPort ??= frame.startWorker(PACER_SOURCE);
    const { pacerPort } = this;
    const multiple = this.isPython ? TIME_LIMIT_MULTIPLES.python : TIME_LIMIT_MULTIPLES.javascript;

    for (let paced = 0; paced < request.millis * multiple; paced += SLICE_MILLIS) {
      const slice = exchange(pacerPort, null).then((): typeof SLICE_DONE => SLICE_DONE);
      const winner = await frame.waitUnlessCrashed(Promise.race([run, slice]));
      if (winner === CRASHED) return abandonedRun(this.explainCrash(request), startTime);
      if (winner !== SLICE_DONE) return winner;
    }
    return abandonedRun("time", startTime);
  }

  /**
   * Decides what a crash of the frame means. The frame's process crashes when its JavaScript heap
   * is full. That proves that the program exceeded its memory limit only if the heap is much larger
   * than the limit, and only Chromium reports the heap's size.
   */
  private explainCrash(request: RunRequest): Termination {
    const heapBytes: number = Reflect.get(performance, "memory")?.jsHeapSizeLimit ?? 0;
    const exceededLimit = !this.isPython && heapBytes >= 2 * request.memory;
    // `hindered` means that the browser's own limit stopped the run, so the program is not blamed.
    return exceededLimit ? "memory" : { hindered: "memory" };
  }
}

/** Whether a run exited with code 0, but only after its time limit by the wall clock. */
function finishedLate({ termination, millis }: RunResult, request: RunRequest): boolean {
  const succeeded =
    typeof termination === "object" && "exit" in termination && termination.exit === 0;
  return succeeded && millis > request.millis;
}

/** Returns the result of a run whose worker never answered, so that its output is unknown. */
function abandonedRun(termination: Termination, startTime: number): RunResult {
  const millis = Math.round(performance.now() - startTime);
  return { termination, stdout: "", stderr: "", millis, needsRestart: true };
}

function cannotRunError(): Error {
  return new Error(
    t(
      "This browser cannot run the program, so there is no verdict. Try a newer browser, or the talchul command.",
      "이 브라우저에서는 프로그램을 실행할 수 없어 판정하지 않습니다. 최신 브라우저나 talchul 명령을 써 보세요.",
    ),
  );
}

/** Fetches Pyodide on behalf of the worker, which is not allowed to make requests. */
async function fetchPyodide(signal: AbortSignal): Promise<PyodideFiles> {
  const urls = [asmUrl, wasmUrl, stdlibUrl, lockUrl];
  const [asm, wasm, stdlib, lock] = await Promise.all(urls.map((url) => fetchBytes(url, signal)));
  return { asm, wasm, stdlib, lock };
}

async function fetchBytes(url: string, signal: AbortSignal): Promise<ArrayBuffer> {
  const response = await fetch(url, { signal }).catch(() => undefined);
  if (response?.ok) return response.arrayBuffer();
  throw new Error(
    t(
      "A part of the app could not be fetched. Python needs the network the first time.",
      "필요한 파일을 받지 못했습니다. Python을 처음 쓸 때는 인터넷 연결이 필요합니다.",
    ),
  );
}
