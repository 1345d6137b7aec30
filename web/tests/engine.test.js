// Tests the site as a build: that its WebAssembly engine agrees with the native program, that it is
// small enough to download, and that it also works in Firefox.
//
// The environment variable FIREFOX names that browser, if it is not on the PATH.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import puppeteer from "puppeteer-core";

import * as core from "../generated/talchul_wasm.js";
import { runNative } from "./native.js";
import { ROOT, TIMEOUT_MILLIS, findOnPath, site } from "./site.js";

const DIST = join(ROOT, "web/dist");
const FIREFOX = process.env.FIREFOX ?? findOnPath("firefox-esr") ?? findOnPath("firefox");

/** Orders for the generator, each as the native program's flags and as the engine's arguments. */
const ORDERS = [
  {
    flags: "--rows 9 --cols 9 --with keys,water",
    order: { rows: 9, cols: 9, with: ["keys", "water"] },
  },
  { flags: "--motion king --with blocks", order: { motion: "king", with: ["blocks"] } },
  { flags: "--rows 6 --cols 6 --with decoys", order: { rows: 6, cols: 6, with: ["decoys"] } },
  { flags: "--with climbs,jumps", order: { with: ["climbs", "jumps"] } },
  { flags: "--rows 70 --cols 90 --keys 3", order: { rows: 70, cols: 90, keys: 3 } },
];

core.initSync({ module: readFileSync(join(ROOT, "web/generated/talchul_wasm_bg.wasm")) });

/** Calls a function of the WebAssembly engine, and returns its answer. */
function callEngine(name, args) {
  const isKorean = false;
  const ignoreProgress = () => {};
  return JSON.parse(core.call(JSON.stringify({ [name]: args }), isKorean, ignoreProgress));
}

/** Returns the total size of some of the site's files, when each is compressed with gzip. */
function gzippedBytes(fileNames) {
  let total = 0;
  for (const name of fileNames) total += gzipSync(readFileSync(join(DIST, name))).length;
  return total;
}

test("a seed gives the same level and the same analysis as in the native program", () => {
  for (const { flags, order } of ORDERS) {
    for (const seed of [1, 2, 3, 4]) {
      const args = ["generate", "--json", "--seed", `${seed}`, ...flags.split(" ")];
      const level = runNative(args).trim();
      assert.equal(callEngine("generate", { ...order, seed }).json, level);

      // The native program adds three fields that say where the level came from.
      const nativeAnalysis = JSON.parse(runNative(["analyze", "--json"], level));
      const { source, line, meta, ...expected } = nativeAnalysis;
      const origin = [source, line, meta.seed].join();
      assert.deepEqual(callEngine("analyze", { level }).fields, expected, origin);
    }
  }
});

test("the site is under 1 MB before the first move, and under 1.5 MB without Python", (t) => {
  // The names without a dot are folders.
  const files = readdirSync(DIST, { recursive: true }).filter((name) => name.includes("."));
  const withoutPython = files.filter((name) => !/pyodide|python_stdlib/.test(name));
  // The Debug page and the text encodings are fetched only when they are needed.
  const firstLoad = withoutPython.filter((name) => !/Debug|sandboxed|talchul_encodings/.test(name));

  const firstLoadBytes = gzippedBytes(firstLoad);
  const withoutPythonBytes = gzippedBytes(withoutPython);
  t.diagnostic(`${firstLoadBytes} and ${withoutPythonBytes} bytes, gzipped`);
  assert.ok(firstLoadBytes < 1e6);
  assert.ok(withoutPythonBytes < 1.5e6);
});

const needsFirefox = { skip: FIREFOX ? false : "there is no Firefox" };

test("Firefox plays a level and judges a program", needsFirefox, async (t) => {
  // Playwright drives only its own build of Firefox, so this test uses Puppeteer.
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: FIREFOX });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(TIMEOUT_MILLIS);

  // Ask for a hint, and make the move that it highlights.
  await page.goto(`${site.url}#/play/1`);
  await page.waitForSelector(".game");
  await page.keyboard.press("h");
  await page.locator(".pad .primary").click();
  await page.waitForFunction(() => document.querySelector(".moves").textContent === "1");

  // Type a wrong Python program, and have it judged.
  await page.goto(`${site.url}#/debug/flood`);
  const codeEditor = await page.waitForSelector(".cm-content");
  await codeEditor.type("print(0)");
  await page.locator(".column .row .primary").click();
  await page.waitForSelector("[data-verdict=WA]");
});
