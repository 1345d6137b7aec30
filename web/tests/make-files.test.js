// Tests that the level editor preserves files. A file that is opened and saved again must differ
// only by the user's own changes: comments, spacing, line ends and the encoding all stay.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  button,
  chooseFiles,
  clickCell,
  downloadWith,
  levelText,
  pressKeys,
  textFile,
  waitForText,
} from "./actions.js";
import { runNative } from "./native.js";
import { ROOT, open } from "./site.js";

/**
 * A level with many things that would be lost if the file were written anew: a byte order mark,
 * comments, Windows line ends, its own symbols, and values that JavaScript cannot hold exactly.
 */
const POND = [
  "\ufeff# Leave the exit where it is.",
  "limit = 9 # testers took 7",
  "map = '''",
  "돌돌돌돌돌",
  "돌나  끝",
  "'''",
  "[legend]",
  `"돌" = "#"`,
  `"나" = "@"`,
  `" " = "."`,
  `"끝" = ">"`,
  "[meta]",
  "ratio = 2.0",
  "day = 2023-11-05",
  "account = 90071992547409931",
  "",
].join("\r\n");

/** Opens a file, and waits until the editor shows the file's first level. */
async function openInEditor(page, name, contents) {
  await page.locator(".editor").waitFor();
  const previousUrl = page.url();
  await chooseFiles(page, textFile(name, contents));

  // Each level has its own address, and the list of levels marks the link to the current one.
  await page.waitForURL((url) => url.href !== previousUrl);
  const { hash } = new URL(page.url());
  await page.locator(`[aria-current] a[href="${hash}"]`).waitFor();
}

/** Saves the current level, and returns the file's name and bytes. */
function saveLevel(page) {
  return downloadWith(page, "Save file");
}

async function savedLevelText(page) {
  const { bytes } = await saveLevel(page);
  return bytes.toString();
}

async function savedPackText(page) {
  const { bytes } = await downloadWith(page, "Save the pack");
  return bytes.toString();
}

test("a saved file has its original bytes, except for what was painted, set or typed", async (t) => {
  const page = await open(t, "#/make");
  await openInEditor(page, "pond.toml", POND);
  assert.deepEqual(await saveLevel(page), { name: "pond.toml", bytes: Buffer.from(POND) });

  // A painted wall uses the file's own symbol.
  await clickCell(page, 1, 2);
  const painted = POND.replace("나  끝", "나돌 끝");
  assert.equal(await savedLevelText(page), painted);

  // The limit keeps its place and its comment, even if it is cleared before it is set again.
  for (const limit of ["", "20"]) {
    await page.getByLabel("Move limit").fill(limit);
    await pressKeys(page, "Tab");
  }
  // A typed line gets the file's own line end.
  await levelText(page).focus();
  await pressKeys(page, "Control+End # Enter");
  await page.reload();
  assert.equal(await savedLevelText(page), painted.replace("limit = 9", "limit = 20") + "#\r\n");
});

test("a CSV file is painted with its own tiles, and becomes TOML to hold a setting", async (t) => {
  const page = await open(t, "#/make");
  await page.getByLabel("Your own symbols").fill("-1=. 12=# 3=@ 4=>");
  await openInEditor(page, "room.csv", "3,-1\r\n-1,4\r\n");

  await clickCell(page, 0, 1);
  const painted = Buffer.from("3,12\r\n-1,4\r\n");
  assert.deepEqual(await saveLevel(page), { name: "room.csv", bytes: painted });

  await page.getByLabel("Motion").first().selectOption("king");
  const { name, bytes } = await saveLevel(page);
  assert.equal(name, "room.toml");
  assert.equal(JSON.parse(runNative(["solve", "--json"], bytes)).moves, 1);
});

test("the English and the Korean screen each edit their own title and tip", async (t) => {
  const original = readFileSync(join(ROOT, "levels/01-first-key.toml"), "utf8");
  const page = await open(t, "#/make");
  await openInEditor(page, "first.toml", original);

  await page.getByLabel("Title").fill("A key");
  await page.getByLabel("A tip for the player").fill("Go down.");
  const afterEnglishEdits = original
    .replace("First key", "A key")
    .replace(/^tip = .*/m, 'tip = "Go down."');
  assert.equal(await levelText(page).inputValue(), afterEnglishEdits);

  await button(page, "한국어").click();
  const koreanTitle = page.getByLabel("제목");
  assert.equal(await koreanTitle.inputValue(), "첫 열쇠");
  await koreanTitle.fill("");
  await koreanTitle.pressSequentially("열쇠");
  await page.getByLabel("플레이어에게 줄 도움말").fill("아래로");
  const afterKoreanEdits = afterEnglishEdits
    .replace("첫 열쇠", "열쇠")
    .replace(/^tip_ko = .*/m, 'tip_ko = "아래로"');
  assert.equal(await page.getByLabel("레벨 텍스트").inputValue(), afterKoreanEdits);
  await page.getByRole("link", { name: "2. 열쇠" }).waitFor();
});

