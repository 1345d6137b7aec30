// The pages that `talchul show` and `talchul judge --replay` write, in a real browser.
// TALCHUL names the program, and CHROMIUM the browser if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const program =
  process.env.TALCHUL ?? fileURLToPath(new URL("../../target/debug/talchul", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "talchul-page-"));
let browser;

before(async () => {
  const onPath = process.env.PATH.split(delimiter).map((dir) => join(dir, "chromium"));
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: [
      "--disable-gpu",
      // Redrawing only a part can shade an edge differently, and pictures are compared exactly.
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

/** Opens the page that `args` write. Any console message, error or request fails the test. */
async function open(t, args, input, options = {}) {
  const file = join(folder, "page.html");
  rmSync(file, { force: true });
  const run = spawnSync(program, [...args, file], { input, encoding: "utf8" });
  assert.ok(run.status === 0 || run.status === 1, run.stderr ?? run.error);
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(pathToFileURL(file).href);
  assert.deepEqual(await page.evaluate(() => performance.getEntriesByType("resource")), []);
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

const show = (t, level, options) => open(t, ["show", "-o"], JSON.stringify(level), options);
const count = (page) => page.textContent(".count");

/** The row and column at which the first hero is really drawn. */
const heroCell = (page) =>
  page.evaluate(() => {
    const corner = document.querySelector(".board > use").getBoundingClientRect();
    const hero = document.querySelector(".mover").getBoundingClientRect();
    const cell = (length) => Math.floor(length / corner.width);
    return [cell(hero.y + hero.height / 2 - corner.y), cell(hero.x + hero.width / 2 - corner.x)];
  });

const KEYS = { map: "a.@A>" };

test("buttons and keys step through the frames", async (t) => {
  const page = await show(t, KEYS);
  assert.deepEqual([await count(page), await heroCell(page)], ["0 / 6", [0, 2]]);
  await page.click(".forward");
  assert.deepEqual([await count(page), await heroCell(page)], ["1 / 6", [0, 1]]);
  assert.equal(await page.isVisible(".keys svg"), false);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await page.textContent(".move"), await heroCell(page)], ["← left", [0, 0]]);
  assert.equal(await page.isVisible(".keys svg"), true);
  await page.click(".back");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual([await count(page), await heroCell(page)], ["0 / 6", [0, 2]]);
});

test("the slider goes to any frame, and going back undoes the picture", async (t) => {
  const page = await show(t, { map: ["~.@a.A>", "*######"] });
  const picture = () => page.locator(".board").screenshot();
  const first = await picture();
  await page.fill("input", "2");
  assert.deepEqual([await count(page), await heroCell(page)], ["2 / 4", [0, 4]]);
  assert.equal(first.equals(await picture()), false);
  await page.fill("input", "0");
  assert.equal(first.equals(await picture()), true);
});

test("only the last frame says how it ends", async (t) => {
  const page = await show(t, KEYS);
  await page.keyboard.press("End");
  assert.equal(await page.innerText(".ending"), "Escaped in 6 moves.");
  assert.deepEqual([await page.inputValue("input"), await heroCell(page)], ["6", [0, 4]]);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.isVisible(".ending"), false);
});

test("it plays, pauses, and stops at the end", async (t) => {
  const page = await show(t, { map: `@${".".repeat(19)}>` }, { reducedMotion: "no-preference" });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press(" ");
  await page.clock.runFor(500);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.clock.runFor(5000);
  assert.equal(await count(page), "4 / 20");
  await page.getByRole("button", { name: "Play" }).click();
  await page.clock.runFor(5000);
  assert.equal(await count(page), "20 / 20");
  assert.equal(await page.getByRole("button", { name: "Play" }).count(), 1);
});

test("a level with no escape says so, though it has no moves", async (t) => {
  const page = await show(t, { map: "@#>" });
  assert.match(await page.innerText(".ending"), /^There is no escape/);
  assert.equal(await page.locator(".controls :enabled:visible").count(), 0);
});

test("where the hero can get is told from the first frame", async (t) => {
  const page = await show(t, { map: "~.@..#>" });
  assert.equal(await count(page), "0 / 2");
  assert.equal(await page.isVisible(".ending"), true);
});

test("it states the goal and the tip, and names the pieces and the board", async (t) => {
  const page = await show(t, { map: "~.@a", goal: "keys", meta: { tip: "Go <right>." } });
  assert.equal(await page.innerText(".goal"), "The hero wins once it has visited the key.");
  assert.equal(await page.innerText(".tip"), "Go <right>.");
  assert.deepEqual(await page.locator(".pieces li").allInnerTexts(), ["hero", "key", "water"]);
  assert.ok(await page.getByRole("img", { name: "A board of 1 by 4: hero, key, water" }).isVisible());
});

test("Space plays, though a button has the focus", async (t) => {
  const page = await show(t, KEYS);
  await page.click(".forward");
  await page.keyboard.press(" ");
  await page.getByText("6 / 6").waitFor();
});

for (const viewport of [{ width: 360, height: 640 }, { width: 640, height: 320 }]) {
  test(`a large board follows the hero on a phone ${viewport.width} wide`, async (t) => {
    const rows = Array.from({ length: 50 }, () => ".".repeat(50));
    const map = [`@${rows[0].slice(1)}`, ...rows.slice(2), `${rows[0].slice(2)}>.`];
    const page = await show(t, { map }, { viewport });
    await page.fill("input", "90");
    const [cell, hero, view, controls] = await Promise.all(
      [".board > use", ".mover", ".view", ".controls"].map((it) => page.locator(it).first().boundingBox()),
    );
    assert.ok(cell.width >= 24 && controls.y + controls.height <= viewport.height);
    assert.ok(hero.x > view.x && hero.x < view.x + view.width, JSON.stringify([hero, view]));
    assert.ok(hero.y > view.y && hero.y < view.y + view.height, JSON.stringify([hero, view]));
    await page.click(".zoom");
    assert.ok((await page.locator(".board").boundingBox()).width <= viewport.width);
  });
}

test("a climb lifts the hero, a jump is a hop, and both are counted down", async (t) => {
  const level = { map: ["@#.###", "####.>"], climbs: 1, jumps: 1 };
  const page = await show(t, level, { reducedMotion: "no-preference" });
  const left = () => page.locator("span.latest").allInnerTexts();
  const arcs = () => page.locator("[data-bow]:visible").count();
  await page.evaluate(() => {
    window.hops = 0;
    Element.prototype.animate = () => window.hops++;
  });
  const step = async () => {
    await page.keyboard.press("ArrowRight");
    await page.evaluate(() => Promise.all(document.getAnimations().map((it) => it.finished)));
    return [await page.evaluate(() => window.hops), await arcs()];
  };
  assert.deepEqual(await left(), ["Climbs left: 1", "Jumps left: 1"]);
  assert.deepEqual(await step(), [0, 0]);
  assert.match(await page.locator(".mover").first().getAttribute("style"), /64px -20px/);
  assert.deepEqual(await left(), ["Climbs left: 0", "Jumps left: 1"]);
  await step();
  assert.deepEqual([await step(), await heroCell(page)], [[1, 1], [1, 4]]);
  assert.deepEqual(await left(), ["Climbs left: 0", "Jumps left: 0"]);
  assert.deepEqual(await step(), [1, 0]);
});

test("a title stays text", async (t) => {
  const title = "</script><img src=x> & 탈출";
  const page = await show(t, { ...KEYS, title });
  assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
  assert.equal(await page.locator("img").count(), 0);
});

test("it fits a phone", async (t) => {
  const level = { title: "wide".repeat(20), map: `@${".".repeat(48)}>` };
  const page = await show(t, level, { viewport: { width: 320, height: 568 } });
  const overflow = () => [document.body.scrollWidth > 320, document.body.scrollHeight > 568];
  assert.deepEqual(await page.evaluate(overflow), [false, false]);
});

test("the page and the board turn dark together", async (t) => {
  const page = await show(t, KEYS);
  const reds = () =>
    page.evaluate(() => {
      const floor = getComputedStyle(document.querySelector("defs rect")).fill;
      const paper = getComputedStyle(document.body).backgroundColor;
      return [floor, paper].map((colour) => Number(colour.match(/\d+/)[0]));
    });
  assert.ok((await reds()).every((red) => red > 200));
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await reds()).every((red) => red < 50));
});

