// The programming languages that the Debug page knows.
//
// A language is identified by its usual file extension, such as `py`. The page runs Python and
// JavaScript itself. For the other languages, it shows the command that judges the file.

import { load, save } from "../storage";

/** The name of each language, in the order of the menu. */
export const LANGUAGE_NAMES = {
  py: "Python",
  js: "JavaScript",
  cpp: "C++",
  java: "Java",
  c: "C",
  kt: "Kotlin",
  rs: "Rust",
  go: "Go",
};

/** The usual file name in each compiled language. The page cannot run these languages. */
const COMPILED_FILE_NAMES: Record<string, string> = {
  cpp: "main.cpp",
  java: "Main.java",
  c: "main.c",
  kt: "Main.kt",
  rs: "main.rs",
  go: "main.go",
};

/** The language that each extension of a source file stands for. */
const LANGUAGE_BY_EXTENSION = new Map([
  ["py", "py"],
  ["js", "js"],
  ["cjs", "js"],
  ["mjs", "js"],
  ["cpp", "cpp"],
  ["cc", "cpp"],
  ["cxx", "cpp"],
  ["c++", "cpp"],
  ["java", "java"],
  ["c", "c"],
  ["kt", "kt"],
  ["rs", "rs"],
  ["go", "go"],
]);

/**
 * The name of the stored setting that holds the selected language. "Ending" means the file
 * extension. The name must not change, because users' browsers have data stored under it.
 */
const LANGUAGE_SETTING = "ending";

/** Returns the language of a source file with this extension, which must be in lower case. */
export function languageOfExtension(extension: string): string | undefined {
  return LANGUAGE_BY_EXTENSION.get(extension);
}

export function needsCompiler(language: string): boolean {
  return language in COMPILED_FILE_NAMES;
}

/** Returns the file name for a solution that was typed into the page, not opened from a file. */
export function defaultFileName(language: string): string {
  return COMPILED_FILE_NAMES[language] ?? `main.${language}`;
}

export function isPythonFile(fileName: string): boolean {
  return fileName.endsWith(".py");
}

export function selectedLanguage(): string {
  return load("setting", LANGUAGE_SETTING) ?? "py";
}

export function selectLanguage(language: string): void {
  save("setting", LANGUAGE_SETTING, language);
}

/** Returns the name under which the user's solution is stored, such as `flood.py`. */
export function solutionKey(problem: string, language: string): string {
  return `${problem}.${language}`;
}
