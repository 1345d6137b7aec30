// The entry point of the worker inside the sandbox. The worker is set up for one program, and then
// runs that program on each input that it is sent. `messages.ts` describes the protocol.

import { createJavaScriptRuntime } from "./javascript";
import type { RunRequest, Runtime, Setup } from "./messages";
import { createPythonRuntime } from "./python";

// The browser's own function is saved here, because each JavaScript run replaces `console`.
const logError = console.error;

/** Handles the page's messages. The frame calls this function when the worker has loaded. */
function serve(port: MessagePort): void {
  port.onmessage = (event: MessageEvent<Setup>) => answer(port, setUp(port, event.data));
}

/** Creates the runtime, and sends all later messages to it. Returns the program's syntax error. */
async function setUp(port: MessagePort, { program, pyodideFiles }: Setup): Promise<string> {
  const runtime: Runtime = pyodideFiles
    ? await createPythonRuntime(program, pyodideFiles)
    : createJavaScriptRuntime(program);
  port.onmessage = (event: MessageEvent<RunRequest>) => answer(port, runtime.run(event.data));
  return runtime.syntaxError;
}

/** Sends the result of `task` to the page, or null if the runtime itself fails. */
function answer(port: MessagePort, task: Promise<unknown>): void {
  task.then(
    (result) => port.postMessage(result),
    (error) => {
      logError(error);
      port.postMessage(null);
    },
  );
}

// Vite drops a worker's exports, so the frame finds the function as a global.
Object.assign(globalThis, { serve });
