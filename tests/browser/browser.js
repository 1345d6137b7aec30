// Opens the HTML pages that `talchul` writes, in Chromium. Importing this file starts the browser
// before the tests, and stops it afterwards.
//
// The environment variable TALCHUL names the program, if it is not the debug build. CHROMIUM names
// the browser, if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const TALCHUL =
  process.env.TALCHUL ?? fileURLToPath(new URL("../../target/debug/talchul", import.meta.url));

/** A temporary folder for the pages, and for any other files that a test needs. */
export const folder = mkdtempSync(join(tmpdir(), "talchul-page-"));

let browser;

before(async () => {
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? findOnPath("chromium"),
    args: [
      "--disable-gpu",
      // Screenshots are compared exactly, and redrawing only a part can shade an edge differently.
      "--disable-partial-raster",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

function findOnPath(name) {
  const folders = process.env.PATH.split(delimiter);
  return folders.map((pathFolder) => join(pathFolder, name)).find(existsSync);
}

/**
 * Runs `talchul` with `args` and then the path of an HTML file, and opens the page that it writes
 * there. The test `t` fails if the page logs a message, has an error or loads any other file.
 */
export async function openWrittenPage(t, args, { stdin, pageOptions } = {}) {
  const file = join(folder, "page.html");
  rmSync(file, { force: true });
  const result = spawnSync(TALCHUL, [...args, file], { input: stdin, encoding: "utf8" });
  // Exit code 1 is a negative answer, such as a wrong solution. The page is still written.
  assert.ok(result.status === 0 || result.status === 1, result.stderr ?? result.error);

  const page = await browser.newPage({ reducedMotion: "reduce", ...pageOptions });
  const problems = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });

  await page.goto(pathToFileURL(file).href);
  const loadedFiles = await page.evaluate(() => performance.getEntriesByType("resource"));
  assert.deepEqual(loadedFiles, []);
  return page;
}

/** Returns the text that says which move the page is showing, such as "2 / 6". */
export function moveCounter(page) {
  return page.textContent(".count");
}
