// Judges a Python or JavaScript solution in the browser.
//
// The judge itself is the same Rust code as in the `talchul` command. It runs in the engine's
// worker, and asks the page to run the solution on each input. This file passes those requests to a
// `Sandbox`, in which the solution runs.

import { submitted } from "../../generated/talchul_wasm";
import { type Job, callInWorker } from "../engine";
import type { Judgement, Submission } from "../engine/calls";
import { t } from "../language";
import { isPythonFile } from "./languages";
import { rewriteJavaScript } from "./rewrite";
import type { EntryPoint, Program } from "./runtime/messages";
import { Sandbox } from "./sandbox";

/** A submission before the syntax check. The field `refusal` holds a syntax error's message. */
type UncheckedSubmission = Omit<Submission, "refusal">;

/** Judges a solution. `entryPoint` is null if the solution reads standard input. */
export async function judgeProgram(
  submission: UncheckedSubmission,
  entryPoint: EntryPoint | null,
  job: Job,
): Promise<Judgement> {
  const { problem, file } = submission;
  // A file may mark the part that is sent to the online judge. `submitted` returns only that part.
  const source = submitted(problem, submission.source);

  if (isPythonFile(file)) {
    return judgeInSandbox(submission, { file, source, isModule: false, entryPoint }, job);
  }

  const rewritten = rewriteJavaScript({ file, source, isFunction: entryPoint !== null });
  if ("syntaxError" in rewritten) {
    return callInWorker("judge", { ...submission, refusal: rewritten.syntaxError }, job);
  }
  return judgeInSandbox(submission, { file, entryPoint, ...rewritten }, job);
}

async function judgeInSandbox(
  submission: UncheckedSubmission,
  program: Program,
  job: Job,
): Promise<Judgement> {
  const sandbox = new Sandbox(program, job.signal, () => {
    job.onProgress(
      t(
        "One input is taking long. Waiting to see whether the program or this computer is slow",
        "한 입력이 오래 걸립니다. 프로그램이 느린지 이 컴퓨터가 느린지 확인하는 중",
      ),
    );
  });

  try {
    if (isPythonFile(program.file)) {
      job.onProgress(
        t(
          "Starting Python, which is 13 MB the first time",
          "Python을 준비하는 중 (처음에는 13 MB를 받습니다)",
        ),
      );
    }
    const syntaxError = await sandbox.start();

    job.onProgress(t("Making the tests", "테스트를 만드는 중"));
    const run = (request: string): Promise<string> => sandbox.run(request);
    return await callInWorker("judge", { ...submission, refusal: syntaxError }, { ...job, run });
  } finally {
    sandbox.stop();
  }
}
