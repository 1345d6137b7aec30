// The user's work and settings, stored as JSON in `localStorage`.
//
// Each item has its own key, `talchul/1/KIND/NAME`, so that two tabs do not overwrite each other's
// work. Reading is reactive: a component that calls `load` or `namesOf` renders again when anything
// is stored, in this tab or in another.
//
// Every later release must still read this data, so do not rename the fields of the types below.
// docs/web.md lists the keys.

import { signal } from "@preact/signals";

import type { Sketch } from "./engine/calls";
import { t } from "./language";
import { notice } from "./notice";

const KEY_PREFIX = "talchul/1/";

/** A level in the user's pack, which is their own list of levels. It may be unfinished. */
export interface Draft {
  /** The text as it was typed, whether or not it is a valid level. */
  text: string;
  /** The map and rules as they were last painted, or last read from the text. */
  sketch: Sketch;
  /** The draft's place in the pack, which is sorted by rising rank. It may be a fraction. */
  rank: number;
  /**
   * The meanings of the user's own symbols, such as `12=# 3=@`. It is present only if the text is a
   * map without settings that was opened with such symbols.
   */
  legend?: string;
  /** The file that the draft was opened from, if any. */
  file?: SourceFile;
  /** Whether the map and the rules are still the same as in that file. */
  isPuzzleAsOpened?: boolean;
}

/** The file that a draft was opened from. */
export interface SourceFile {
  name: string;
  encoding: string;
  /** Whether the file is JSON Lines, and the draft is only one line of it. */
  isLine?: boolean;
}

export interface DeletedDraft extends Draft {
  /** The time of the deletion, in milliseconds since 1970. */
  deletedAt: number;
}

/** The player's record on one level. */
export interface BestScore {
  /** The fewest moves in which the player has won. */
  moves: number;
  /** The fewest moves in which the level can be won, or null if that is not known. */
  fewest: number | null;
}

/** A program on the Debug screen. */
export interface Solution {
  /** The name of the program's file. */
  file: string;
  source: string;
}

/** The kinds of stored item, each with the type of its value. */
interface Stored {
  /** A draft is stored under a random name. */
  draft: Draft;
  /** A deleted draft keeps the name that it had in the pack. */
  deleted: DeletedDraft;
  /** A best score is stored under the level's id. */
  best: BestScore;
  /** A solution is stored under the problem's name and a file extension, as in `flood.py`. */
  solution: Solution;
  /** An input is stored under the problem's name. */
  input: string;
  setting: string;
}

type Kind = keyof Stored;

export interface SaveOptions {
  /**
   * Whether the item is the user's own work, so that the browser is asked to keep it permanently.
   * The default is true for every kind except settings.
   */
  isWork?: boolean;
}

/**
 * The writes that the browser refused, by key, with null for a removal. `load` looks here first, so
 * the data stays available until this tab closes.
 */
const refusedWrites = new Map<string, string | null>();

/** A counter that rises whenever the stored data may have changed. */
const revision = signal(0);

function announceChange(): void {
  revision.value++;
}

/** Makes the calling component or effect run again after the next change. */
function subscribeToChanges(): void {
  // Reading a signal subscribes to it.
  void revision.value;
}

// The browser sends this event when another tab stores something.
addEventListener("storage", announceChange);
// A page that is restored from the browser's history has missed those events.
addEventListener("pageshow", announceChange);

function keyOf(kind: Kind, name: string): string {
  return `${KEY_PREFIX}${kind}/${name}`;
}

/** Returns `localStorage`, unless the user has blocked it. Only `save` reports that to the user. */
function storageIfAllowed(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** Returns a stored item, or undefined if it is missing or damaged. */
export function load<K extends Kind>(kind: K, name: string): Stored[K] | undefined {
  subscribeToChanges();
  const key = keyOf(kind, name);
  try {
    const json = refusedWrites.has(key) ? refusedWrites.get(key) : storageIfAllowed()?.getItem(key);
    return json ? JSON.parse(json) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Lists the names of the stored items of one kind. The list may include a removed or damaged item,
 * for which `load` returns undefined.
 */
export function namesOf(kind: Kind): string[] {
  subscribeToChanges();
  const storedKeys = Object.keys(storageIfAllowed() ?? {});
  const keys = new Set([...storedKeys, ...refusedWrites.keys()]);
  const prefix = keyOf(kind, "");
  return [...keys].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** Stores an item, or removes it if `value` is undefined. Warns the user if the browser refuses. */
export function save<K extends Kind>(
  kind: K,
  name: string,
  value: Stored[K] | undefined,
  { isWork = kind !== "setting" }: SaveOptions = {},
): void {
  if (isWork && value !== undefined) requestPersistence();

  const key = keyOf(kind, name);
  const json = value === undefined ? null : JSON.stringify(value);
  try {
    if (json === null) {
      localStorage.removeItem(key);
    } else {
      localStorage.setItem(key, json);
    }
    refusedWrites.delete(key);
  } catch {
    refusedWrites.set(key, json);
    warnOfRefusedWrite();
  }
  announceChange();
}

function warnOfRefusedWrite(): void {
  notice.value = {
    isError: true,
    text: t(
      "The browser's storage is full or blocked, so this will be lost when the tab closes. Save your work to a file, or delete some levels for good.",
      "브라우저 저장 공간이 가득 찼거나 막혀 있어, 탭을 닫으면 이 내용이 사라집니다. 파일로 저장하거나 레벨을 몇 개 완전히 지우세요.",
    ),
  };
}

let hasRequestedPersistence = false;

/**
 * Asks the browser not to clear the storage by itself, as Safari does after a week without a visit.
 * Firefox asks the user for permission, so call this only when there is work to lose.
 */
function requestPersistence(): void {
  if (hasRequestedPersistence) return;
  hasRequestedPersistence = true;
  // A page that is served without HTTPS has no `navigator.storage`.
  navigator.storage?.persist().catch(() => {});
}
