// Emulates the Node modules that need only a few lines each, such as `assert`, `os` and `util`.
//
// `buffer`, `events` and `path` come from packages that implement them for browsers.

import { Buffer } from "buffer";
import { EventEmitter } from "events";
import { format, inspect } from "node-inspect-extracted";
import path from "path-browserify";

import { type EngineError, errorWithCode, formatError } from "./errors";
import type { EventLoop } from "./event-loop";
import type { ReadStream } from "./streams";

/** The packages' objects. All runs share them, so they must be restored after each run. */
export const SHARED_OBJECTS = [Buffer, EventEmitter, path];

type AnyFunction = (...args: unknown[]) => unknown;

/** Returns the small modules, by name. `file` is the name of the program's source file. */
export function libraryModules(loop: EventLoop, file: string): Record<string, object> {
  return {
    assert: assertModule(),
    buffer: { Buffer },
    events: EventEmitter,
    os: { EOL: "\n", platform: () => "linux", type: () => "Linux" },
    path,
    perf_hooks: { performance },
    "stream/consumers": { buffer: readAllBytes, text: readAllText },
    util: utilModule(loop, file),
    vm: vmModule(),
  };
}

/**
 * Compiles `body` into a function that starts with `signature`. The function's stack frames name
 * `file`, and have the same line numbers as `body`.
 */
export function compileFunction(
  body: string,
  file: string,
  signature = "function ()",
): AnyFunction {
  // Calling `eval` by another name runs the code in the global scope, away from these variables.
  const globalEval = eval;
  return globalEval(`(${signature} {${body}\n})\n//# sourceURL=${file}`);
}

/** Formats `values` as `console.log` does. An error is shown with its stack frames in `file`. */
export function formatValues(loop: EventLoop, file: string, values: unknown[]): string {
  const printableValues: unknown[] = [];
  for (const value of values) {
    if (value instanceof Error) {
      // The harness that calls a solution's function catches every error and prints it. So this
      // may be the only place where the runtime sees that the browser's stack has overflowed.
      loop.endIfExhausted(value);
      printableValues.push(formatError(value as EngineError, file));
    } else {
      printableValues.push(value);
    }
  }
  return format(...printableValues);
}

function assertModule(): object {
  function ok(condition: unknown, message = "Assertion failed"): void {
    if (condition) return;
    const error = errorWithCode("ERR_ASSERTION", message);
    error.name = "AssertionError";
    throw error;
  }

  function equal(actual: unknown, expected: unknown, message?: string): void {
    ok(actual == expected, message);
  }

  function strictEqual(actual: unknown, expected: unknown, message?: string): void {
    ok(Object.is(actual, expected), message);
  }

  // The module itself can be called, and then acts as `assert.ok`.
  return Object.assign(ok, { ok, equal, strictEqual });
}

function utilModule(loop: EventLoop, file: string): object {
  return {
    format: (...values: unknown[]): string => formatValues(loop, file, values),
    inspect(value: unknown, options?: object): string {
      if (value instanceof Error) return formatValues(loop, file, [value]);
      return inspect(value, options);
    },
    promisify,
    TextDecoder,
    TextEncoder,
  };
}

/** Turns a function that takes an error-first callback into a function that returns a promise. */
function promisify(original: AnyFunction): AnyFunction {
  return (...args) =>
    new Promise((resolve, reject) => {
      original(...args, (error: unknown, result: unknown) => {
        if (error) reject(error);
        else resolve(result);
      });
    });
}

/**
 * Returns the part of `vm` that is needed to load a solution that is a function. The harness (the
 * code that calls such a solution) uses it.
 */
function vmModule(): object {
  return {
    compileFunction(body: string, parameters: string[] = [], { filename = "" } = {}): AnyFunction {
      return compileFunction(body, filename, `function (${parameters.join()})`);
    },
  };
}

async function readAllBytes(stream: ReadStream): Promise<Buffer> {
  const chunks = await stream.toArray();
  return Buffer.concat(chunks.map((chunk) => Buffer.from(chunk as string)));
}

async function readAllText(stream: ReadStream): Promise<string> {
  const bytes = await readAllBytes(stream);
  return bytes.toString();
}
