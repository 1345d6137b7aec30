// Adds the levels of opened or dropped files to the pack.
//
// Each draft keeps its file's own text, name and encoding, so that saving it unchanged gives the
// same bytes. An error in one file does not stop the other files from opening. All errors are
// reported in one notice.

import { callEngine } from "../engine";
import type { Examined } from "../engine/calls";
import { messageOf } from "../engine/tasks";
import { readFile } from "../files";
import { t } from "../language";
import { notice } from "../notice";
import { type DraftContent, addDrafts, ensureRoomFor, examine } from "./drafts";

const MAX_WARNINGS_SHOWN = 5;

/**
 * Adds the levels of some files, and returns the name of the first new draft, if there is one.
 * `legend` says what the user's own symbols mean, for files that hold only a map.
 */
export async function openLevelFiles(files: File[], legend = ""): Promise<string | undefined> {
  const draftNames: string[] = [];
  const warnings: string[] = [];

  // Sort numbers by their value, so that "level 2" comes before "level 10".
  const sorted = files.toSorted((a, b) =>
    a.name.localeCompare(b.name, undefined, { numeric: true }),
  );
  for (const file of sorted) {
    try {
      const contents = await readContents(file, legend);
      const checked = checkContents(contents, file.name, legend);
      warnings.push(...checked.warnings);
      if (checked.accepted.length > 0) draftNames.push(addDrafts(checked.accepted));
    } catch (error) {
      warnings.push(`${file.name}: ${messageOf(error)}`);
    }
  }

  showWarnings(warnings);
  return draftNames.at(0);
}

/** Reads a file as the content of one draft, or of one draft for each line if it is JSON Lines. */
async function readContents(opened: File, legend: string): Promise<DraftContent[]> {
  const { text, encoding } = await readFile(opened);
  const file = { name: opened.name, encoding };

  const lines = callEngine("split", { draft: { text, legend } });
  if (lines) {
    // Check the size of the pack early, because examining all of its lines is slow.
    ensureRoomFor(lines.length);
    return lines.map((line) => ({
      text: line,
      file: { ...file, isLine: true },
      isPuzzleAsOpened: true,
    }));
  }

  const usesLegend = examine({ text, legend }).uses_legend;
  return [{ text, legend: usesLegend ? legend : undefined, file, isPuzzleAsOpened: true }];
}

interface CheckedContents {
  /** The contents that should become drafts. */
  accepted: DraftContent[];
  /** The engine's notes and errors, each with the place that it is about. */
  warnings: string[];
}

function checkContents(
  contents: DraftContent[],
  fileName: string,
  legend: string,
): CheckedContents {
  const accepted: DraftContent[] = [];
  const warnings: string[] = [];

  for (const [index, content] of contents.entries()) {
    const examined = examine(content);
    const place = content.file?.isLine ? `${fileName} #${index + 1}` : fileName;
    for (const note of examined.notes) warnings.push(`${place}: ${note}`);
    if (examined.error) {
      warnings.push(`${place}: ${examined.error}${legendAdvice(fileName, legend)}`);
    }
    if (looksLikeLevel(content, examined, fileName)) accepted.push(content);
  }
  return { accepted, warnings };
}

/**
 * Whether a text is meant to be a level, even if it has an error. The editor can save an unfinished
 * level, so the editor must be able to open that file again.
 */
function looksLikeLevel(content: DraftContent, examined: Examined, fileName: string): boolean {
  if (!examined.error || examined.sketch) return true;
  if (content.file?.isLine) return true;
  // The engine gives an extension only if the text looks like TOML or JSON.
  return examined.extension !== null || /\.toml$/i.test(fileName);
}

/** Returns advice to add to the error of a CSV file that was read without the user's symbols. */
function legendAdvice(fileName: string, legend: string): string {
  if (legend || !/\.csv$/i.test(fileName)) return "";
  return t(
    "\nIf the file has symbols of its own, say what they mean under Make.",
    "\n다른 기호를 쓴 파일이라면 만들기 화면에서 내 기호를 적어 주세요.",
  );
}

function showWarnings(warnings: string[]): void {
  if (warnings.length === 0) return;

  const lines = warnings.slice(0, MAX_WARNINGS_SHOWN);
  const hiddenCount = warnings.length - lines.length;
  if (hiddenCount > 0) {
    lines.push(t(`And ${hiddenCount} more.`, `그 밖에 ${hiddenCount}개가 더 있습니다.`));
  }
  notice.value = { text: lines.join("\n"), isError: true };
}
