// Tests that the level editor never loses the user's work: not to another tab, a deletion, a swipe
// on a phone, or a browser that clears its storage.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  assertAccessible,
  button,
  cellCentre,
  clickCell,
  levelText,
  pressKeys,
  waitForText,
} from "./actions.js";
import { SCREENS, open } from "./site.js";

/** Waits until the editor's text is exactly `expected`. */
function waitForLevelText(page, expected) {
  const hasText = (text) => document.querySelector("textarea")?.value === text;
  return page.waitForFunction(hasText, expected);
}

/** Returns the TOML of a level whose map has these rows. */
function level(...rows) {
  return `map = """\n${rows.join("\n")}\n"""\n`;
}

async function setRowCount(page, rowCount) {
  await page.getByLabel("Rows").first().fill(String(rowCount));
  await pressKeys(page, "Tab");
}

/**
 * Moves a finger from one point of the screen to another. It sends raw touch events, so the browser
 * itself decides whether they scroll the page.
 */
async function swipe(page, [fromX, fromY], [toX, toY]) {
  const session = await page.context().newCDPSession(page);
  function touch(type, touchPoints) {
    return session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  await touch("touchStart", [{ x: fromX, y: fromY }]);
  // The finger rests at the end of its path, so that the page does not keep scrolling afterwards.
  for (const progress of [0.25, 0.5, 0.75, 1, 1, 1]) {
    const x = fromX + (toX - fromX) * progress;
    const y = fromY + (toY - fromY) * progress;
    await touch("touchMove", [{ x, y }]);
    await page.waitForTimeout(50);
  }
  await touch("touchEnd", []);
}

test("Undo takes back only the edit of its own tab", async (t) => {
  const firstTab = await open(t, "#/make");
  await levelText(firstTab).waitFor();
  const secondTab = await firstTab.context().newPage();
  await secondTab.goto(firstTab.url());

  const start = level("@...", "...>");
  async function bothTabsShow(text) {
    await Promise.all([waitForLevelText(firstTab, text), waitForLevelText(secondTab, text)]);
  }
  async function resetLevel() {
    await levelText(firstTab).fill(start);
    await bothTabsShow(start);
  }

  await t.test(
    "a wall is undone after the other tab paints beside it and sets a title",
    async () => {
      await resetLevel();
      await clickCell(firstTab, 0, 1);
      await bothTabsShow(level("@#..", "...>"));

      await clickCell(secondTab, 0, 2);
      await secondTab.getByLabel("Title").fill("Theirs");
      const title = 'title = "Theirs"\n';
      await bothTabsShow(title + level("@##.", "...>"));

      await button(firstTab, "Undo").click();
      await bothTabsShow(title + level("@.#.", "...>"));
      await button(firstTab, "Redo").click();
      await bothTabsShow(title + level("@##.", "...>"));
    },
  );

  await t.test("a typed comment is undone after the other tab paints", async () => {
    await resetLevel();
    await levelText(firstTab).focus();
    await pressKeys(firstTab, "Control+End # m e");
    await bothTabsShow(`${start}#me`);

    await clickCell(secondTab, 1, 0);
    await bothTabsShow(`${level("@...", "#..>")}#me`);

    await button(firstTab, "Undo").click();
    await bothTabsShow(level("@...", "#..>"));
  });

  await t.test("a wall is undone after the other tab adds a row", async () => {
    await resetLevel();
    await clickCell(firstTab, 0, 1);
    await bothTabsShow(level("@#..", "...>"));

    await setRowCount(secondTab, 3);
    await bothTabsShow(level("@#..", "...>", "...."));

    await button(firstTab, "Undo").click();
    await bothTabsShow(level("@...", "...>", "...."));
  });

  await t.test("a new row is not undone after the other tab paints on it", async () => {
    await resetLevel();
    await setRowCount(firstTab, 3);
    await bothTabsShow(level("@...", "...>", "...."));

    await clickCell(secondTab, 2, 0);
    await bothTabsShow(level("@...", "...>", "#..."));

    await button(firstTab, "Undo").click();
    await waitForText(firstTab, "Another tab has since changed the same part");
    assert.equal(await levelText(firstTab).inputValue(), level("@...", "...>", "#..."));
  });
});

test("every deleted level can be restored to its place, even after a reload", async (t) => {
  const page = await open(t, "#/make");
  const listedTitles = () => page.locator("tbody th").allInnerTexts();
  await page.getByLabel("Title").fill("One");
  for (const title of ["Two", "Three"]) {
    await button(page, "New level").click();
    await page.locator("[aria-current]", { hasText: "Untitled level" }).waitFor();
    await page.getByLabel("Title").fill(title);
  }

  // Each click deletes the first level in the list.
  await button(page, "Delete").click();
  await button(page, "Delete").click();
  await page.reload();
  await waitForText(page, "Deleted levels");
  assert.deepEqual(await listedTitles(), ["1. Three"]);
  await assertAccessible(page);

  await button(page, "Restore").click();
  await button(page, "Restore").click();
  assert.deepEqual(await listedTitles(), ["1. One", "2. Two", "3. Three"]);

  // Deleting permanently needs a confirmation. The user first declines, and then confirms.
  await button(page, "Delete").click();
  page.once("dialog", (dialog) => dialog.dismiss());
  await button(page, "Delete these for good").click();
  assert.equal(await page.locator(".deleted li").count(), 1);

  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete these for good").click();
  await page.locator(".deleted").waitFor({ state: "detached" });
});

test("on a phone a tap paints, but a swipe scrolls unless drag-to-paint is on", async (t) => {
  const page = await open(t, "#/make", SCREENS.phone);
  await levelText(page).fill("@...\n....\n...>");
  await page.touchscreen.tap(...(await cellCentre(page, 1, 1)));
  await waitForLevelText(page, "@...\n.#..\n...>");

  // With drag-to-paint on, a swipe paints a column of walls.
  await button(page, "Drag to paint").tap();
  await swipe(page, await cellCentre(page, 0, 2), await cellCentre(page, 2, 2));
  const painted = "@.#.\n.##.\n..#>";
  await waitForLevelText(page, painted);

  // With it off again, a swipe upwards scrolls the page.
  await button(page, "Drag to paint").tap();
  const [x, y] = await cellCentre(page, 2, 0);
  const scrollBefore = await page.evaluate(() => scrollY);
  await swipe(page, [x, y], [x, y - 120]);
  await page.waitForFunction((before) => scrollY > before, scrollBefore);
  assert.equal(await levelText(page).inputValue(), painted);

  // A swipe sideways scrolls a zoomed board.
  const wideMap = ["@", ".", ".", ">"].map((symbol) => symbol.padEnd(40, ".")).join("\n");
  await levelText(page).fill(wideMap);
  await button(page, "Zoom").click();
  await swipe(page, await cellCentre(page, 1, 9), await cellCentre(page, 1, 2));
  await page.waitForFunction(() => document.querySelector(".canvas .view").scrollLeft > 0);
  assert.equal(await levelText(page).inputValue(), wideMap);
});

test("persistent storage is requested once, and only when there is work to keep", async (t) => {
  const page = await open(t, "");
  await page.evaluate(() => {
    window.persistRequests = 0;
    navigator.storage.persist = async () => {
      window.persistRequests += 1;
      return true;
    };
  });
  const requestCount = () => page.evaluate(() => window.persistRequests);

  await page.getByRole("link", { name: "Make", exact: true }).click();
  await levelText(page).waitFor();
  assert.equal(await requestCount(), 0);

  await page.getByLabel("Title").pressSequentially("Mine");
  assert.equal(await requestCount(), 1);
});
