import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { SCREENS, assertAccessible, button, cell, open, press, sees, site } from "./site.js";

const link = (...levels) =>
  `#/link/1/${deflateSync(levels.map((it) => JSON.stringify(it)).join("\n")).toString("base64url")}`;
const moves = (page) => page.textContent(".moves");
const KEY = { map: "a.@A>" };

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`the first level is won by its hints, and that is kept (${screen})`, async (t) => {
    const page = await open(t, "", options);
    await page.getByRole("link", { name: "Start playing" }).click();
    await sees(page, "The hero wins on reaching an exit.");
    const fewest = Number(await page.locator(".fewest", { hasText: /\d/ }).textContent());
    for (let move = 0; move < fewest; move++) {
      await button(page, "Hint").click();
      await page.click(".pad .primary");
    }
    await sees(page, "the fewest possible");
    await page.getByRole("link", { name: "Next level" }).click();
    await sees(page, "Locksmith");
    await page.goto(site.url);
    await sees(page, "Go on with level 2");
    assert.equal(await page.textContent(".badge.gold"), `★ ${fewest} moves`);
  });

  test(`clicks and swipes move, and doom is told at once (${screen})`, async (t) => {
    const page = await open(t, link({ map: ["~..@..>", "###.###"] }), options);
    await page.locator(".fewest", { hasText: "3" }).waitFor();
    await page.mouse.click(...(await cell(page, 1, 3)));
    assert.equal(await moves(page), "1");
    await page.mouse.click(...(await cell(page, 1, 3)));
    await sees(page, "The level can no longer be won.");
    await button(page, "Restart").click();
    await page.mouse.move(...(await cell(page, 1, 1)));
    await page.mouse.down();
    await page.mouse.move(...(await cell(page, 1, 3)));
    await page.mouse.up();
    await button(page, "Hint").click();
    await sees(page, "Hint: right. From here it takes 2 moves.");
  });
}

test("the keyboard alone plays, and a reload, back and forward keep one's place", async (t) => {
  const page = await open(t, link(KEY));
  await page.locator(".game").waitFor();
  await press(page, "ArrowRight");
  await sees(page, "needs key a");
  await press(page, "a ArrowLeft Space u");
  await page.reload();
  assert.equal(await moves(page), "2");
  await page.getByRole("link", { name: "Debug" }).click();
  await page.locator(".debug").waitFor();
  await page.goBack();
  await page.locator(".game").waitFor();
  await press(page, "d d d d");
  await sees(page, "You won in 6 moves");
  await press(page, "Enter");
  await sees(page, "Learn the game");
});

test("a knight jumps by number", async (t) => {
  const page = await open(t, link({ map: ["@##", "##>"], motion: "knight" }));
  await page.locator(".landing").waitFor();
  await press(page, "1");
  await sees(page, "You won in 1 move");
});

test("each kind of endless level can be made and won", async (t) => {
  const page = await open(t, "");
  for (const kind of [
    "keys/1",
    "water/1",
    "blocks/1",
    "marbles/1",
    "keys/20",
    "water/20",
    "blocks/20",
    "marbles/20",
  ]) {
    await page.goto(`${site.url}#/endless/${kind}`);
    await page.locator(".game h1", { hasText: kind.split("/")[1] }).waitFor();
    await page.locator(".fewest", { hasText: /\d/ }).waitFor();
  }
});

test("an attempt goes by link, and is replayed", async (t) => {
  const page = await open(t, link({ ...KEY, title: "<img src=x> 탈출" }));
  await page.locator(".game").waitFor();
  await press(page, "a a d");
  await button(page, "Share my attempt").click();
  const friend = await open(t, new URL(await page.inputValue(".notice input")).hash);
  assert.equal(await friend.textContent("h1"), "<img src=x> 탈출");
  await friend.fill("input[type=range]", "3");
  await sees(friend, "The route ends after 3 moves");
  assert.equal(await friend.locator("img").count(), 0);
});

test("a link of version 1 opens for good", async (t) => {
  const page = await open(
    t,
    "#/link/1/eJyrVkrLL8pNLFGyMtRRKsksyUlVslJ6M6Pt9ZodSjpKufklmfl5QJHyxJxsID89PzEHyEutyCwBySYWKFlFKyXqOTjaKcXWclVjMysoPycH2aSSzJwSDJNyMnOBtJUp3EwHPT2gsJoyyFwAZDwzLg",
  );
  await sees(page, "A pack of 2 levels");
  assert.deepEqual(await page.locator(".shelf .name").allInnerTexts(), ["1 옆문", "2 Roll"]);
});

test("a link that is damaged, too large or too new says so", async (t) => {
  const page = await open(t, "");
  const good = link(KEY);
  for (const [hash, words] of [
    [good.slice(0, -4), "damaged"],
    [good.slice(0, 14) + "AAAA" + good.slice(18), "damaged"],
    ["#/link/1/%zz", "damaged"],
    [link({ map: "@>", title: "a".repeat(2e6) }), "too much"],
    [link({ map: Array(200).fill(".".repeat(200)).with(0, "@>".padEnd(200, ".")) }), "200 x 200"],
    [link({ map: "@." }), "no exit"],
    [good.replace("/1/", "/2/"), "newer"],
    ["#/play/99", "no such level"],
    [`${good.replace("link", "watch")}/L-X`, "not a move"],
  ]) {
    await page.goto(site.url + hash);
    await page.getByRole("alert").getByText(words).waitFor();
  }
});

test("it works offline once visited", async (t) => {
  const page = await open(t, "", { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);
  await page.goto(`${site.url}?again#/play/3`);
  await page.locator(".fewest", { hasText: /\d/ }).waitFor();
  await page.getByRole("link", { name: "Debug" }).click();
  await page.locator("output", { hasText: /./ }).waitFor();
});

const LANDSCAPE = { ...SCREENS.phone, viewport: { width: 700, height: 340 } };
for (const [screen, options] of Object.entries({ ...SCREENS, landscape: LANDSCAPE })) {
  for (const [locale, colorScheme] of [
    ["en-US", "light"],
    ["ko-KR", "dark"],
  ]) {
    test(`every screen is accessible (${screen}, ${locale}, ${colorScheme})`, async (t) => {
      const page = await open(t, "", { ...options, locale, colorScheme });
      for (const [hash, ready] of [
        ["#/play", ".shelf"],
        ["#/make", ".findings"],
        ["#/debug", ".replay"],
        ["#/play/14", ".landing"],
      ]) {
        await page.goto(site.url + hash);
        await page.locator(ready).first().waitFor();
        await assertAccessible(page);
      }
      const pad = await page.locator(".pad").boundingBox();
      assert.ok(pad.y + pad.height <= options.viewport.height, "the controls are in sight");
      assert.equal(await page.getAttribute("html", "lang"), locale.slice(0, 2));
    });
  }
}