test("a replay stops the mistaken route at the move that breaks the rules", async (t) => {
  const right = readFileSync(new URL("../programs/marbles.py", import.meta.url), "utf8");
  const [source, input] = [join(folder, "wrong.py"), join(folder, "input.txt")];
  writeFileSync(source, right.replace('board[nbx][nby] == "O"', "$& != board[nrx][nry]"));
  writeFileSync(input, "3 5\n#####\n#BRO#\n#####\n");
  const args = ["judge", "marbles", source, "--input", input, "--lang", "en", "--replay"];
  const page = await open(t, args);
  const mistaken = page.locator(".panel", { hasText: "The route that the mistake leads to" });
  assert.equal(await mistaken.locator(".ending").isVisible(), false);
  await page.keyboard.press("End");
  assert.deepEqual(await page.locator(".ending").allInnerTexts(), [
    "Nothing new can be reached after this.",
    "There is no escape within 10 moves. The red marble can reach only the highlighted cells.",
    "But on move 1 a blue marble drops through the hole at row 2, column 4.",
  ]);
  assert.deepEqual((await page.locator("pre").allTextContents()).slice(1), ["-1", "1"]);
});

test("a replay numbers the cells as the right search reaches them", async (t) => {
  const [source, input] = [join(folder, "four.py"), join(folder, "row.txt")];
  writeFileSync(source, 'input()\nprint(4 if len(input()) == 4 else "KAKTUS")\n');
  writeFileSync(input, "1 4\nS..D\n");
  const page = await open(t, ["judge", "flood", source, "--input", input, "--lang", "en", "--replay"]);
  const numbers = page.locator(".panel", { hasText: "The right search" }).locator("text.shown");
  assert.equal(await numbers.count(), 0);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await numbers.allTextContents(), ["1"]);
});

