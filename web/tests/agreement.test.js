// Has the Debug page and the `talchul judge` command judge the same programs, and checks that they
// give the same verdicts and causes. The programs are in `programs.js`.
//
// Both run all the fixed tests and no others, and no step of either is limited by the clock. So the
// results do not depend on the computer's speed.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { judge, openWithJudgeTimeout } from "./debug-page.js";
import { TALCHUL } from "./native.js";
import { PROGRAMS } from "./programs.js";

/** Matches a report's quotation of a crash, which Node and the browser word differently. */
const QUOTED_CRASH =
  /^(Standard error|What it printed)\n.*?\n\n(?=It exited|Line |Hint|No route|A shortest)/gms;

/** Matches a report up to a verdict that is followed only by times, or by a compiler's message. */
const UP_TO_FINAL_VERDICT = /^.*?\((AC|TLE|CE)\)/s;

/** Matches the file name and the language at the start of a report. */
const FILE_AND_LANGUAGE = /^(\S+) \((Python|JavaScript)\)/;

const folder = mkdtempSync(join(tmpdir(), "talchul-agreement-"));
after(() => rmSync(folder, { recursive: true }));

/** Judges a program with the command, and returns all that the command prints. */
function judgeWithCommand({ problem, file, source }) {
  writeFileSync(join(folder, file), source);
  const args = ["judge", problem, file, "--runs", "0", "--timeout", "3600", "--lang", "en"];
  const options = { cwd: folder, env: { TALCHUL_SUITE_CACHE: folder, ...process.env } };
  return new Promise((resolve) => {
    // A wrong program makes the command exit with an error code, which is expected here.
    execFile(TALCHUL, args, options, (_error, stdout, stderr) => resolve(stdout + stderr));
  });
}

/** Judges a program on the page and with the command at the same time. */
async function judgeBothWays(t, program) {
  const page = await openWithJudgeTimeout(t, program.problem, null);
  const [pageResult, commandReport] = await Promise.all([
    judge(page, program.file, program.source),
    judgeWithCommand(program),
  ]);
  const [, pageVerdict, pageReport] = /^(\S+) (.*)/s.exec(pageResult);

  assert.match(commandReport, program.expected);
  // A browser cannot measure CPU time. Only the first line, which states the limits, may mention
  // it.
  const afterFirstLine = pageReport.replace(/.*\n/, "");
  assert.doesNotMatch(afterFirstLine, /\d s of CPU time/);
  return { pageVerdict, pageReport, commandReport };
}

/**
 * Returns the part of a report that must be the same from both judges: the limits, the verdict, the
 * failing input, the outputs and the causes. That part ends before the text `end`.
 */
function comparablePart(report, end = "To repeat this run") {
  const start = UP_TO_FINAL_VERDICT.exec(report)?.[0] ?? report.split(end)[0];
  return start.replace(QUOTED_CRASH, "").replace(FILE_AND_LANGUAGE, "$1");
}

function testSameReport(program) {
  test(`${program.file} gets the same report from both`, async (t) => {
    const { pageVerdict, pageReport, commandReport } = await judgeBothWays(t, program);

    const [, commandVerdict] = /\(([A-Z]+)\)/.exec(commandReport);
    assert.equal(pageVerdict, commandVerdict, pageReport);
    assert.equal(
      comparablePart(pageReport, program.compareUntil),
      comparablePart(commandReport, program.compareUntil),
    );
  });
}

function testNoVerdictInBrowser(program) {
  test(`${program.file} gets a verdict only from the command`, async (t) => {
    const { pageVerdict, pageReport } = await judgeBothWays(t, program);

    assert.equal(pageVerdict, "none", pageReport);
    assert.match(pageReport, /cannot judge the program/);
    assert.match(pageReport, program.browserLimit);
    // No verdict, such as "(WA)", appears anywhere in the text.
    assert.doesNotMatch(pageReport, /\([A-Z]{2,}\)/);
  });
}

for (const program of PROGRAMS) {
  if (program.browserLimit) testNoVerdictInBrowser(program);
  else testSameReport(program);
}
