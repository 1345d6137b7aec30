// Tests the page that `talchul show` writes, which plays a level's shortest route frame by frame.

import assert from "node:assert/strict";
import { test } from "node:test";

import { moveCounter, openWrittenPage } from "./browser.js";

/** A level that takes 6 moves: two to the left for the key, and four to the right. */
const KEY_LEVEL = { map: "a.@A>" };

/** Page options that turn on animations, which are off in the other tests. */
const ANIMATED = { reducedMotion: "no-preference" };

/** Opens the page that `talchul show` writes for `level`. */
function show(t, level, pageOptions) {
  return openWrittenPage(t, ["show", "-o"], { stdin: JSON.stringify(level), pageOptions });
}

/** Returns the cell in which the first hero is drawn, as `[row, col]`, by measuring the screen. */
function heroCell(page) {
  return page.evaluate(() => {
    const topLeftCell = document.querySelector(".board > use").getBoundingClientRect();
    const hero = document.querySelector(".mover").getBoundingClientRect();
    const centreX = hero.x + hero.width / 2 - topLeftCell.x;
    const centreY = hero.y + hero.height / 2 - topLeftCell.y;
    const cellSize = topLeftCell.width;
    return [Math.floor(centreY / cellSize), Math.floor(centreX / cellSize)];
  });
}

/** Returns the position and size of the first element that matches `selector`. */
function boxOf(page, selector) {
  return page.locator(selector).first().boundingBox();
}

function moveSliderTo(page, move) {
  return page.fill("input", String(move));
}

test("buttons and keys step through the frames", async (t) => {
  const page = await show(t, KEY_LEVEL);
  assert.equal(await moveCounter(page), "0 / 6");
  assert.deepEqual(await heroCell(page), [0, 2]);

  await page.click(".forward");
  assert.equal(await moveCounter(page), "1 / 6");
  assert.deepEqual(await heroCell(page), [0, 1]);
  assert.equal(await page.isVisible(".keys svg"), false);

  // The second move picks up the key.
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.textContent(".move"), "← left");
  assert.deepEqual(await heroCell(page), [0, 0]);
  assert.equal(await page.isVisible(".keys svg"), true);

  // Three steps back from the second move stop at the start.
  await page.click(".back");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await moveCounter(page), "0 / 6");
  assert.deepEqual(await heroCell(page), [0, 2]);
});

test("the slider goes to any frame, and going back restores the picture exactly", async (t) => {
  const page = await show(t, { map: ["~.@a.A>", "*######"] });
  const screenshot = () => page.locator(".board").screenshot();
  const firstFrame = await screenshot();

  await moveSliderTo(page, 2);
  assert.equal(await moveCounter(page), "2 / 4");
  assert.deepEqual(await heroCell(page), [0, 4]);
  assert.equal(firstFrame.equals(await screenshot()), false);

  await moveSliderTo(page, 0);
  assert.equal(firstFrame.equals(await screenshot()), true);
});

test("only the last frame says how the game ends", async (t) => {
  const page = await show(t, KEY_LEVEL);
  await page.keyboard.press("End");
  assert.equal(await page.innerText(".ending"), "Escaped in 6 moves.");
  assert.equal(await page.inputValue("input"), "6");
  assert.deepEqual(await heroCell(page), [0, 4]);

  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.isVisible(".ending"), false);
});

test("the route plays, can be paused, and stops at its end", async (t) => {
  const page = await show(t, { map: `@${".".repeat(19)}>` }, ANIMATED);
  // From here on, time passes only when the test says so.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);

  await page.keyboard.press(" ");
  await page.clock.runFor(500);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.clock.runFor(5000);
  assert.equal(await moveCounter(page), "4 / 20");

  await page.getByRole("button", { name: "Play" }).click();
  await page.clock.runFor(5000);
  assert.equal(await moveCounter(page), "20 / 20");
  assert.equal(await page.getByRole("button", { name: "Play" }).count(), 1);
});

test("a level with no escape and no moves says so, and has no usable controls", async (t) => {
  const page = await show(t, { map: "@#>" });
  assert.match(await page.innerText(".ending"), /^There is no escape/);
  assert.equal(await page.locator(".controls :enabled:visible").count(), 0);
});

test("a level with no escape says so from its first frame", async (t) => {
  const page = await show(t, { map: "~.@..#>" });
  assert.equal(await moveCounter(page), "0 / 2");
  assert.equal(await page.isVisible(".ending"), true);
});

test("the page states the goal and the tip, and names the pieces and the board", async (t) => {
  const page = await show(t, { map: "~.@a", goal: "keys", meta: { tip: "Go <right>." } });
  assert.equal(await page.innerText(".goal"), "The hero wins once it has visited the key.");
  assert.equal(await page.innerText(".tip"), "Go <right>.");
  assert.deepEqual(await page.locator(".pieces li").allInnerTexts(), ["hero", "key", "water"]);

  const board = page.getByRole("img", { name: "A board of 1 by 4: hero, key, water" });
  assert.ok(await board.isVisible());
});

