import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { SCREENS, button, cell, native, open, press, sees, site } from "./site.js";

const text = (page) => page.getByLabel("The level's text");
const finds = (page, words) => page.locator(".analysis").getByText(words).first().waitFor();
const file = (name, contents, encoding) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(contents, encoding),
});

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`paint, text and analysis follow each other (${screen})`, async (t) => {
    const page = await open(t, "#/make", options);
    await text(page).fill("@...\n....\n...>");
    await finds(page, "none of them doomed");
    await page.mouse.move(...(await cell(page, 0, 2)));
    await page.mouse.down();
    await page.mouse.move(...(await cell(page, 2, 2)));
    await page.mouse.up();
    await finds(page, "unsolvable");
    assert.match(await text(page).inputValue(), /@\.#\.\n\.\.#\.\n\.\.#>/);
    await page.getByLabel("Climbs").fill("1");
    await press(page, "Tab");
    await finds(page, "it can be won with 1 climb");
    await button(page, "Undo").click();
    await button(page, "Undo").click();
    assert.equal(await text(page).inputValue(), "@...\n....\n...>");
    await text(page).fill("@..\n.?>");
    await finds(page, "line 2, column 2");
  });
}

test("the keyboard paints, and a map that is no level yet is kept", async (t) => {
  const page = await open(t, "#/make");
  await text(page).fill("@.>");
  await page.focus(".canvas");
  await press(page, "ArrowRight A ArrowRight Delete");
  await finds(page, "It is no level yet: the map has no exit.");
  await page.reload();
  await page.getByLabel("Columns").first().fill("4");
  await page.focus(".canvas");
  await press(page, "ArrowRight ArrowRight ArrowRight >");
  await finds(page, "key a is not on the map");
});

test("files are opened into a pack, which is saved and shared", async (t) => {
  const page = await open(t, "#/make");
  await page.getByLabel("Your own symbols").fill("-1=. 3=@ 4=>");
  await page.setInputFiles("input[type=file]", [
    file("10.toml", "\ufefftitle = '열'\r\nmap = '@..>'", "utf16le"),
    file("2.csv", "3,-1,4\r\n"),
    file("bad.txt", "@."),
  ]);
  await sees(page, "bad.txt: line 1");
  await page.getByRole("row", { name: /3\. 열 1x4 3 1 any none 0%/ }).waitFor();
  await button(page, "Close").click();
  const solved = native(["solve", "--json"], await saved(page, "Save the pack"));
  assert.deepEqual(
    solved
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).moves),
    [12, 2, 3],
  );
  assert.equal((await saved(page, "PNG")).subarray(1, 4).toString(), "PNG");

  await button(page, "Share the pack").click();
  const stored = () => page.evaluate(() => Object.entries(localStorage).sort());
  const before = await stored();
  await page.goto(await page.inputValue(".notice input"));
  await sees(page, "A pack of 3 levels");
  assert.deepEqual(await stored(), before);
});

test("a level is ordered, and an order that is too hard is cancelled", async (t) => {
  const page = await open(t, "#/make");
  await button(page, "Generate").click();
  await finds(page, "key a, key b, water");
  await page.getByLabel("A decoy").check();
  await page.getByLabel("Moves from").fill("200");
  await button(page, "Generate").click();
  await sees(page, "boards tried");
  await button(page, "Cancel").click();
  await sees(page, "Cancelled.");
});

test("two tabs share their drafts, and a deletion can be undone", async (t) => {
  const page = await open(t, "#/make");
  await page.getByLabel("Title").fill("First");
  const other = await page.context().newPage();
  await other.goto(`${site.url}#/make`);
  await button(other, "New level").click();
  await other.getByRole("link", { name: "2. Untitled level" }).waitFor();
  await other.getByLabel("Title").fill("Second");
  await page
    .getByRole("row", { name: /Second/ })
    .getByRole("button", { name: "Delete" })
    .click();
  await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await other.getByRole("link", { name: "2. Second" }).waitFor();
  assert.equal(await page.getByLabel("Title").inputValue(), "First");
});

test("full storage is reported, and the work stays on the screen", async (t) => {
  const page = await open(t, "#/make");
  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        continue;
      }
    }
  });
  await text(page).fill(["@".padEnd(100, "."), ".".repeat(100), ">".padStart(100, ".")].join("\n"));
  await sees(page, "storage is full");
  await finds(page, "101");
});

test("work that version 1 stored opens for good", async (t) => {
  const page = await open(t, "");
  const sketch = {
    title: "옛것",
    motion: "king",
    goal: "exit",
    limit: 0,
    climbs: 0,
    jumps: 0,
    map: ["@#", "#>"],
    blocks: [],
    meta: {},
  };
  const stored = {
    "draft/old": { text: "title = '옛것'\nmotion = 'king'\nmap = ['@#', '#>']", sketch, rank: 1 },
    [`best/${JSON.parse(native(["analyze", "--json", "--motion", "king"], "@#\n#>")).id}`]: {
      moves: 1,
      fewest: 1,
    },
    "solution/flood.py": { file: "old.py", source: "print('kept')" },
    "input/flood": "1 3\nS.D\n",
  };
  await page.evaluate(
    (all) =>
      all.forEach(([key, value]) =>
        localStorage.setItem(`talchul/1/${key}`, JSON.stringify(value)),
      ),
    Object.entries(stored),
  );
  await page.reload();
  await page.getByRole("link", { name: /옛것 ★/ }).waitFor();
  await page.goto(`${site.url}#/debug/flood`);
  await sees(page, "'kept'");
  await page.locator("output", { hasText: "2" }).waitFor();
});

test("a text that is no level yet is not replaced by a change elsewhere", async (t) => {
  const page = await open(t, "#/make");
  await text(page).fill("@..\n.?>");
  await page.getByLabel("Title").fill("A");
  await sees(page, "Fix the text first");
  assert.equal(await text(page).inputValue(), "@..\n.?>");
});

test("an unfinished level's file opens, to be finished", async (t) => {
  const page = await open(t, "#/make");
  await page.setInputFiles("input[type=file]", file("half.toml", "map = '@..'"));
  await finds(page, "no exit");
  assert.equal(await text(page).inputValue(), "map = '@..'");
});
