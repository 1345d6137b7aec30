// Runs a JavaScript program in this worker's own engine, with the emulation of Node in `node/`.
//
// The program is compiled once. Each run gets a new emulated process, and afterwards the globals
// and prototypes that the run has changed are restored.

import callHarness from "../../../../crates/runner/src/program/harness/call.cjs?raw";
import {
  type Program,
  RETURN_VALUE_FILE,
  type RunRequest,
  type RunResult,
  type Runtime,
} from "./messages";
import type { EventLoop } from "./node/event-loop";
import { SHARED_OBJECTS, compileFunction } from "./node/library";
import { NodeProcess } from "./node/process";
import { Realm } from "./node/realm";
import { RunRecord } from "./run-record";

export function createJavaScriptRuntime(program: Program): Runtime {
  // The page has already parsed the source, so this throws only in an old browser.
  const main = compileMain(program);

  let currentLoop: EventLoop | undefined;
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    currentLoop?.handleUncaught(event.reason);
  });

  const realm = new Realm(SHARED_OBJECTS);

  async function run(request: RunRequest): Promise<RunResult> {
    const record = new RunRecord(request.output);
    const node = new NodeProcess(program, record, filesFor(program, request), argsFor(program));
    currentLoop = node.loop;
    hookPromiseCatch(node.loop);

    await node.run(main);
    const isRestored = realm.restore();

    let returnValue: string | null = null;
    if (program.entryPoint) returnValue = node.disk.contents(RETURN_VALUE_FILE)?.toString() ?? "";
    return record.toResult({ returnValue, needsRestart: !isRestored });
  }

  return { syntaxError: "", run };
}

/**
 * Compiles the code that a run starts with. If the solution is a function, that code is the
 * harness: a small program that reads the solution from its file and calls it.
 */
function compileMain({ file, source, isModule, entryPoint }: Program): () => unknown {
  if (entryPoint) return compileFunction(callHarness, "call.cjs");
  // A module is always strict, and may use `await` at its top level.
  if (isModule) return compileFunction(`"use strict";${source}`, file, "async function ()");
  return compileFunction(source, file);
}

/** Returns the text of each file that exists when a run starts. */
function filesFor(program: Program, request: RunRequest): Record<string, string> {
  const files: Record<string, string> = { "/dev/stdin": request.input };
  // Some programs read their input from a named file. `copy_to` is that file's name.
  if (request.copy_to) files[request.copy_to] = request.input;
  if (program.entryPoint) files[program.file] = program.source;
  return files;
}

/** Returns a run's command-line arguments. Only the harness that calls a function takes any. */
function argsFor({ file, entryPoint }: Program): string[] {
  return entryPoint ? [file, ...entryPoint, RETURN_VALUE_FILE] : [];
}

/**
 * Lets `loop` see each error before a promise's `catch` handler does, as `rewrite.ts` arranges for
 * `try` statements. `Realm.restore` removes the hook after the run.
 */
function hookPromiseCatch(loop: EventLoop): void {
  const originalCatch = Promise.prototype.catch;
  Promise.prototype.catch = function (this: Promise<unknown>, handler) {
    return originalCatch.call(this, (error) => {
      loop.endIfExhausted(error);
      loop.throwIfEnded();
      return handler ? handler(error) : Promise.reject(error);
    });
  } as typeof originalCatch;
}
