// Keeps the earlier versions of the user's solutions and inputs, so that opening a file never
// destroys them. In this file, "work" means a solution or an input. A version is kept until the
// user deletes it.
//
// An earlier version is stored beside the current one. Its name is the current one's name plus the
// time at which it was replaced, as in `flood.py/1767139200000`. Sorting the names therefore sorts
// the versions by age.

import { t } from "../language";
import { notice } from "../notice";
import { type Solution, load, namesOf, save } from "../storage";

/** The type of each kind of work that has versions. */
interface WorkByKind {
  solution: Solution;
  input: string;
}

export type WorkKind = keyof WorkByKind;
type Work = WorkByKind[WorkKind];

/** Returns a solution's source code or an input's text. Missing work counts as empty. */
export function textOf(work: Work | undefined): string {
  if (typeof work === "object") return work.source;
  return work ?? "";
}

/** Returns the names of the earlier versions of `name`, newest first. */
export function listVersions(kind: WorkKind, name: string): string[] {
  const isVersion = (candidate: string): boolean =>
    candidate.startsWith(`${name}/`) && load(kind, candidate) !== undefined;
  return namesOf(kind).filter(isVersion).sort().reverse();
}

/** Stores `work` under `name`, and shows `message` with a button that undoes the replacement. */
export function replaceWork<K extends WorkKind>(
  kind: K,
  name: string,
  work: WorkByKind[K],
  message: string,
): void {
  const noticeBefore = notice.value;
  const versionName = saveKeepingCurrent(kind, name, work);

  // If saving has warned that the storage is full, that warning must stay on the screen.
  if (notice.value !== noticeBefore) return;

  if (versionName === undefined) {
    notice.value = { text: message };
  } else {
    showWithUndo(message, () => restoreVersion(kind, name, versionName));
  }
}

/** Makes an earlier version the current one. The current one becomes an earlier version. */
export function restoreVersion(kind: WorkKind, name: string, versionName: string): void {
  const work = load(kind, versionName);
  if (work === undefined) return;
  save(kind, versionName, undefined);
  saveKeepingCurrent(kind, name, work);
}

/** Deletes an earlier version, and offers to undo that. */
export function deleteVersion(kind: WorkKind, versionName: string): void {
  const work = load(kind, versionName);
  save(kind, versionName, undefined);
  showWithUndo(t("Deleted.", "지웠습니다."), () => save(kind, versionName, work));
}

function showWithUndo(message: string, undo: () => void): void {
  notice.value = { text: message, action: [t("Undo", "되돌리기"), undo] };
}

/**
 * Stores `work` under `name`, and keeps what was there as an earlier version. Returns the name of
 * that version, or undefined if the old text was blank or the same as the new text.
 */
function saveKeepingCurrent(kind: WorkKind, name: string, work: Work): string | undefined {
  const current = load(kind, name);
  const currentText = textOf(current);
  if (currentText.trim() === "" || currentText === textOf(work)) {
    save(kind, name, work);
    return undefined;
  }

  // The old work is moved first. If the storage is nearly full, the remaining space must go to the
  // old work, because the user may have no other copy of it.
  const versionName = chooseVersionName(kind, name, currentText);
  save(kind, name, undefined);
  save(kind, versionName, current);
  save(kind, name, work);
  return versionName;
}

/** Returns the name of the version that already has this text, or else a new name. */
function chooseVersionName(kind: WorkKind, name: string, text: string): string {
  const versionNames = listVersions(kind, name);
  const duplicate = versionNames.find((versionName) => textOf(load(kind, versionName)) === text);
  if (duplicate) return duplicate;

  // Several files may be opened within one millisecond, and each needs a time of its own.
  const newestTime = versionNames.length > 0 ? timeOf(versionNames[0]) : 0;
  return `${name}/${Math.max(Date.now(), newestTime + 1)}`;
}

/** Returns the time at the end of a version's name. */
function timeOf(versionName: string): number {
  return Number(versionName.split("/").at(-1));
}