test("a pack keeps every field, and every line that was not edited", async (t) => {
  // These lines have unusual spacing and values. The third and the fourth are not valid levels.
  const lines = [
    '{"map": ["@.>"], "limit": null, "route": "R R", "meta": {"z": 1.0, "a": null}}\r\n',
    '{ "meta":{"id":12345678901234567890123},"map":"@\\u002e>" , "route":["R"] }\r\n\r\n',
    '{"map": "@>", "unknown": true}\r\n',
    "cut sh\r\n",
    '{"map": "@..>"}',
  ];
  const page = await open(t, "#/make");
  await openInEditor(page, "tries.jsonl", lines.join(""));
  await waitForText(page, "unknown field `unknown`");
  await button(page, "Close").click();

  // Deleting the level that the editor started with leaves only the file's levels in the pack.
  await button(page, "Delete").click();
  assert.equal(await savedPackText(page), lines.join(""));

  await page.getByLabel("Title").fill("이름");
  const firstLineWithTitle = lines[0].replace("}}", '}, "title": "이름"}');
  assert.equal(await savedPackText(page), lines.with(0, firstLineWithTitle).join(""));
});

test("the generator's findings are dropped once the puzzle is changed", async (t) => {
  const generated = runNative(["generate", "--seed", "7", "--rows", "5", "--cols", "6"]);
  const page = await open(t, "#/make");
  await openInEditor(page, "made.toml", generated);
  assert.equal(await savedLevelText(page), generated);
  assert.match(generated, /shortest_routes/);

  // Painting a key drops the findings, and undoing that brings them back.
  await page.focus(".canvas");
  await pressKeys(page, "z");
  assert.doesNotMatch(await savedLevelText(page), /moves|route|id =/);
  await button(page, "Undo").click();
  assert.equal(await savedLevelText(page), generated);

  // Typing another rule drops them too.
  await levelText(page).fill(generated.replace('"walk"', '"king"'));
  assert.doesNotMatch(await savedLevelText(page), /moves|route|id =/);
  assert.doesNotMatch(await savedPackText(page), /moves|route/);
});

test("Korean files in CP949 and UTF-16 open, and are saved in the same encoding", async (t) => {
  const levelWithTitle = (title) => `title = "${title}"\r\nmap = "@.>"\r\n`;
  const utf16LittleEndian = Buffer.from(`\ufeff${levelWithTitle("첫 열쇠")}`, "utf16le");
  const utf16BigEndian = Buffer.from(utf16LittleEndian).swap16();
  // Node cannot encode CP949, so the bytes of the same title are written out.
  const cp949 = Buffer.from(levelWithTitle("\xc3\xb9 \xbf\xad\xbc\xe8"), "latin1");

  const page = await open(t, "#/make");
  for (const bytes of [utf16LittleEndian, utf16BigEndian, cp949]) {
    await openInEditor(page, "key.toml", bytes);
    assert.equal(await page.getByLabel("Title").inputValue(), "첫 열쇠");
    assert.equal(await page.locator(".notice").count(), 0);
    assert.deepEqual((await saveLevel(page)).bytes, bytes);
  }

  // CP949 has no code for this emoji, so the file is saved as UTF-8.
  await page.getByLabel("Title").fill("열쇠 🗝");
  assert.equal(await savedLevelText(page), levelWithTitle("열쇠 🗝"));
});

test("an unfinished draft that version 1 stored can be painted, and keeps its meta", async (t) => {
  const draft = {
    text: [
      "format = 1",
      'motion = "walk"',
      'goal = "exit"',
      'map = """',
      "@..",
      '"""',
      "",
      "[meta]",
      "set = 2",
      'tip = "Go"',
      "",
    ].join("\n"),
    sketch: {
      title: "",
      motion: "walk",
      goal: "exit",
      limit: 0,
      climbs: 0,
      jumps: 0,
      map: ["@.."],
      blocks: [],
      meta: { set: 2, tip: "Go" },
    },
    rank: 1,
  };
  const page = await open(t, "");
  const storeDraft = (json) => localStorage.setItem("talchul/1/draft/old", json);
  await page.evaluate(storeDraft, JSON.stringify(draft));

  await page.getByRole("link", { name: "Make", exact: true }).click();
  assert.equal(await page.getByLabel("A tip for the player").inputValue(), "Go");

  await page.focus(".canvas");
  await pressKeys(page, "ArrowRight ArrowRight >");
  assert.equal(await savedLevelText(page), draft.text.replace("@..", "@.>"));
});
