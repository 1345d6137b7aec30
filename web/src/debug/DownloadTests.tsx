// A button that downloads a problem's fixed tests (the inputs that the judge always tries) as a zip
// file, for use with any other tool.

import { zipSync } from "fflate";
import type { JSX } from "preact";

import { type Job, callInWorker } from "../engine";
import { useTask } from "../engine/tasks";
import { download } from "../files";
import { t } from "../language";
import { Progress } from "../parts/basics";

/** The level of compression. The page is blocked while it compresses, so speed matters most. */
const FASTEST_COMPRESSION = 1;

export function DownloadTests({ problem }: { problem: string }): JSX.Element {
  const task = useTask<void>();
  return (
    <>
      <button onClick={() => task.start((job) => downloadTests(problem, job))}>
        {t("Download the tests", "테스트 내려받기")}
      </button>
      <Progress task={task} />
    </>
  );
}

/** Makes the tests, and downloads them as pairs of files called `NAME.in` and `NAME.out`. */
async function downloadTests(problem: string, job: Job): Promise<void> {
  const tests = await callInWorker("suite", { problem }, job);

  const encoder = new TextEncoder();
  const files: Record<string, Uint8Array> = {};
  for (const [name, input, answer] of tests) {
    files[`${name}.in`] = encoder.encode(input);
    files[`${name}.out`] = encoder.encode(answer);
  }

  const archive = zipSync(files, { level: FASTEST_COMPRESSION });
  download(`${problem}-tests.zip`, new Uint8Array(archive));
}
