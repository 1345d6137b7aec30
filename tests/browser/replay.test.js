// Tests the page that `talchul judge --replay` writes, which shows what goes wrong on a failing
// input. The page has several panels, such as the correct search and the mistaken route.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { folder, moveCounter, openWrittenPage } from "./browser.js";

/** The colour in which water is drawn. */
const WATER_COLOUR = "#55b4ee";

/**
 * Has the judge run the Python program `source` on `input`, and opens the replay of its failure.
 */
function openReplay(t, { problem, source, input }) {
  const sourceFile = join(folder, "solution.py");
  const inputFile = join(folder, "input.txt");
  writeFileSync(sourceFile, source);
  writeFileSync(inputFile, input);

  const args = ["judge", problem, sourceFile, "--input", inputFile, "--lang", "en", "--replay"];
  return openWrittenPage(t, args);
}

test("a replay stops the mistaken route at the move that breaks the rules", async (t) => {
  // The changed program overlooks a blue marble that drops in the same move as the red one.
  const correct = readFileSync(new URL("../programs/marbles.py", import.meta.url), "utf8");
  const blueDrops = 'board[nbx][nby] == "O"';
  const page = await openReplay(t, {
    problem: "marbles",
    source: correct.replace(blueDrops, `${blueDrops} != board[nrx][nry]`),
    input: "3 5\n#####\n#BRO#\n#####\n",
  });

  const mistakenPanel = page.locator(".panel", { hasText: "The route that the mistake leads to" });
  assert.equal(await mistakenPanel.locator(".ending").isVisible(), false);

  await page.keyboard.press("End");
  assert.deepEqual(await page.locator(".ending").allInnerTexts(), [
    "Nothing new can be reached after this.",
    "There is no escape within 10 moves. The red marble can reach only the highlighted cells.",
    "But on move 1 a blue marble drops through the hole at row 2, column 4.",
  ]);

  // After the input, the page quotes the correct answer and the program's answer.
  const quotedTexts = await page.locator("pre").allTextContents();
  assert.deepEqual(quotedTexts.slice(1), ["-1", "1"]);
});

test("a replay numbers the cells as the correct search reaches them", async (t) => {
  const page = await openReplay(t, {
    problem: "flood",
    source: 'input()\nprint(4 if len(input()) == 4 else "KAKTUS")\n',
    input: "1 4\nS..D\n",
  });

  const numbers = page.locator(".panel", { hasText: "The right search" }).locator("text.shown");
  assert.equal(await numbers.count(), 0);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await numbers.allTextContents(), ["1"]);
});

test("a replay uses its problem's hazard and move count, with one timeline", async (t) => {
  // The program crashes on any other input, so the judge cannot shrink this one.
  const input = "3 4\nM###\n#A..\n####\n";
  const source = `assert open(0).read() == ${JSON.stringify(input)}\nprint("NO")\n`;
  const page = await openReplay(t, { problem: "monsters", source, input });

  // Monsters spread as water does, but must not be named or drawn as water.
  const pieceNames = await page.locator(".pieces li").allInnerTexts();
  assert.ok(pieceNames.includes("swarm of monsters"));
  assert.equal(await page.locator(`[fill='${WATER_COLOUR}']`).count(), 0);

  // The third step forward does nothing, because the timeline ends after two moves.
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await moveCounter(page), "1 / 2");
  assert.equal(await page.locator(".ending:visible").count(), 0);

  await page.keyboard.press("End");
  assert.equal(await page.locator(".ending").nth(1).innerText(), "Escaped in 2 moves.");
});

test("a replay numbers the cases of an input, and marks the one that failed", async (t) => {
  // The two cases are the same, but the program's answer grows with each case.
  const page = await openReplay(t, {
    problem: "building",
    source: "for case in range(int(input())):\n    print(1 + case)\n",
    input: "2\n1 1\n@\n1 1\n@\n",
  });

  const headings = await page.locator(".panel h2").allInnerTexts();
  assert.match(headings.join(), /^Case 1:.*,Case 2, which failed:/);
  assert.equal(await page.locator(".failed").count(), 1);
});