test("Space plays the route, even while a button has the focus", async (t) => {
  const page = await show(t, KEY_LEVEL);
  await page.click(".forward");
  await page.keyboard.press(" ");
  await page.getByText("6 / 6").waitFor();
});

const PHONE_VIEWPORTS = [
  { width: 360, height: 640 },
  { width: 640, height: 320 },
];

for (const viewport of PHONE_VIEWPORTS) {
  test(`a large board follows the hero on a phone ${viewport.width} pixels wide`, async (t) => {
    const map = Array(50).fill(".".repeat(50));
    map[0] = "@".padEnd(50, ".");
    map[49] = ">.".padStart(50, ".");
    const page = await show(t, { map }, { viewport });
    await moveSliderTo(page, 90);

    // The cells are large enough to see, and the controls are still on the screen.
    const cell = await boxOf(page, ".board > use");
    const controls = await boxOf(page, ".controls");
    assert.ok(cell.width >= 24);
    assert.ok(controls.y + controls.height <= viewport.height);

    // The visible part of the board contains the hero.
    const hero = await boxOf(page, ".mover");
    const view = await boxOf(page, ".view");
    const boxes = JSON.stringify({ hero, view });
    assert.ok(hero.x > view.x && hero.x < view.x + view.width, boxes);
    assert.ok(hero.y > view.y && hero.y < view.y + view.height, boxes);

    // Zooming out shows the board's whole width.
    await page.click(".zoom");
    const board = await page.locator(".board").boundingBox();
    assert.ok(board.width <= viewport.width);
  });
}

test("a climb lifts the hero, a jump is drawn as a hop, and both are counted down", async (t) => {
  const page = await show(t, { map: ["@#.###", "####.>"], climbs: 1, jumps: 1 }, ANIMATED);
  const remaining = () => page.locator("span.latest").allInnerTexts();

  // The page calls `animate` only for a hop, so counting the calls counts the hops.
  await page.evaluate(() => {
    window.hops = 0;
    Element.prototype.animate = () => window.hops++;
  });

  /** Shows the next move. Returns the number of hops so far, and of arcs that mark a jump. */
  async function stepForward() {
    await page.keyboard.press("ArrowRight");
    await page.evaluate(() =>
      Promise.all(document.getAnimations().map((animation) => animation.finished)),
    );
    return {
      hops: await page.evaluate(() => window.hops),
      arcs: await page.locator("[data-bow]:visible").count(),
    };
  }

  assert.deepEqual(await remaining(), ["Climbs left: 1", "Jumps left: 1"]);

  // The hero climbs onto the wall, where it is drawn 20 pixels higher, and then steps down.
  assert.deepEqual(await stepForward(), { hops: 0, arcs: 0 });
  assert.match(await page.locator(".mover").first().getAttribute("style"), /64px -20px/);
  assert.deepEqual(await remaining(), ["Climbs left: 0", "Jumps left: 1"]);
  await stepForward();

  // The hero jumps. The arc disappears with the next move.
  assert.deepEqual(await stepForward(), { hops: 1, arcs: 1 });
  assert.deepEqual(await heroCell(page), [1, 4]);
  assert.deepEqual(await remaining(), ["Climbs left: 0", "Jumps left: 0"]);
  assert.deepEqual(await stepForward(), { hops: 1, arcs: 0 });
});

test("HTML in a title is shown as text", async (t) => {
  const title = "</script><img src=x> & 탈출";
  const page = await show(t, { ...KEY_LEVEL, title });
  assert.equal(await page.title(), title);
  assert.equal(await page.textContent("h1"), title);
  assert.equal(await page.locator("img").count(), 0);
});

test("a long title and a wide board fit on a small phone", async (t) => {
  const level = { title: "wide".repeat(20), map: `@${".".repeat(48)}>` };
  const viewport = { width: 320, height: 568 };
  const page = await show(t, level, { viewport });

  assert.ok((await page.evaluate(() => document.body.scrollWidth)) <= viewport.width);
  assert.ok((await page.evaluate(() => document.body.scrollHeight)) <= viewport.height);
});

test("the page and the board turn dark together", async (t) => {
  const page = await show(t, KEY_LEVEL);

  /** Returns the brightness of the floor and of the page, measured by the red in their colours. */
  function brightnesses() {
    return page.evaluate(() => {
      const floor = getComputedStyle(document.querySelector("defs rect")).fill;
      const background = getComputedStyle(document.body).backgroundColor;
      // Each colour has the form "rgb(red, green, blue)".
      return [floor, background].map((colour) => Number(colour.match(/\d+/)[0]));
    });
  }

  assert.ok((await brightnesses()).every((brightness) => brightness > 200));
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await brightnesses()).every((brightness) => brightness < 50));
});
