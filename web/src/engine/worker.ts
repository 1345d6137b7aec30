// The web worker that runs the engine's long calls, so that the page stays responsive.
//
// The page gives it one call at a time, and terminates it to cancel a call. messages.ts describes
// what the two send to each other.

import * as engine from "../../generated/talchul_wasm";
import type { Args, CallName } from "./calls";
import type { FromWorker, ToWorker } from "./messages";

/** Resolves the promise of the latest `runProgram`. The judge waits for one run at a time. */
let resolveRun: ((result: string) => void) | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

function reportProgress(line: string): void {
  send({ type: "progress", line });
}

/** Asks the page to run the user's program, since the page owns the sandbox. */
function runProgram(request: string): Promise<string> {
  send({ type: "run", request });
  return new Promise((resolve) => {
    resolveRun = resolve;
  });
}

async function callEngine(name: CallName, args: object, isKorean: boolean): Promise<unknown> {
  // Two calls have their own entry points: a picture is bytes, and the judge is asynchronous.
  if (name === "picture") {
    const { level, format, hasRoute } = args as Args<"picture">;
    return engine.picture(level, format, hasRoute, isKorean, reportProgress);
  }
  if (name === "judge") {
    const finding = await engine.judge(JSON.stringify(args), isKorean, runProgram, reportProgress);
    return JSON.parse(finding);
  }
  const request = JSON.stringify({ [name]: args });
  return JSON.parse(engine.call(request, isKorean, reportProgress));
}

onmessage = ({ data: message }: MessageEvent<ToWorker>): void => {
  switch (message.type) {
    case "start":
      engine.initSync({ module: message.module });
      break;
    case "runResult":
      resolveRun?.(message.result);
      break;
    case "call":
      callEngine(message.name, message.args, message.isKorean).then(
        (answer) => send({ type: "answer", answer }),
        (error: Error) => send({ type: "error", message: error.message }),
      );
      break;
  }
};