/** The replay of a Python program that prints `output` for `board`. It crashes on any other, so that stays the one shown. */
function replay(t, problem, board, output) {
  const [source, input] = [join(folder, "fixed.py"), join(folder, "board.txt")];
  writeFileSync(source, `assert open(0).read() == ${JSON.stringify(board)}\nprint(${JSON.stringify(output)})\n`);
  writeFileSync(input, board);
  return open(t, ["judge", problem, source, "--input", input, "--lang", "en", "--replay"]);
}

test("a replay has its problem's hazard and count of moves, on one timeline", async (t) => {
  const page = await replay(t, "monsters", "3 4\nM###\n#A..\n####\n", "NO");
  assert.ok((await page.locator(".pieces li").allInnerTexts()).includes("swarm of monsters"));
  assert.equal(await page.locator("[fill='#55b4ee']").count(), 0);
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  assert.equal(await count(page), "1 / 2");
  assert.equal(await page.locator(".ending:visible").count(), 0);
  await page.keyboard.press("End");
  assert.equal(await page.locator(".ending").nth(1).innerText(), "Escaped in 2 moves.");
});

test("a replay numbers its cases, and marks the one that failed", async (t) => {
  const [source, input] = [join(folder, "stale.py"), join(folder, "cases.txt")];
  writeFileSync(source, "for case in range(int(input())):\n    print(1 + case)\n");
  writeFileSync(input, "2\n1 1\n@\n1 1\n@\n");
  const page = await open(t, ["judge", "building", source, "--input", input, "--lang", "en", "--replay"]);
  assert.match((await page.locator(".panel h2").allInnerTexts()).join(), /^Case 1:.*,Case 2, which failed:/);
  assert.equal(await page.locator(".failed").count(), 1);
});
