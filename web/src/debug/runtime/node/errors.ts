// Interprets the errors of the three JavaScript engines, and formats them as Node does.
//
// The engines are V8 (Chromium), SpiderMonkey (Firefox) and JavaScriptCore (WebKit, in Safari).
// Each has its own format for stack traces, and its own messages for running out of stack or
// memory.

import type { Termination } from "../messages";

/** The properties that the engines give an error. Only WebKit sets the last three. */
export interface EngineError {
  name: string;
  message: string;
  stack?: string;
  line?: number;
  column?: number;
  sourceURL?: string;
}

/**
 * Matches the location at the end of a stack frame. V8 writes `at name (location)` or `at
 * location`, and Firefox writes `name@location`. A location is `file:line:column`.
 */
const FRAME_LOCATION =
  /(?:^\s+at (?:async )?|\(|@)(?<file>[^\s(@]+):(?<line>\d+):(?<column>\d+)\)?$/;

/** Matches each engine's error for a stack overflow. */
const OUT_OF_STACK =
  /^(RangeError|InternalError): (Maximum call stack|too much recursion|too many (\w+ )?arguments)/;

/** Matches each engine's error for a failed allocation. */
const OUT_OF_MEMORY =
  /^(RangeError: |InternalError: )?(out of memory|Array buffer allocation failed|allocation size overflow)/i;

/** Formats an error as Node prints it, but with only the stack frames that are in `file`. */
export function formatError(error: EngineError, file: string): string {
  const frames = locationsIn(error, file).map((location) => `\n    at ${location}`);
  return `${error.name}: ${error.message}${frames.join("")}`;
}

/** Returns the locations on the error's stack that are in `file`, innermost first. */
function locationsIn(error: EngineError, file: string): string[] {
  const locations: string[] = [];
  for (const frame of (error.stack ?? "").split("\n")) {
    const location = FRAME_LOCATION.exec(frame)?.groups;
    if (location?.file === file) locations.push(`${file}:${location.line}:${location.column}`);
  }

  // The program is run by `eval`, and WebKit's stack has no locations for such code. But the error
  // itself has the innermost location. It has a `sourceURL` only if that location is in other code.
  if (locations.length === 0 && error.line !== undefined && error.sourceURL === undefined) {
    locations.push(`${file}:${error.line}:${error.column}`);
  }
  return locations;
}

/**
 * Returns how the run must end if `thrown` says that the engine has run out of stack or memory, and
 * undefined otherwise. `hindered` blames the browser's limit, and `"memory"` blames the program.
 */
export function terminationIfExhausted(thrown: unknown): Termination | undefined {
  const error = thrown as EngineError | null | undefined;
  // Firefox throws a plain string when it runs out of memory.
  const text = typeof thrown === "string" ? thrown : `${error?.name}: ${error?.message}`;

  if (OUT_OF_STACK.test(text)) return { hindered: "stack" };
  if (OUT_OF_MEMORY.test(text)) return { hindered: "memory" };

  // V8 refuses `push` only when an array has over 100 million items. Those take over 800 MB in
  // Node, so the program has exceeded the problem's limit, not just the browser's.
  if (text === "RangeError: Invalid array length" && error?.stack?.includes("Array.push")) {
    return "memory";
  }
  return undefined;
}

/** Creates an error with a `code` property, such as `ENOENT`, as Node's own errors have. */
export function errorWithCode(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}
