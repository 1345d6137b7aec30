// Tests the main features of the Make page: painting and typing a level, its live analysis, packs
// of levels, the generator, and stored drafts.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  chooseFiles,
  downloadWith,
  dragBetweenCells,
  levelText,
  pressKeys,
  textFile,
  waitForText,
} from "./actions.js";
import { runNative } from "./native.js";
import { SCREENS, open, site } from "./site.js";

/** Waits until the analysis of the current level contains `text`. */
function waitForAnalysis(page, text) {
  return page.locator(".analysis").getByText(text).first().waitFor();
}

/** Fills the page's storage until not even one more character fits. It runs in the browser. */
function fillStorage() {
  for (let length = 2 ** 22; length >= 1; length /= 2) {
    try {
      localStorage.setItem(`filler ${length}`, "x".repeat(length));
    } catch {
      // This value does not fit, but a shorter one may.
    }
  }
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`the board, the text and the analysis stay in step (${screen})`, async (t) => {
    const page = await open(t, "#/make", options);
    await levelText(page).fill("@...\n....\n...>");
    await waitForAnalysis(page, "none of them doomed");

    // Paint a wall between the hero and the exit, and then allow the hero to climb it.
    await dragBetweenCells(page, [0, 2], [2, 2]);
    await waitForAnalysis(page, "unsolvable");
    assert.match(await levelText(page).inputValue(), /@\.#\.\n\.\.#\.\n\.\.#>/);
    await page.getByLabel("Climbs").fill("1");
    await pressKeys(page, "Tab");
    await waitForAnalysis(page, "it can be won with 1 climb");

    await button(page, "Undo").click();
    await button(page, "Undo").click();
    assert.equal(await levelText(page).inputValue(), "@...\n....\n...>");

    await levelText(page).fill("@..\n.?>");
    await waitForAnalysis(page, "line 2, column 2");
  });
}

test("the keyboard paints, and a map that is not a valid level yet is kept", async (t) => {
  const page = await open(t, "#/make");
  await levelText(page).fill("@.>");

  // Paint a door, and erase the exit.
  await page.focus(".canvas");
  await pressKeys(page, "ArrowRight A ArrowRight Delete");
  await waitForAnalysis(page, "It is no level yet: the map has no exit.");

  // After a reload, add a new exit. The analysis shows that the door is still there.
  await page.reload();
  await page.getByLabel("Columns").first().fill("4");
  await page.focus(".canvas");
  await pressKeys(page, "ArrowRight ArrowRight ArrowRight >");
  await waitForAnalysis(page, "key a is not on the map");
});

test("files are opened into a pack, which can be saved and shared", async (t) => {
  const page = await open(t, "#/make");
  await page.getByLabel("Your own symbols").fill("-1=. 3=@ 4=>");
  await chooseFiles(
    page,
    textFile("10.toml", Buffer.from("\ufefftitle = '열'\r\nmap = '@..>'", "utf16le")),
    textFile("2.csv", "3,-1,4\r\n"),
    textFile("bad.txt", "@."),
  );
  await waitForText(page, "bad.txt: line 1");
  await page.getByRole("row", { name: /3\. 열 1x4 3 1 any none 0%/ }).waitFor();
  await button(page, "Close").click();

  // The pack holds the level that the editor started with, then 2.csv, then 10.toml.
  const pack = await downloadWith(page, "Save the pack");
  const solutions = runNative(["solve", "--json"], pack.bytes).trim().split("\n");
  const moveCounts = solutions.map((line) => JSON.parse(line).moves);
  assert.deepEqual(moveCounts, [12, 2, 3]);

  const picture = await downloadWith(page, "PNG");
  assert.equal(picture.bytes.subarray(1, 4).toString(), "PNG");

  // Opening the shared link shows the pack, and stores nothing.
  await button(page, "Share the pack").click();
  const storedEntries = () => page.evaluate(() => Object.entries(localStorage).sort());
  const entriesBefore = await storedEntries();
  await page.goto(await page.inputValue(".notice input"));
  await waitForText(page, "A pack of 3 levels");
  assert.deepEqual(await storedEntries(), entriesBefore);
});

