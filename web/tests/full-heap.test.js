// Tests the Debug page with a JavaScript program that fills the browser's heap.
//
// Such a program crashes the process that it runs in. If the browser gives the sandbox's frame a
// process of its own, the page survives and reports MLE. Otherwise the whole tab crashes, and the
// user's code must not be lost.
//
// These tests use Puppeteer, because Playwright treats the crash of any frame as a crash of the
// page.

import assert from "node:assert/strict";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { CHROMIUM, TIMEOUT_MILLIS, site } from "./site.js";

const HEAP_FILLER = "for (const all = []; ; ) all.push(Array(1e6).fill(0.5));";

/**
 * A flag that limits the heap to 512 MB. Such a heap fills long before the time limit, and is still
 * over twice the problem's memory limit, which the page requires for the verdict MLE.
 */
const SMALL_HEAP = "--js-flags=--max-old-space-size=512";

/** A flag that keeps a sandboxed frame in the same process as its page. */
const SHARED_PROCESS = "--disable-features=IsolateSandboxedIframes";

async function launchChromium(t, extraFlags = []) {
  const flags = ["--headless", "--no-sandbox", "--lang=en-US", SMALL_HEAP, ...extraFlags];
  const browser = await puppeteer.launch({
    executablePath: CHROMIUM.executablePath,
    // Puppeteer's default flags would always keep a sandboxed frame in its page's process.
    ignoreDefaultArgs: true,
    args: [...CHROMIUM.args, ...flags],
  });
  t.after(() => browser.close());
  return browser;
}

async function openDebugPage(browser) {
  const page = await browser.newPage();
  page.setDefaultTimeout(TIMEOUT_MILLIS);
  await page.goto(`${site.url}#/debug/3055`);
  await page.waitForSelector(".cm-content");
  return page;
}

/**
 * Judges `HEAP_FILLER` in a new tab. Returns the verdict, or "crashed" if the tab crashes first.
 */
async function judgeHeapFiller(browser) {
  const page = await openDebugPage(browser);
  // Puppeteer emits "error" when the page's process crashes.
  const crash = new AbortController();
  page.once("error", () => crash.abort());

  await page.select("::-p-aria([name='Language'][role='combobox'])", "js");
  await page.locator(".cm-content").click();
  await page.keyboard.sendCharacter(HEAP_FILLER);
  await page.locator("button::-p-text(Find a failing input)").click();

  try {
    const reportCard = await page.waitForSelector("[data-verdict]", { signal: crash.signal });
    return await reportCard.evaluate((element) => element.dataset.verdict);
  } catch (error) {
    if (crash.signal.aborted) return "crashed";
    throw error;
  }
}

test("a program that fills the heap gets MLE, and the page survives", async (t) => {
  const browser = await launchChromium(t);
  assert.equal(await judgeHeapFiller(browser), "MLE");
});

test("if a full heap crashes the whole tab, the program is still there afterwards", async (t) => {
  const browser = await launchChromium(t, [SHARED_PROCESS]);
  assert.equal(await judgeHeapFiller(browser), "crashed");

  const page = await openDebugPage(browser);
  const shownCode = await page.$eval(".cm-content", (editor) => editor.textContent);
  assert.equal(shownCode, HEAP_FILLER);
});
