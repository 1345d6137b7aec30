// Tests the Play page, the links that hold levels, offline use, and the accessibility of every
// page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import {
  assertAccessible,
  button,
  clickCell,
  dragBetweenCells,
  pressKeys,
  waitForText,
} from "./actions.js";
import { SCREENS, open, site } from "./site.js";

/** A level that takes 6 moves: two to the left for the key, and four to the right. */
const KEY_LEVEL = { map: "a.@A>" };

/** Returns the part of an address, from the `#`, that opens `level`. */
function linkTo(level) {
  const data = deflateSync(JSON.stringify(level)).toString("base64url");
  return `#/link/1/${data}`;
}

/** Returns the number of moves that the player has made, as text. */
function movesMade(page) {
  return page.textContent(".moves");
}

/** Locates the length of a shortest route, which appears when the solver has finished. */
function fewestMoves(page) {
  return page.locator(".fewest", { hasText: /\d/ });
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`following the hints wins the first level, and the win is saved (${screen})`, async (t) => {
    const page = await open(t, "", options);
    await page.getByRole("link", { name: "Start playing" }).click();
    await waitForText(page, "The hero wins on reaching an exit.");

    // A hint highlights the button of the best move.
    const fewest = Number(await fewestMoves(page).textContent());
    for (let move = 0; move < fewest; move++) {
      await button(page, "Hint").click();
      await page.click(".pad .primary");
    }
    await waitForText(page, "the fewest possible");

    await page.getByRole("link", { name: "Next level" }).click();
    await waitForText(page, "Locksmith");

    await page.goto(site.url);
    await waitForText(page, "Go on with level 2");
    assert.equal(await page.textContent(".badge.gold"), `★ ${fewest} moves`);
  });

  test(`clicks and swipes move, and a hopeless game is reported at once (${screen})`, async (t) => {
    const page = await open(t, linkTo({ map: ["~..@..>", "###.###"] }), options);
    await page.locator(".fewest", { hasText: "3" }).waitFor();

    // The first click steps into the dead end. The second waits there, while the water comes.
    await clickCell(page, 1, 3);
    assert.equal(await movesMade(page), "1");
    await clickCell(page, 1, 3);
    await waitForText(page, "The level can no longer be won.");

    // A swipe to the right makes one move to the right.
    await button(page, "Restart").click();
    await dragBetweenCells(page, [1, 1], [1, 3]);
    await button(page, "Hint").click();
    await waitForText(page, "Hint: right. From here it takes 2 moves.");
  });
}

test("the keyboard alone can play, and a game survives a reload and going back", async (t) => {
  const page = await open(t, linkTo(KEY_LEVEL));
  await page.locator(".game").waitFor();
  await pressKeys(page, "ArrowRight");
  await waitForText(page, "needs key a");

  // Move left twice, wait, and undo the wait.
  await pressKeys(page, "a ArrowLeft Space u");
  await page.reload();
  assert.equal(await movesMade(page), "2");

  await page.getByRole("link", { name: "Debug" }).click();
  await page.locator(".debug").waitFor();
  await page.goBack();
  await page.locator(".game").waitFor();

  await pressKeys(page, "d d d d");
  await waitForText(page, "You won in 6 moves");
  await pressKeys(page, "Enter");
  await waitForText(page, "Learn the game");
});

test("a number key chooses a knight's jump", async (t) => {
  const page = await open(t, linkTo({ map: ["@##", "##>"], motion: "knight" }));
  await page.locator(".landing").waitFor();
  await pressKeys(page, "1");
  await waitForText(page, "You won in 1 move");
});

test("each kind of endless level is generated, and is solvable", async (t) => {
  const page = await open(t, "");
  for (const number of ["1", "20"]) {
    for (const kind of ["keys", "water", "blocks", "marbles"]) {
      await page.goto(`${site.url}#/endless/${kind}/${number}`);
      await page.locator(".game h1", { hasText: number }).waitFor();
      await fewestMoves(page).waitFor();
    }
  }
});

