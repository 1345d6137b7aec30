// Saves a draft or the whole pack as a file, and shares the pack as a link. A draft is a level that
// the user is making, and the pack is the list of all drafts.
//
// A file that is opened and saved without an edit must come out as the same bytes. So a draft is
// written with its own text, encoding and line breaks wherever the format allows that.

import { callEngine } from "../engine";
import { downloadText } from "../files";
import { t } from "../language";
import { shareLink } from "../links";
import { notice } from "../notice";
import type { Draft } from "../storage";
import { examine, fileStem, loadDrafts, titleOf } from "./drafts";
import { lineBreakOf } from "./text";

/**
 * Returns a draft's text for saving. If the user has changed the puzzle by typing, the generator's
 * notes in the text, such as the shortest route, may be wrong. Those notes are then left out.
 */
function textToSave({ text, legend, isPuzzleAsOpened }: Draft): string {
  if (isPuzzleAsOpened) return text;
  return callEngine("without_stale_findings", { draft: { text, legend } });
}

/** Returns the file name, without an extension, for saving a draft or a picture of it. */
export function stemToSaveAs(draft: Draft): string {
  return fileStem(draft) || draft.sketch.title.trim() || "level";
}

/** Returns a draft's file name. An opened file keeps its name, unless its format has changed. */
function nameToSaveAs(draft: Draft): string {
  const { extension } = examine(draft);
  const { file } = draft;
  if (file?.name && !file.isLine) {
    const hasBecomeToml = extension === "toml" && /\.(csv|tsv|jsonl?)$/i.test(file.name);
    if (!hasBecomeToml) return file.name;
  }
  return `${stemToSaveAs(draft)}.${extension ?? "toml"}`;
}

export function saveDraft(draft: Draft): void {
  downloadText(nameToSaveAs(draft), textToSave(draft), draft.file?.encoding);
}

/**
 * Whether a draft's text can be used unchanged as a line of JSON Lines. The line may have an error.
 */
function isJsonLine(draft: Draft): boolean {
  const text = draft.text.trim();
  if (/[\r\n]/.test(text)) return false;
  if (text.startsWith("{")) return true;
  // A broken line of an opened pack is written back as it is, so that nothing is lost.
  return draft.file?.isLine === true && !examine(draft).level;
}

/**
 * Returns a draft as a line of JSON Lines, or null if it cannot be written as one. The line ends
 * with a line break only if the draft came with one.
 */
function toJsonLine(draft: Draft): string | null {
  const text = textToSave(draft);
  if (isJsonLine(draft)) return text;
  const { line, level } = examine({ ...draft, text });
  return line ?? level;
}

/** Saves the pack as JSON Lines, and reports the drafts that had to be left out. */
export function savePack(): void {
  const drafts = loadDrafts();
  const { lines, leftOut } = convertAll(drafts, toJsonLine);
  if (lines.length > 0) {
    downloadText("pack.jsonl", joinLines(lines, drafts), sharedEncoding(drafts));
  }
  reportLeftOut(leftOut);
}

/** Copies a link to the pack, and reports the drafts that had to be left out. */
export async function sharePack(): Promise<void> {
  const { lines, leftOut } = convertAll(loadDrafts(), (draft) => examine(draft).level);

  // `shareLink` reports its link or its failure in the notice, so clear any earlier notice first.
  notice.value = null;
  if (lines.length > 0) await shareLink(lines);
  const outcome = notice.peek();

  // If no link could be made, keep that error on the screen. It matters more than omitted drafts.
  if (outcome?.isError) return;
  reportLeftOut(leftOut, outcome?.link);
}

interface ConvertedPack {
  lines: string[];
  /** The drafts that could not be converted. */
  leftOut: Draft[];
}

function convertAll(drafts: Draft[], toLine: (draft: Draft) => string | null): ConvertedPack {
  const lines: string[] = [];
  const leftOut: Draft[] = [];
  for (const draft of drafts) {
    const line = toLine(draft);
    if (line === null) {
      leftOut.push(draft);
    } else {
      lines.push(line);
    }
  }
  return { lines, leftOut };
}

/** Joins the pack's lines. A line without a line break gets the kind that the other lines use. */
function joinLines(lines: string[], drafts: Draft[]): string {
  const lineBreak = lineBreakOf(lines.join(""));
  // If the pack ends with a line from a file, that line gets no added line break, so that the saved
  // file has the same bytes as the opened one.
  const lastDraft = drafts.at(-1);
  const keepsLastEnding = lastDraft?.file !== undefined && isJsonLine(lastDraft);

  const endedLines = lines.map((line, index) => {
    const hasLineBreak = /[\r\n]$/.test(line);
    const isLast = index === lines.length - 1;
    return hasLineBreak || (isLast && keepsLastEnding) ? line : line + lineBreak;
  });
  return endedLines.join("");
}

/** Returns the encoding of the pack's lines that came from files, if all have the same one. */
function sharedEncoding(drafts: Draft[]): string | undefined {
  const encodings = new Set<string>();
  for (const draft of drafts) {
    if (draft.file && isJsonLine(draft)) encodings.add(draft.file.encoding);
  }
  const [first] = encodings;
  return encodings.size === 1 ? first : undefined;
}

function reportLeftOut(leftOut: Draft[], link?: string): void {
  if (leftOut.length === 0) return;
  const titles = leftOut.map(titleOf).join(", ");
  const text = t(
    `Left out, as no level yet: ${titles}. They stay here, and "Save file" saves one as it is.`,
    `아직 레벨이 아니어서 뺐습니다: ${titles}. 여기에는 그대로 남아 있고, "파일로 저장"으로 따로 저장할 수 있습니다.`,
  );
  notice.value = { text, link, isError: true };
}
