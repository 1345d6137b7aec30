// Handles the files that the user opens or drops on the Debug page.
//
// A file's name decides what it becomes. A source file replaces the solution in its language, a
// data file replaces the input, and any other file is rejected. Whatever is replaced is kept as an
// earlier version.

import { messageOf } from "../engine/tasks";
import { readText } from "../files";
import { t } from "../language";
import { notice } from "../notice";
import { languageOfExtension, selectLanguage, solutionKey } from "./languages";
import { replaceWork } from "./versions";

/** The id of the card that shows the input. */
export const INPUT_CARD_ID = "input";

/** Matches the extension of an input file, as in `sample.txt`, `1.in` and `slikar.in.3`. */
const INPUT_EXTENSION = /\.(txt|in|inp|input|dat|\d+[a-z]?)$/i;

/** What the name of a source file says about it. */
interface SourceFileName {
  language: string;
  /** The name without spaces or punctuation, so that it can be pasted into a command. */
  safeName: string;
}

/** Opens each file in turn, and then reports all the files that could not be opened. */
export async function openFiles(problem: string, files: File[]): Promise<void> {
  const errors: string[] = [];
  for (const file of files) {
    try {
      await openFile(problem, file);
    } catch (error) {
      errors.push(`${file.name}: ${messageOf(error)}`);
    }
  }
  if (errors.length > 0) notice.value = { text: errors.join(" "), isError: true };
}

/** Replaces the problem's input, shows `message` to the user, and scrolls to the input. */
export function replaceInput(problem: string, input: string, message: string): void {
  replaceWork("input", problem, input, message);
  document.getElementById(INPUT_CARD_ID)?.scrollIntoView();
}

async function openFile(problem: string, file: File): Promise<void> {
  const sourceName = parseSourceFileName(file.name);
  if (sourceName) return openSolution(problem, file, sourceName);
  if (isInputFileName(file.name)) return openInput(problem, file);
  throw new Error(
    t(
      "it is neither a solution, such as main.py, nor an input, such as sample.txt.",
      "main.py 같은 풀이 파일도, sample.txt 같은 입력 파일도 아닙니다.",
    ),
  );
}

/** Returns undefined if `name` does not have the extension of a known language. */
function parseSourceFileName(name: string): SourceFileName | undefined {
  // Notepad saves `main.py` as `main.py.txt`.
  const intendedName = name.replace(/\.txt$/i, "");
  const dot = intendedName.lastIndexOf(".");
  if (dot === -1) return undefined;

  const extension = intendedName.slice(dot + 1).toLowerCase();
  const language = languageOfExtension(extension);
  if (!language) return undefined;

  const safeStem = intendedName.slice(0, dot).replace(/[^\p{L}\p{N}_-]/gu, "_");
  return { language, safeName: `${safeStem}.${extension}` };
}

/** Whether `name` has the extension of an input file, or no extension at all, as in `01`. */
function isInputFileName(name: string): boolean {
  return INPUT_EXTENSION.test(name) || !name.includes(".");
}

async function openSolution(problem: string, file: File, name: SourceFileName): Promise<void> {
  const solution = { file: name.safeName, source: await readText(file) };
  const message = t(`${file.name} is your solution.`, `${file.name} 파일을 내 풀이로 열었습니다.`);
  replaceWork("solution", solutionKey(problem, name.language), solution, message);
  selectLanguage(name.language);
}

async function openInput(problem: string, file: File): Promise<void> {
  const message = t(
    `${file.name} is the input. A solution's name ends as its language's does, such as .py.`,
    `${file.name} 파일을 입력으로 열었습니다. 풀이라면 이름이 .py처럼 그 언어의 확장자로 끝나야 합니다.`,
  );
  replaceInput(problem, await readText(file), message);
}
