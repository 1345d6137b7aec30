// Gives the tests access to the native `talchul` program, whose results the web app must match.
//
// The environment variable TALCHUL names the program. Without it, the debug build is used.

import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";

/** The root of the repository. */
export const ROOT = join(import.meta.dirname, "../..");

export const TALCHUL = resolve(process.env.TALCHUL ?? join(ROOT, "target/debug/talchul"));

/** The exit code for a negative answer, such as an unsolvable level. It is not an error. */
const EXIT_NEGATIVE_ANSWER = 1;

/** Runs the native program with `input` on its standard input, and returns what it prints. */
export function runNative(args, input = "") {
  try {
    return execFileSync(TALCHUL, args, { input, encoding: "utf8" });
  } catch (error) {
    if (error.status !== EXIT_NEGATIVE_ANSWER) throw error;
    return error.stdout;
  }
}
