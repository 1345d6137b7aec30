// The user's pack: the ordered list of the levels that they are making, which are called drafts.
//
// A draft's text is the source of truth, and need not be a valid level yet. Each draft is stored
// under its own key, with a rank that gives its place in the pack. So adding, moving or deleting a
// draft rewrites no other draft, and cannot overwrite the work of another tab.

import { callEngine } from "../engine";
import type { Examined, Sketch } from "../engine/calls";
import { isKorean, t } from "../language";
import { notice } from "../notice";
import { type DeletedDraft, type Draft, type SaveOptions, load, namesOf, save } from "../storage";
import { captionOf } from "./sketch";

const MAX_DRAFTS = 500;

/** The text of a new level. */
export const STARTER_TEXT = `format = 1
motion = "walk"
goal = "exit"
map = """
###########
#@...#....#
#....#....#
#.........#
#....#....#
#....#...>#
###########
"""
`;

export interface NamedDraft extends Draft {
  /** The random name under which the draft is stored, and which its address contains. */
  name: string;
}

export interface PlayableDraft extends NamedDraft {
  /** The level as a line of JSON. */
  level: string;
}

/**
 * The data for a new draft. If the sketch (the map and the rules as plain data) is missing, it is
 * read from the text.
 */
export interface DraftContent extends Omit<Draft, "rank" | "sketch"> {
  sketch?: Sketch;
}

/** Returns the drafts in the order of the pack. */
export function loadDrafts(): NamedDraft[] {
  const drafts: NamedDraft[] = [];
  for (const name of namesOf("draft")) {
    const draft = load("draft", name);
    if (draft) drafts.push({ ...draft, name });
  }
  return drafts.sort((a, b) => a.rank - b.rank);
}

/** Returns the drafts that are valid levels. */
export function playableDrafts(): PlayableDraft[] {
  const playable: PlayableDraft[] = [];
  for (const draft of loadDrafts()) {
    const { level } = examine(draft);
    if (level) playable.push({ ...draft, level });
  }
  return playable;
}

/** Returns the deleted drafts, starting with the one that was deleted last. */
export function loadDeletedDrafts(): (DeletedDraft & NamedDraft)[] {
  const drafts: (DeletedDraft & NamedDraft)[] = [];
  for (const name of namesOf("deleted")) {
    const draft = load("deleted", name);
    if (draft) drafts.push({ ...draft, name });
  }
  return drafts.sort((a, b) => b.deletedAt - a.deletedAt);
}

/** Asks the engine to read a draft's text. The result has the level, the sketch and any error. */
export function examine(draft: DraftContent): Examined {
  const { text, legend } = draft;
  return callEngine("examine", { draft: { text, legend }, name: fileStem(draft) });
}

/**
 * Returns the name of the draft's file without its extension, which serves as a title for a level
 * that has none. It is empty unless the draft was opened from a file that held only this level.
 */
export function fileStem({ file }: DraftContent): string {
  if (!file || file.isLine) return "";
  return file.name.replace(/\.\w+$/, "");
}

/** Returns the title under which a draft is listed. */
export function titleOf(draft: Draft): string {
  const koreanTitle = captionOf(draft.sketch, "title_ko");
  if (isKorean.value && koreanTitle) return koreanTitle;
  return draft.sketch.title || fallbackTitleOf(draft);
}

/** Returns the title to show for a draft whose text gives none. */
export function fallbackTitleOf(draft: Draft): string {
  return fileStem(draft) || t("Untitled level", "제목 없는 레벨");
}

/** Throws an error for the user if the pack has no room for `count` more drafts. */
export function ensureRoomFor(count: number): void {
  if (loadDrafts().length + count <= MAX_DRAFTS) return;
  throw new Error(
    t(
      `A pack here holds up to ${MAX_DRAFTS} levels.`,
      `여기서는 레벨을 ${MAX_DRAFTS}개까지 모을 수 있습니다.`,
    ),
  );
}

/** Adds drafts at the end of the pack, and returns the name of the first. */
export function addDrafts(contents: DraftContent[], options?: SaveOptions): string {
  ensureRoomFor(contents.length);

  const names: string[] = [];
  let rank = loadDrafts().at(-1)?.rank ?? 0;
  for (const content of contents) {
    rank += 1;
    const name = randomName();
    const { text, legend, file, isPuzzleAsOpened } = content;
    const sketch = content.sketch ?? initialSketch(text, legend);
    save("draft", name, { text, sketch, rank, legend, file, isPuzzleAsOpened }, options);
    names.push(name);
  }
  return names[0];
}

/** Returns 64 random bits in letters and digits, so that two tabs do not choose the same name. */
function randomName(): string {
  const [bits] = crypto.getRandomValues(new BigUint64Array(1));
  return bits.toString(36);
}

/** Returns a text's sketch. A text without a readable map gets the sketch of a new level. */
function initialSketch(text: string, legend: string | undefined): Sketch {
  return examine({ text, legend }).sketch ?? examine({ text: STARTER_TEXT }).sketch!;
}

/** Adds a draft with exactly this text, and returns its name. */
export function addDraft(text: string, options?: SaveOptions): string {
  return addDrafts([{ text }], options);
}

/**
 * Adds a level that the app has supplied, or the levels of a link, and returns the first draft's
 * name. JSON is converted to TOML, which is easier to edit.
 */
export function addLevelsAsDrafts(text: string): string {
  // `split` returns null unless the text is JSON Lines. The text is then a single level.
  const levels = callEngine("split", { draft: { text } }) ?? [text];
  return addDrafts(levels.map((level) => ({ text: callEngine("editable", { text: level }) })));
}

/** Moves a draft from the pack to the deleted drafts, and offers to undo that. */
export function deleteDraft(name: string): void {
  const draft = load("draft", name);
  if (!draft) return;

  // Remove the draft before storing its copy, so that this works when the storage is nearly full.
  save("draft", name, undefined);
  // If the next `save` fails, its warning replaces this notice.
  notice.value = {
    text: t("The level is deleted.", "레벨을 지웠습니다."),
    action: [t("Undo", "되돌리기"), () => restoreDraft(name)],
  };
  save("deleted", name, { ...draft, deletedAt: Date.now() });
}

/** Puts a deleted draft back in its old place in the pack. */
export function restoreDraft(name: string): void {
  const draft: (Draft & Partial<DeletedDraft>) | undefined = load("deleted", name);
  if (!draft) return;
  ensureRoomFor(1);

  delete draft.deletedAt;
  save("deleted", name, undefined);
  save("draft", name, draft);
}

/** Moves `drafts[index]` one place up, by giving it a rank between those of the two drafts above. */
export function moveDraftUp(drafts: NamedDraft[], index: number): void {
  const { name } = drafts[index];
  const draft = load("draft", name);
  if (!draft) return;

  const rankAbove = drafts[index - 1].rank;
  const becomesFirst = index === 1;
  const rank = becomesFirst ? rankAbove - 1 : (rankAbove + drafts[index - 2].rank) / 2;
  save("draft", name, { ...draft, rank });
}
