// Has the Debug page judge a program.

import { button, open } from "./site.js";

export const textFile = (name, text) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(text),
});

/** The Debug page of `problem`, where a first judging has this `timeout` in place of the usual. */
export async function openWithTimeout(t, problem, timeout, options) {
  const page = await open(t, `#/debug/${problem}`, options);
  await page.evaluate((timeout) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.call === "judge" && message.with.timeout !== null) message.with.timeout = timeout;
      postMessage.call(this, message);
    };
  }, timeout);
  return page;
}

/** Presses a button that starts the judge, and returns the verdict and the report. */
export async function reportAfter(page, label) {
  const old = await page.$("[data-verdict]");
  await button(page, label).click();
  await old?.waitForElementState("hidden");
  const card = page.locator("[data-verdict]");
  // A busy computer may take very long.
  await card.or(page.getByRole("alert")).first().waitFor({ timeout: 900_000 });
  if ((await card.count()) === 0) throw new Error(await page.getByRole("alert").textContent());
  return `${await card.getAttribute("data-verdict")} ${await page.textContent(".report")}`;
}

/** Opens a solution, judges it, and returns the verdict and the report. */
export async function judge(page, name, source) {
  await page.setInputFiles("input[type=file]", textFile(name, source));
  await page.getByText(`${name} is your solution.`).waitFor();
  return reportAfter(page, "Find a failing input");
}
