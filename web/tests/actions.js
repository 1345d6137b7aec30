// The things that a user does on any page of the site, and the checks that apply to any page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import axe from "axe-core";

/** The width and height of a cell, in the units of a board's SVG. */
const CELL_SIZE = 64;

/** Locates the first button whose name contains `name`, within a page or another locator. */
export function button(scope, name) {
  return scope.getByRole("button", { name }).first();
}

export function waitForText(page, text) {
  return page.getByText(text).first().waitFor();
}

/** Presses keys one after another. Spaces separate their names, as in "ArrowLeft Enter". */
export async function pressKeys(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** Scrolls to the board, and returns the centre of one of its cells as `[x, y]` on the screen. */
export async function cellCentre(page, row, col) {
  const board = page.locator(".stage .board");
  await board.scrollIntoViewIfNeeded();

  const inSvg = { x: CELL_SIZE * (col + 0.5), y: CELL_SIZE * (row + 0.5) };
  return board.evaluate((svg, { x, y }) => {
    const onScreen = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    return [onScreen.x, onScreen.y];
  }, inSvg);
}

export async function clickCell(page, row, col) {
  const [x, y] = await cellCentre(page, row, col);
  await page.mouse.click(x, y);
}

/** Drags the mouse from one cell to another. Each cell is given as `[row, col]`. */
export async function dragBetweenCells(page, from, to) {
  await page.mouse.move(...(await cellCentre(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await cellCentre(page, ...to)));
  await page.mouse.up();
}

/** Describes a file for `chooseFiles`. `contents` is a buffer, or a string to encode as UTF-8. */
export function textFile(name, contents) {
  return { name, mimeType: "text/plain", buffer: Buffer.from(contents) };
}

/** Opens files as the page's file dialog would. */
export function chooseFiles(page, ...files) {
  return page.setInputFiles("input[type=file]", files);
}

/** Clicks the button called `buttonName`, and returns the name and bytes of the file it saves. */
export async function downloadWith(page, buttonName) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, buttonName).click(),
  ]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Locates the text area of the level editor. */
export function levelText(page) {
  return page.getByLabel("The level's text");
}

/** Fails if the accessibility checker axe finds a serious problem, or if the page is too wide. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
  const seriousProblems = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  assert.deepEqual(seriousProblems, []);

  const pageWidth = await page.evaluate(() => document.body.scrollWidth);
  assert.ok(pageWidth <= page.viewportSize().width, page.url());
}
