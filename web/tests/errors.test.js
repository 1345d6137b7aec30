// Tests how the JavaScript runtime interprets the errors of the three JavaScript engines.
//
// The errors here were recorded from a program that was run by `eval`, as a solution is. They come
// from Node 20 (V8), Firefox 153, and JavaScriptCore 2.50 (WebKit).

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { runnerImport } from "vite";

// Node 20 cannot import TypeScript, so Vite loads the module.
const modulePath = join(import.meta.dirname, "../src/debug/runtime/node/errors.ts");
const { formatError, terminationIfExhausted } = (await runnerImport(modulePath)).module;

/** The URL of the runtime's own code, which appears in the outer frames of every stack. */
const RUNTIME_URL = "data:text/javascript,var%20e%3D1";

/** Asserts that a TypeError from the file 풀이.js is formatted with exactly these locations. */
function assertLocations(error, locations) {
  const text = formatError({ name: "TypeError", ...error }, "풀이.js");
  const frames = locations.map((location) => `    at ${location}`);
  assert.equal(text, [`TypeError: ${error.message}`, ...frames].join("\n"));
}

test("a crash in V8 is shown with the program's lines", () => {
  const message = "Cannot read properties of undefined (reading '1')";
  const stack = [
    `TypeError: ${message}`,
    "    at f (풀이.js:3:13)",
    "    at Array.map (<anonymous>)",
    "    at eval (풀이.js:5:5)",
    `    at ${RUNTIME_URL}:1:114`,
  ].join("\n");
  assertLocations({ message, stack }, ["풀이.js:3:13", "풀이.js:5:5"]);
});

test("a crash in Firefox is shown with the program's lines", () => {
  const error = {
    message: "can't access property 1, a[3] is undefined",
    stack: `f@풀이.js:3:2\n@풀이.js:5:5\n@${RUNTIME_URL}:1:228\n`,
  };
  assertLocations(error, ["풀이.js:3:2", "풀이.js:5:5"]);
});

test("a crash in WebKit is shown with the program's innermost line", () => {
  const error = {
    message: "undefined is not an object (evaluating 'a[3][1]')",
    stack: `f@\nmap@[native code]\n@\nglobal code@${RUNTIME_URL}:5:27`,
    line: 3,
    column: 13,
  };
  assertLocations(error, ["풀이.js:3:13"]);
});

test("a line of the runtime's own code is not shown as a line of the program", () => {
  const webkitError = {
    name: "Error",
    message: "ENOENT",
    stack: `shim@${RUNTIME_URL}:2:33\n@\nglobal code@${RUNTIME_URL}:5:27`,
    line: 2,
    column: 33,
    sourceURL: RUNTIME_URL,
  };
  assert.equal(formatError(webkitError, "main.js"), "Error: ENOENT");
});

test("a stack overflow is recognised in each engine", () => {
  const overflows = [
    { name: "RangeError", message: "Maximum call stack size exceeded" },
    { name: "RangeError", message: "Maximum call stack size exceeded." },
    { name: "InternalError", message: "too much recursion" },
    { name: "RangeError", message: "too many function arguments" },
  ];
  for (const error of overflows) {
    assert.deepEqual(terminationIfExhausted(error), { hindered: "stack" }, error.message);
  }
});

test("a program's own errors are not taken for limits of the browser", () => {
  const negativeArrayLength = { name: "RangeError", message: "Invalid array length", stack: "" };
  for (const thrown of [negativeArrayLength, new Error("too much recursion"), "found", null]) {
    assert.equal(terminationIfExhausted(thrown), undefined);
  }
});
