// Tests the Debug page: replaying a search, judging Python and JavaScript, and opening files.
//
// `judge` returns the verdict and then the report, so most patterns here start with a verdict.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { unzipSync } from "fflate";

import {
  assertAccessible,
  button,
  chooseFiles,
  downloadWith,
  textFile,
  waitForText,
} from "./actions.js";
import { judge, judgeWithButton, openWithJudgeTimeout } from "./debug-page.js";
import { ROOT, SCREENS, open, site } from "./site.js";

/** Correct solutions of the problem `flood`. */
const FLOOD_PY = readFileSync(join(ROOT, "tests/programs/flood.py"), "utf8");
const FLOOD_JS = readFileSync(join(ROOT, "tests/programs/flood.js"), "utf8");

/** Returns the solution and the input that the page shows. */
async function shownWork(page) {
  return {
    code: await page.locator(".cm-content").innerText(),
    input: await page.getByLabel("An input").inputValue(),
  };
}

/** Opens a file, and waits for the notice that says what became of it. */
async function openFile(page, name, text) {
  await chooseFiles(page, textFile(name, text));
  await page.locator(".notice", { hasText: name }).waitFor();
}

/** Drops files on the page all at once. `files` holds the text of each file by its name. */
async function dropFiles(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.getByLabel("An input").dispatchEvent("drop", { dataTransfer });
}

