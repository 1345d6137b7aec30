// Records what one run prints, how it ends and how long it takes. Both languages use it.

import type { RunResult, Termination } from "./messages";

/** The number of characters to keep from the end of standard error. */
const KEPT_STDERR_LENGTH = 16 * 1024;

/**
 * The record of one run, whose clock starts when the record is created.
 *
 * A worker cannot kill a program as an operating system does, so some of the program's code may
 * still execute after the run has ended. Therefore only the first termination counts, and anything
 * that is printed after it is ignored.
 */
export class RunRecord {
  stderr = "";
  private stdout = "";
  private termination?: Termination;
  private readonly startTime = performance.now();
  private millis = 0;

  constructor(private readonly outputLimit: number) {}

  get hasEnded(): boolean {
    return this.termination !== undefined;
  }

  /** Adds to standard output, and ends the run if that exceeds the output limit. */
  writeStdout(text: string): void {
    if (this.hasEnded) return;
    this.stdout += text;
    if (this.stdout.length > this.outputLimit) this.end("output");
  }

  writeStderr(text: string): void {
    if (this.hasEnded) return;
    this.stderr += text;
    // The text may grow to twice the kept length, so that it is not copied on every write.
    if (this.stderr.length > 2 * KEPT_STDERR_LENGTH) {
      this.stderr = this.stderr.slice(-KEPT_STDERR_LENGTH);
    }
  }

  end(termination: Termination): void {
    if (this.hasEnded) return;
    this.termination = termination;
    this.millis = Math.round(performance.now() - this.startTime);
  }

  /** Ends the run without a verdict, because the program needs something that the browser lacks. */
  endAsUnsupported(feature: string): void {
    if (this.hasEnded) return;
    this.stdout = "";
    this.stderr = feature;
    this.end({ hindered: "library" });
  }

  /**
   * Returns the result of the run, which must have ended.
   *
   * `returnValue` is null unless the solution is a function. A function's return value counts as
   * its output, and whatever it printed is reported as standard error.
   */
  toResult(options: { returnValue: string | null; needsRestart: boolean }): RunResult {
    const { returnValue, needsRestart } = options;
    const stdout = returnValue ?? this.stdout;
    const stderr = returnValue === null ? this.stderr : this.stdout + this.stderr;
    return {
      termination: this.termination!,
      stdout: stdout.slice(0, this.outputLimit),
      stderr: stderr.slice(-KEPT_STDERR_LENGTH),
      millis: this.millis,
      needsRestart,
    };
  }
}
