// The steps with which the tests have the Debug page judge a solution.

import { button, chooseFiles, textFile } from "./actions.js";
import { open } from "./site.js";

/** How long a test waits for a report. Judging can take very long on a busy computer. */
const REPORT_TIMEOUT_MILLIS = 900_000;

/**
 * Opens the Debug page of `problem`, and replaces the judge's usual timeout with `timeoutSeconds`.
 * With null there is no timeout, and no step of the judge depends on the clock.
 */
export async function openWithJudgeTimeout(t, problem, timeoutSeconds) {
  const page = await open(t, `#/debug/${problem}`);

  // The page has no setting for the timeout, so its message to the engine's worker is changed.
  await page.evaluate((timeoutSeconds) => {
    const originalPostMessage = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      // "Run all the tests" asks for no timeout, and must still get none.
      if (message.name === "judge" && message.args.timeout !== null) {
        message.args.timeout = timeoutSeconds;
      }
      originalPostMessage.call(this, message);
    };
  }, timeoutSeconds);
  return page;
}

/** Opens `source` as a file, and judges it. Returns the same text as `judgeWithButton`. */
export async function judge(page, fileName, source) {
  await chooseFiles(page, textFile(fileName, source));
  await page.getByText(`${fileName} is your solution.`).waitFor();
  return judgeWithButton(page, "Find a failing input");
}

/**
 * Clicks a button that starts the judge, and waits for the new report. Returns the verdict, a space
 * and the report's text. The verdict is "none" if the browser cannot judge the solution.
 */
export async function judgeWithButton(page, buttonName) {
  const previousReport = await page.$("[data-verdict]");
  await button(page, buttonName).click();
  await previousReport?.waitForElementState("hidden");

  const reportCard = page.locator("[data-verdict]");
  const errorMessage = page.getByRole("alert");
  await reportCard.or(errorMessage).first().waitFor({ timeout: REPORT_TIMEOUT_MILLIS });
  if ((await reportCard.count()) === 0) throw new Error(await errorMessage.textContent());

  const verdict = await reportCard.getAttribute("data-verdict");
  const report = await page.textContent(".report");
  return `${verdict} ${report}`;
}