/** Unfolds a list of earlier versions, and restores the version that contains `text`. */
async function restoreVersion(page, listTitle, text) {
  await page.getByText(listTitle).click();
  const version = page.locator(".earlier > div", { hasText: text });
  await button(version, "Bring it back").click();
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`an input is answered, and its search is stepped through (${screen})`, async (t) => {
    const page = await open(t, "#/debug/3055", options);
    await page.getByLabel("An input").fill("1 5\nS...D\n");
    await waitForText(page, "0 / 4");

    await button(page, "Step forward").click();
    await button(page, "Step forward").click();
    assert.equal(await page.textContent("output"), "4\n");
    assert.deepEqual(await page.locator("text.shown").allTextContents(), ["1", "2"]);

    await page.getByLabel("An input").fill("1 5\nS..?D\n");
    await page.getByRole("alert").getByText("line 2, column 4").waitFor();
  });

  test(`a wrong program gets the judge's report and its replay (${screen})`, async (t) => {
    const page = await open(t, "#/debug/flood", options);
    // Water is `*` in the input, so this program never finds any.
    const ignoresWater = FLOOD_JS.replace(/['"]\*['"]/g, '"?"');

    assert.match(await judge(page, "mine.js", ignoresWater), /^WA .*Likely mistake/s);
    await waitForText(page, "The route that the mistake leads to");
    await assertAccessible(page);
  });

  test(`a grid problem is answered and drawn, and a wrong table is shown (${screen})`, async (t) => {
    const page = await open(t, "#/debug/lc-542", options);
    await page.getByLabel("An input").fill("mat = [[0,1,1,1]]");
    await waitForText(page, "[[0,1,2,3]]");
    assert.equal(await page.locator(".grid-picture svg").count(), 1);

    const report = await judge(page, "mine.js", "const updateMatrix = (mat) => mat;");
    assert.match(report, /^WA .*The first wrong cell/s);
    assert.equal(await page.locator("[data-verdict] .failed .grid-picture svg").count(), 1);
    await assertAccessible(page);
  });
}

test("a syntax error in JavaScript is reported with its line", async (t) => {
  const page = await open(t, "#/debug/flood");
  assert.match(await judge(page, "a.js", "let a;\nif (a {\n}\n"), /a\.js:2: SyntaxError/);
});

test("Python can pass, crash at a line that is quoted, or have a syntax error", async (t) => {
  const page = await openWithJudgeTimeout(t, "flood", 3600);
  assert.match(await judge(page, "right.py", FLOOD_PY), /^AC /);

  const crashes = "rows = open(0).read().split()\nprint(rows[999999])\n";
  assert.match(await judge(page, "풀이.py", crashes), /^RE .*IndexError.*print\(rows\[999999\]\)/s);

  assert.match(await judge(page, "broken.py", "print(1"), /^CE .*never closed/s);
});

test("a solution may be a single function", async (t) => {
  const page = await open(t, "#/debug/game-map");

  // The output is the function's return value, not what it prints.
  const printsAndReturns = "def solution(maps):\n    print('debug')\n    return -1\n";
  assert.match(await judge(page, "a.py", printsAndReturns), /^WA .*Your [a-z ]+\n-1\n/s);

  const crashes = "function solution(maps) {\n  return maps[999].length;\n}";
  assert.match(await judge(page, "a.js", crashes), /^RE .*maps\[999\]/s);

  const hasWrongName = "function other() {}";
  assert.match(await judge(page, "b.js", hasWrongName), /^CE .*must define solution/s);
});

test("JavaScript reads its input in the usual ways", async (t) => {
  // Each program counts the words that spaces separate. An input has one space, on its first line.
  const programs = {
    "file.js": `
      const text = require("fs").readFileSync("/dev/stdin").toString();
      console.log("rows", text.split(" ").length);`,
    "lines.js": `
      lines = [];
      const reader = require("readline").createInterface({ input: process.stdin });
      reader.on("line", (line) => lines.push(line)).on("close", () => {
        console.log("rows %d", lines[0].split(" ").length);
        process.exit();
      });`,
    "chunks.js": `
      let text = "";
      process.stdin.on("data", (chunk) => (text += chunk));
      process.stdin.on("end", () => process.stdout.write(\`rows \${text.split(" ").length}\`));`,
    // An `import` at the very start of a line makes the file an ES module.
    "module.js": `import * as readline from "node:readline";
      for await (const line of readline.createInterface({ input: process.stdin })) {
        console.log("rows", line.split(" ").length);
        break;
      }`,
  };

  const page = await open(t, "#/debug/flood");
  for (const [name, source] of Object.entries(programs)) {
    assert.match(await judge(page, name, source), /Your output\nrows 2\n/, source);
  }
});

test("a program that exceeds a limit is stopped, and the page keeps working", async (t) => {
  const programs = [
    { name: "endless.js", source: "for (;;);", expected: /^TLE .* s on the clock/s },
    {
      name: "bottomless.js",
      source: "(function f() { f(); })();",
      expected: /^none .*may never end/s,
    },
    { name: "loud.js", source: "for (;;) console.log('a'.repeat(9999));", expected: /^OLE / },
    {
      // This gets no verdict, because the page cannot know which typed arrays are still in use.
      name: "arrays.js",
      source: "for (const all = []; ; ) all.push(new Uint8Array(1e8));",
      expected: /^none .*much memory/s,
    },
    {
      name: "greedy.py",
      source: "all = []\nwhile True: all.append(bytes(10**7))",
      expected: /^MLE /,
    },
    { name: "loud.py", source: "while True: print('a' * 9999)", expected: /^OLE / },
  ];

  const page = await open(t, "#/debug/1261");
  for (const { name, source, expected } of programs) {
    assert.match(await judge(page, name, source), expected, name);
  }

  // Cancelling removes the frame in which the program runs.
  await chooseFiles(page, textFile("endless.py", "while 1: pass"));
  await waitForText(page, "while 1: pass");
  await button(page, "Find a failing input").click();
  await button(page, "Cancel").click();
  await waitForText(page, "Cancelled.");
  assert.equal(await page.locator("iframe").count(), 0);
});

test("a program cannot reach the page, its storage or the site", async (t) => {
  const page = await open(t, "#/debug/flood");
  // The program also prints an HTML tag, which the report must show as text.
  const source = `
    function succeeds(attempt) {
      try {
        return Boolean(attempt());
      } catch {
        return false;
      }
    }
    function requestSite() {
      const request = new XMLHttpRequest();
      request.open("GET", ${JSON.stringify(site.url)}, false);
      request.send();
      return true;
    }
    const attempts = [
      () => document,
      () => localStorage,
      () => indexedDB.open("a"),
      () => caches,
      requestSite,
    ];
    console.log("<b>", origin, attempts.map(succeeds));`;

  const report = await judge(page, "curious.js", source);
  assert.match(report, /<b> null \[ false, false, false, false, false \]/);
});

test("a compiled language gets a command to run, and the tests to download", async (t) => {
  const page = await open(t, "#/debug/flood");
  await page.getByLabel("Language").selectOption("Java");
  await waitForText(page, "talchul judge 3055 Main.java");

  const { bytes } = await downloadWith(page, "Download the tests");
  const fileNames = Object.keys(unzipSync(bytes));
  assert.ok(fileNames.length > 400);
});

test("a timeout of the judge is not a pass, and the remaining tests can be run", async (t) => {
  const page = await openWithJudgeTimeout(t, "flood", 0);

  const report = await judge(page, "right.js", FLOOD_JS);
  assert.match(report, /^UNDECIDED .*\(UNDECIDED\).*not a pass/s);
  // The page must not suggest a flag of the command, nor show anything in the colour of success.
  assert.doesNotMatch(report, /--timeout/);
  assert.equal(await page.locator(".report .good").count(), 0);

  assert.match(await judgeWithButton(page, "Run all the tests"), /^AC /);
});

test("the limits are those of the site that the address or the menu names", async (t) => {
  // A syntax error is the quickest way to get a report, and every report states the limits.
  const page = await open(t, "#/debug/SLIKAR");
  assert.match(await judge(page, "a.js", "("), /with 1 s .*Kattis.*judge slikar a.js/s);

  await page.getByLabel("Problem").selectOption("cses-1193");
  await page.waitForURL(/cses-1193/);
  assert.match(await judge(page, "b.js", "("), /with 1 s .*CSES.*judge cses-1193 b.js/s);
});

test("only a source file replaces the solution", async (t) => {
  const page = await open(t, "#/debug/flood");
  await page.locator(".cm-content").fill("mine = 1");

  // Each of these names makes a file the input. Each file has a board of a different width.
  const inputNames = ["sample.txt", "예제 1.TXT", "1.in", "slikar.in.2", "03"];
  for (const [index, name] of inputNames.entries()) {
    const board = `1 ${index + 2}\nS${".".repeat(index)}D\n`;
    await openFile(page, name, board);
    assert.deepEqual(await shownWork(page), { code: "mine = 1", input: board }, name);
  }

  const { input } = await shownWork(page);
  for (const name of ["1.out", "hw.ipynb", "main.rb", "photo.png"]) {
    await openFile(page, name, "other");
    await waitForText(page, "neither a solution");
    assert.deepEqual(await shownWork(page), { code: "mine = 1", input }, name);
  }

  // Notepad adds `.txt` to the name of a source file.
  await openFile(page, "solution.py.txt", "saved = 2");
  assert.deepEqual(await shownWork(page), { code: "saved = 2", input });
});

test("work that a file has replaced can be restored, even after a reload", async (t) => {
  const page = await open(t, "#/debug/flood");
  await page.locator(".cm-content").fill("typed = 1");
  await page.getByLabel("An input").fill("1 2\nSD");
  await dropFiles(page, { "a.py": "first = 2", "b.py": "second = 3", "sample.txt": "1 3\nS.D" });
  await waitForText(page, "sample.txt is the input");

  // Leave for another language and another problem, come back, and reload.
  await page.getByLabel("Language").selectOption("JavaScript");
  await page.getByLabel("Problem").selectOption("2178");
  await page.getByLabel("Problem").selectOption("3055");
  await page.getByLabel("Language").selectOption("Python");
  await page.reload();
  assert.deepEqual(await shownWork(page), { code: "second = 3", input: "1 3\nS.D" });

  await restoreVersion(page, "Earlier code (2)", "typed = 1");
  await restoreVersion(page, "Earlier inputs (1)", "1 2");
  assert.deepEqual(await shownWork(page), { code: "typed = 1", input: "1 2\nSD" });

  // The work that was current a moment ago is among the earlier versions.
  const earlierVersions = await page.locator(".earlier pre").allTextContents();
  assert.deepEqual(earlierVersions, ["1 3\nS.D", "second = 3", "first = 2"]);
  await assertAccessible(page);
});

test("each run of JavaScript starts and ends as a new process does", async (t) => {
  const untidyStart = `
    // Crash if an earlier run has left any trace.
    const disk = require("fs");
    if (globalThis.location?.length || [].seen || "".seen || disk.existsSync("seen")) throw 1;

    // Leave traces in a global of the browser, in a prototype and in a file.
    location = [1];
    Array.prototype.seen = location.length;
    disk.writeFileSync("seen", [].seen.toFixed());

    // On a few inputs, leave a trace that only a new worker removes.
    if (disk.fstatSync(0).size % 50 === 0) {
      Object.defineProperty(String.prototype, "seen", { value: 1 });
    }

    // The answer is printed again and again, unless process.exit really ends the program.
    const { log } = console;
    console.log = (answer) => {
      for (;;) {
        try {
          log(answer);
          process.exit();
        } catch {}
      }
    };`;

  const page = await openWithJudgeTimeout(t, "flood", null);
  assert.match(await judge(page, "untidy.js", `${untidyStart}\n${FLOOD_JS}`), /^AC /);
});