test("a level is generated, and an order that is too hard can be cancelled", async (t) => {
  const page = await open(t, "#/make");
  await button(page, "Generate").click();
  await waitForAnalysis(page, "key a, key b, water");

  await page.getByLabel("A decoy").check();
  await page.getByLabel("Moves from").fill("200");
  await button(page, "Generate").click();
  await waitForText(page, "boards tried");
  await button(page, "Cancel").click();
  await waitForText(page, "Cancelled.");
});

test("two tabs share their drafts, and a deletion can be undone", async (t) => {
  const firstTab = await open(t, "#/make");
  await firstTab.getByLabel("Title").fill("First");

  const secondTab = await firstTab.context().newPage();
  await secondTab.goto(`${site.url}#/make`);
  await button(secondTab, "New level").click();
  await secondTab.getByRole("link", { name: "2. Untitled level" }).waitFor();
  await secondTab.getByLabel("Title").fill("Second");

  const secondLevelRow = firstTab.getByRole("row", { name: /Second/ });
  await secondLevelRow.getByRole("button", { name: "Delete" }).click();
  await firstTab.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await secondTab.getByRole("link", { name: "2. Second" }).waitFor();
  assert.equal(await firstTab.getByLabel("Title").inputValue(), "First");
});

test("full storage is reported, and the work stays on the screen", async (t) => {
  const page = await open(t, "#/make");
  await page.evaluate(fillStorage);

  // This level takes 101 moves.
  const rows = ["@".padEnd(100, "."), ".".repeat(100), ">".padStart(100, ".")];
  await levelText(page).fill(rows.join("\n"));
  await waitForText(page, "storage is full");
  await waitForAnalysis(page, "101");
});

test("work that version 1 stored still opens", async (t) => {
  const draft = {
    text: "title = '옛것'\nmotion = 'king'\nmap = ['@#', '#>']",
    sketch: {
      title: "옛것",
      motion: "king",
      goal: "exit",
      limit: 0,
      climbs: 0,
      jumps: 0,
      map: ["@#", "#>"],
      blocks: [],
      meta: {},
    },
    rank: 1,
  };
  const levelId = JSON.parse(runNative(["analyze", "--json", "--motion", "king"], "@#\n#>")).id;
  const storedWork = {
    "draft/old": draft,
    [`best/${levelId}`]: { moves: 1, fewest: 1 },
    "solution/flood.py": { file: "old.py", source: "print('kept')" },
    "input/flood": "1 3\nS.D\n",
  };

  const page = await open(t, "");
  await page.evaluate((entries) => {
    for (const [key, value] of entries) {
      localStorage.setItem(`talchul/1/${key}`, JSON.stringify(value));
    }
  }, Object.entries(storedWork));
  await page.reload();

  // The star shows that the best score was matched to the draft.
  await page.getByRole("link", { name: /옛것 ★/ }).waitFor();

  await page.goto(`${site.url}#/debug/flood`);
  await waitForText(page, "'kept'");
  await page.locator("output", { hasText: "2" }).waitFor();
});

test("a text with an error is not overwritten when a setting changes", async (t) => {
  const page = await open(t, "#/make");
  await levelText(page).fill("@..\n.?>");
  await page.getByLabel("Title").fill("A");
  await waitForText(page, "Fix the text first");
  assert.equal(await levelText(page).inputValue(), "@..\n.?>");
});

test("the file of an unfinished level opens, so that it can be finished", async (t) => {
  const page = await open(t, "#/make");
  await chooseFiles(page, textFile("half.toml", "map = '@..'"));
  await waitForAnalysis(page, "no exit");
  assert.equal(await levelText(page).inputValue(), "map = '@..'");
});
