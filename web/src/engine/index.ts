// Calls the engine, which is the Rust core compiled to WebAssembly. calls.ts lists the calls.
//
// There are two ways to make a call. `callEngine` runs it on the page's own thread, and is for calls
// that are always quick. `callInWorker` is for searches, which may take long.
//
// A running call cannot be interrupted, so the way to cancel one is to terminate its worker. A
// worker that has finished a call goes back to a small pool, because starting one takes time.

import { decompress } from "fzstd";

import init, { call } from "../../generated/talchul_wasm";
import compressedEngineUrl from "../../generated/talchul_wasm_bg.wasm.zst?url";
import { isKorean } from "../language";
import type { Answer, Args, CallName } from "./calls";
import type { FromWorker, ToWorker } from "./messages";

/** The time that a cancelled call has to finish by itself, which saves starting a new worker. */
const CANCEL_GRACE_MILLIS = 100;
const MAX_IDLE_WORKERS = 2;

/** The compiled engine. The page compiles it once, and sends it to each worker. */
let engineModule: WebAssembly.Module;
const idleWorkers: Worker[] = [];

/** Fetches and starts the engine. This must finish before the first call. */
export async function loadEngine(): Promise<void> {
  const response = await fetch(compressedEngineUrl);
  const compressed = new Uint8Array(await response.arrayBuffer());
  const bytes = decompress(compressed) as Uint8Array<ArrayBuffer>;
  engineModule = await WebAssembly.compile(bytes);
  await init({ module_or_path: engineModule });
  idleWorkers.push(startWorker());
}

function startWorker(): Worker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  send(worker, { type: "start", module: engineModule });
  return worker;
}

function send(worker: Worker, message: ToWorker): void {
  worker.postMessage(message);
}

/** Keeps a worker for a later call, unless the pool is full. */
function returnToPool(worker: Worker): void {
  if (idleWorkers.length < MAX_IDLE_WORKERS) {
    idleWorkers.push(worker);
  } else {
    worker.terminate();
  }
}

/** Makes a quick call on the page's thread. Throws if the engine reports an error. */
export function callEngine<N extends CallName>(name: N, args: Args<N>): Answer<N> {
  const request = JSON.stringify({ [name]: args });
  const ignoreProgress = (): void => {};
  return JSON.parse(call(request, isKorean.value, ignoreProgress));
}

/** The caller's connection to a call that runs in a worker. */
export interface Job {
  /** Aborting this signal cancels the call. */
  signal: AbortSignal;
  /** Receives a line of text that says how far the call has got. */
  onProgress: (line: string) => void;
  /** Runs the user's program once, for the judge. The request and the result are JSON. */
  run?: (request: string) => Promise<string>;
}

/** Makes a call in a worker. The promise is rejected if the call fails or is cancelled. */
export function callInWorker<N extends CallName>(
  name: N,
  args: Args<N>,
  job: Job,
): Promise<Answer<N>> {
  return new Promise((resolve, reject) => {
    job.signal.throwIfAborted();
    const worker = idleWorkers.pop() ?? startWorker();
    let graceTimer: number | undefined;

    function stopWaiting(): void {
      clearTimeout(graceTimer);
      job.signal.removeEventListener("abort", cancel);
    }

    function succeed(answer: unknown): void {
      stopWaiting();
      returnToPool(worker);
      resolve(answer as Answer<N>);
    }

    function fail(error: unknown): void {
      stopWaiting();
      worker.terminate();
      reject(error);
    }

    /** Rejects at once, but leaves the worker a moment to finish and return to the pool. */
    function cancel(): void {
      reject(job.signal.reason);
      graceTimer = window.setTimeout(() => fail(job.signal.reason), CANCEL_GRACE_MILLIS);
    }

    function receive(message: FromWorker): void {
      switch (message.type) {
        case "progress":
          job.onProgress(message.line);
          break;
        case "run":
          job
            .run?.(message.request)
            .then((result) => send(worker, { type: "runResult", result }), fail);
          break;
        case "error":
          fail(new Error(message.message));
          break;
        case "answer":
          succeed(message.answer);
          break;
      }
    }

    job.signal.addEventListener("abort", cancel);
    worker.onerror = (event) => fail(new Error(event.message));
    worker.onmessage = (event: MessageEvent<FromWorker>) => receive(event.data);
    send(worker, { type: "call", name, args, isKorean: isKorean.value });
  });
}
