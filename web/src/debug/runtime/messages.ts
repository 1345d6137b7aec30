// The messages between the page and the worker that runs a user's program.
//
// The page first sends a `Setup`. The worker answers with the message of the program's syntax
// error, or with an empty string. The page then sends one `RunRequest` at a time, and the worker
// answers each with a `RunResult`. If the runtime itself fails, the worker answers null.
//
// `RunRequest` and `Termination` are also exchanged with the judge, so they are generated from its
// Rust types.

import type { BrowserLimit, RunRequest, Termination } from "../../engine/calls";

export type { BrowserLimit, RunRequest, Termination };

/**
 * The function that a solution must define, on an online judge where solutions are not whole
 * programs.
 */
export type EntryPoint = [site: string, functionName: string];

export interface Program {
  /** The name of the source file, which error messages show. */
  file: string;
  /** Python as it was written, or JavaScript as `rewrite.ts` has rewritten it. */
  source: string;
  /** Whether the program is an ES module. */
  isModule: boolean;
  /** The function to call, or null if the program reads standard input. */
  entryPoint: EntryPoint | null;
}

/** The contents of the files that Pyodide consists of. */
export interface PyodideFiles {
  /** The JavaScript module that loads the interpreter. */
  asm: ArrayBuffer;
  /** The interpreter, as WebAssembly. */
  wasm: ArrayBuffer;
  /** Python's standard library, as a zip file. */
  stdlib: ArrayBuffer;
  /** The list of Pyodide's packages, as JSON. */
  lock: ArrayBuffer;
}

export interface Setup {
  program: Program;
  /** Present only if the program is Python. */
  pyodideFiles?: PyodideFiles;
}

export interface RunResult {
  termination: Termination;
  stdout: string;
  stderr: string;
  /** The wall-clock time of the run. A browser cannot measure CPU time. */
  millis: number;
  /** Whether the worker must be replaced, because it cannot give the next run a clean start. */
  needsRestart: boolean;
}

/** An interpreter that has been set up for one program, and can run it many times. */
export interface Runtime {
  /** The message of the program's syntax error, or an empty string if it has none. */
  syntaxError: string;
  run(request: RunRequest): Promise<RunResult>;
}

/**
 * The file that receives the return value of a solution that is a function. The harness (the code
 * that calls the function) writes it, and the value counts as the output.
 */
export const RETURN_VALUE_FILE = "talchul-value";

/** The name of the global object through which rewritten JavaScript calls the runtime. */
export const HOOKS = "$talchul";
