// Finds, applies and merges changes to a draft's text, leaving the rest of the text as it is.
//
// The difference between two texts is always described as one replaced range: whatever lies between
// their common prefix and their common suffix. One range is enough for typing, which changes one
// place at a time.

/** The number of characters on each side of a change that are used to find its place again. */
const CONTEXT_LENGTH = 12;

/** The replacement of the characters from `start` up to, but not including, `end`. */
export interface TextChange {
  start: number;
  end: number;
  inserted: string;
}

/** Returns the shortest single replacement that turns `before` into `after`. */
export function findChange(before: string, after: string): TextChange {
  const shorterLength = Math.min(before.length, after.length);

  let prefix = 0;
  while (prefix < shorterLength && before[prefix] === after[prefix]) prefix++;

  let suffix = 0;
  while (prefix + suffix < shorterLength && before.at(-1 - suffix) === after.at(-1 - suffix)) {
    suffix++;
  }

  return {
    start: prefix,
    end: before.length - suffix,
    inserted: after.slice(prefix, after.length - suffix),
  };
}

/** Applies a change, after adding `shift` to its start and its end. */
function applyChange(text: string, { start, end, inserted }: TextChange, shift = 0): string {
  return text.slice(0, start + shift) + inserted + text.slice(end + shift);
}

/** Returns the first line break of a text, which is CR LF, CR or LF. The default is LF. */
export function lineBreakOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

/** Returns a text as a `<textarea>` holds it, which is with LF for every line break. */
export function asInTextArea(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Applies a change that was made to `asInTextArea(text)`, and keeps the text's own line breaks. */
export function applyTypedChange(text: string, typed: TextChange): string {
  return applyChange(text, {
    start: offsetInText(text, typed.start),
    end: offsetInText(text, typed.end),
    inserted: typed.inserted.replaceAll("\n", lineBreakOf(text)),
  });
}

/** Converts an offset in the text area, where CR LF is one character, to an offset in the text. */
function offsetInText(text: string, offsetInTextArea: number): number {
  let offset = 0;
  for (let passed = 0; passed < offsetInTextArea; passed++) {
    offset += text.startsWith("\r\n", offset) ? 2 : 1;
  }
  return offset;
}

/**
 * A three-way merge: returns `base` with the changes of both `mine` and `theirs`, or undefined if
 * both have changed the same place.
 */
export function mergeTexts(base: string, mine: string, theirs: string): string | undefined {
  const myChange = findChange(base, mine);
  const theirChange = findChange(base, theirs);

  if (base === theirs || myChange.end <= theirChange.start) return applyChange(theirs, myChange);
  if (myChange.start >= theirChange.end) {
    // Their change comes first in the text, and moves the place of mine.
    return applyChange(theirs, myChange, theirs.length - base.length);
  }

  // The ranges overlap. But the other side may have made one edit above mine and another below it,
  // which `findChange` reports as one long change. In that case the passage around my change is
  // still in their text.
  const startInBase = Math.max(0, myChange.start - CONTEXT_LENGTH);
  const passage = base.slice(startInBase, myChange.end + CONTEXT_LENGTH);
  if (!occursOnce(passage, base) || !occursOnce(passage, theirs)) return undefined;
  return applyChange(theirs, myChange, theirs.indexOf(passage) - startInBase);
}

function occursOnce(passage: string, text: string): boolean {
  const first = text.indexOf(passage);
  return first >= 0 && first === text.lastIndexOf(passage);
}