test("an attempt is shared as a link, which replays it", async (t) => {
  // The title contains HTML, which must be shown as text.
  const page = await open(t, linkTo({ ...KEY_LEVEL, title: "<img src=x> 탈출" }));
  await page.locator(".game").waitFor();
  await pressKeys(page, "a a d");
  await button(page, "Share my attempt").click();
  const sharedLink = new URL(await page.inputValue(".notice input"));

  const friendsPage = await open(t, sharedLink.hash);
  assert.equal(await friendsPage.textContent("h1"), "<img src=x> 탈출");
  await friendsPage.fill("input[type=range]", "3");
  await waitForText(friendsPage, "The route ends after 3 moves");
  assert.equal(await friendsPage.locator("img").count(), 0);
});

test("a link that version 1 made still opens", async (t) => {
  const page = await open(
    t,
    "#/link/1/eJyrVkrLL8pNLFGyMtRRKsksyUlVslJ6M6Pt9ZodSjpKufklmfl5QJHyxJxsID89PzEHyEutyCwBySYWKFlFKyXqOTjaKcXWclVjMysoPycH2aSSzJwSDJNyMnOBtJUp3EwHPT2gsJoyyFwAZDwzLg",
  );
  await waitForText(page, "A pack of 2 levels");
  assert.deepEqual(await page.locator(".shelf .name").allInnerTexts(), ["1 옆문", "2 Roll"]);
});

test("a link that is damaged, too large or too new gets a message that says so", async (t) => {
  const goodLink = linkTo(KEY_LEVEL);
  const truncatedLink = goodLink.slice(0, -4);
  const corruptedLink = goodLink.slice(0, 14) + "AAAA" + goodLink.slice(18);
  const hugeMap = Array(200).fill(".".repeat(200)).with(0, "@>".padEnd(200, "."));
  const badLinks = [
    { hash: truncatedLink, message: "damaged" },
    { hash: corruptedLink, message: "damaged" },
    { hash: "#/link/1/%zz", message: "damaged" },
    { hash: linkTo({ map: "@>", title: "a".repeat(2e6) }), message: "too much" },
    { hash: linkTo({ map: hugeMap }), message: "200 x 200" },
    { hash: linkTo({ map: "@." }), message: "no exit" },
    { hash: goodLink.replace("/1/", "/2/"), message: "newer" },
    { hash: "#/play/99", message: "no such level" },
    { hash: `${goodLink.replace("link", "watch")}/L-X`, message: "not a move" },
  ];

  const page = await open(t, "");
  for (const { hash, message } of badLinks) {
    await page.goto(site.url + hash);
    await page.getByRole("alert").getByText(message).waitFor();
  }
});

test("the site works offline after one visit", async (t) => {
  const page = await open(t, "", { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);

  // The query makes the browser load the page again, which a new hash alone would not.
  await page.goto(`${site.url}?again#/play/3`);
  await fewestMoves(page).waitFor();

  await page.getByRole("link", { name: "Debug" }).click();
  await page.locator("output", { hasText: /./ }).waitFor();
});

const SCREENS_WITH_LANDSCAPE = {
  ...SCREENS,
  landscape: { ...SCREENS.phone, viewport: { width: 700, height: 340 } },
};

const APPEARANCES = [
  { locale: "en-US", colorScheme: "light" },
  { locale: "ko-KR", colorScheme: "dark" },
];

/** The pages to check, each with an element that appears when the page is complete. */
const PAGES = [
  { hash: "#/play", readySelector: ".shelf" },
  { hash: "#/make", readySelector: ".findings" },
  { hash: "#/debug", readySelector: ".replay" },
  { hash: "#/play/14", readySelector: ".landing" },
];

for (const [screen, options] of Object.entries(SCREENS_WITH_LANDSCAPE)) {
  for (const { locale, colorScheme } of APPEARANCES) {
    test(`every page is accessible (${screen}, ${locale}, ${colorScheme})`, async (t) => {
      const page = await open(t, "", { ...options, locale, colorScheme });
      for (const { hash, readySelector } of PAGES) {
        await page.goto(site.url + hash);
        await page.locator(readySelector).first().waitFor();
        await assertAccessible(page);
      }

      // The last page is a game, whose buttons must be visible without scrolling.
      const pad = await page.locator(".pad").boundingBox();
      assert.ok(pad.y + pad.height <= options.viewport.height, "the controls are in sight");

      const [language] = locale.split("-");
      assert.equal(await page.getAttribute("html", "lang"), language);
    });
  }
}
