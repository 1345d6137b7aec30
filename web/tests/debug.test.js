import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { unzipSync } from "fflate";

import { SCREENS, assertAccessible, button, open, program, sees, site } from "./site.js";

/** Opens a solution, judges it, and returns the verdict and the report. */
async function judge(page, name, source) {
  await page.setInputFiles("input[type=file]", {
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(source),
  });
  await page.waitForFunction(
    (source) => Object.values(localStorage).some((it) => JSON.parse(it).source === source),
    source,
  );
  await button(page, "Find a failing input").click();
  await page.locator(".progress").waitFor({ state: "attached" });
  const verdict = await page.locator("[data-verdict]").getAttribute("data-verdict");
  return `${verdict} ${await page.textContent(".report")}`;
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`an input is answered, and its search is stepped through (${screen})`, async (t) => {
    const page = await open(t, "#/debug/3055", options);
    await page.getByLabel("An input").fill("1 5\nS...D\n");
    await sees(page, "0 / 4");
    await button(page, "Step forward").click();
    await button(page, "Step forward").click();
    assert.deepEqual(
      [await page.textContent("output"), await page.locator("text.shown").allTextContents()],
      ["4\n", ["1", "2"]],
    );
    await page.getByLabel("An input").fill("1 5\nS..?D\n");
    await page.getByRole("alert").getByText("line 2, column 4").waitFor();
  });

  test(`a wrong program gets the judge's report and its replay (${screen})`, async (t) => {
    const page = await open(t, "#/debug/flood", options);
    const report = await judge(page, "mine.js", program("flood.js").replace(/['"]\*['"]/g, '"?"'));
    assert.match(report, /^WA .*Likely mistake/s);
    await sees(page, "The route that the mistake leads to");
    await assertAccessible(page);
  });
}

test("JavaScript that does not parse is refused with its line", async (t) => {
  const page = await open(t, "#/debug/flood");
  assert.match(await judge(page, "a.js", "let a;\nif (a {\n}\n"), /a\.js:2: SyntaxError/);
});

test("Python passes, fails at its own line, and is refused", async (t) => {
  const page = await open(t, "#/debug/flood");
  assert.match(await judge(page, "right.py", program("flood.py")), /^AC /);
  const crashing =
    "import sys, threading\ndef main():\n    rows = open(0).read().split()\n    print(rows[999999])\nthreading.Thread(target=main).start()\n";
  assert.match(
    await judge(page, "풀이.py", crashing),
    /^RE .*IndexError.*print\(rows\[999999\]\)/s,
  );
  assert.match(await judge(page, "broken.py", "print(1"), /^CE .*never closed/s);
});

test("a solution may be one function", async (t) => {
  const page = await open(t, "#/debug/game-map");
  assert.match(
    await judge(page, "a.py", "def solution(maps):\n    print('debug')\n    return -1\n"),
    /^WA .*Your [a-z ]+\n-1\n/s,
  );
  assert.match(
    await judge(page, "a.js", "function solution(maps) {\n  return maps[999].length;\n}"),
    /^RE .*maps\[999\]/s,
  );
  assert.match(await judge(page, "b.js", "function other() {}"), /^CE .*must define solution/s);
});

test("JavaScript reads its input in the usual ways", async (t) => {
  const page = await open(t, "#/debug/flood");
  for (const [index, source] of [
    'console.log("rows", require("fs").readFileSync("/dev/stdin").toString().split(" ").length)',
    'lines = []; const rl = require("readline").createInterface({ input: process.stdin });\nrl.on("line", (l) => lines.push(l)).on("close", () => { console.log("rows %d", lines[0].split(" ").length); process.exit(); });',
    'let all = ""; process.stdin.on("data", (d) => (all += d)); process.stdin.on("end", () => process.stdout.write(`rows ${all.split(" ").length}`));',
    'import * as readline from "node:readline";\nfor await (const line of readline.createInterface({ input: process.stdin })) { console.log("rows", line.split(" ").length); break; }',
  ].entries()) {
    assert.match(await judge(page, `way${index}.js`, source), /Your output\nrows 2\n/, source);
  }
});

test("an endless or greedy program is stopped, and the page lives on", async (t) => {
  const page = await open(t, "#/debug/flood");
  for (const [name, source, verdict] of [
    ["endless.js", "for (;;);", /^TLE /],
    ["loud.js", "for (;;) console.log('a'.repeat(9999));", /^OLE /],
    ["arrays.js", "for (const all = []; ; ) all.push(new Uint8Array(1e8));", /^MLE /],
    ["heap.js", "for (const all = []; ; ) all.push(Array(1e6).fill(0.5));", /^[MT]LE /],
    ["greedy.py", "all = []\nwhile True: all.append(bytes(10**7))", /^MLE /],
    ["loud.py", "while True: print('a' * 9999)", /^OLE /],
  ]) {
    assert.match(await judge(page, name, source), verdict, name);
  }
  await page.setInputFiles("input[type=file]", {
    name: "endless.py",
    mimeType: "text/plain",
    buffer: Buffer.from("while 1: pass"),
  });
  await sees(page, "while 1: pass");
  await button(page, "Find a failing input").click();
  await button(page, "Cancel").click();
  await sees(page, "Cancelled.");
  assert.equal(await page.locator("iframe").count(), 0);
});

test("a program reaches neither the page, nor its storage, nor the site", async (t) => {
  const page = await open(t, "#/debug/flood");
  const source = `
    const reaches = (it) => { try { return Boolean(it()); } catch { return false; } };
    const request = () => { const it = new XMLHttpRequest(); it.open("GET", ${JSON.stringify(site.url)}, false); it.send(); return true; };
    console.log("<b>", origin, [() => document, () => localStorage, () => indexedDB.open("a"), () => caches, request].map(reaches));`;
  assert.match(
    await judge(page, "curious.js", source),
    /<b> null \[ false, false, false, false, false \]/,
  );
});

test("for another language there is a command, and the tests to download", async (t) => {
  const page = await open(t, "#/debug/flood");
  await page.getByLabel("Language").selectOption("Java");
  await sees(page, "talchul judge flood Main.java");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download the tests").click(),
  ]);
  assert.ok(Object.keys(unzipSync(readFileSync(await download.path()))).length > 400);
});
