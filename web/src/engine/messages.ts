// The messages between the page (index.ts) and an engine worker (worker.ts).
//
// The page first sends "start", and then one "call" at a time. The worker ends each call with an
// "answer" or an "error". Before that it may report "progress", and the judge may send "run", to
// which the page replies with "runResult".

import type { CallName } from "./calls";

export type ToWorker =
  | { type: "start"; module: WebAssembly.Module }
  | { type: "call"; name: CallName; args: object; isKorean: boolean }
  | { type: "runResult"; result: string };

export type FromWorker =
  | { type: "answer"; answer: unknown }
  | { type: "error"; message: string }
  | { type: "progress"; line: string }
  | { type: "run"; request: string };
