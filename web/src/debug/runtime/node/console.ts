// Emulates Node's `console`, which prints to the standard streams of the emulated process.

import { type Disk, STDERR, STDOUT } from "./disk";
import type { EventLoop } from "./event-loop";
import { formatValues } from "./library";

/** Returns a new `console`. `file` is the name of the program's source file. */
export function createConsole(loop: EventLoop, disk: Disk, file: string): object {
  function log(...values: unknown[]): void {
    disk.write(STDOUT, `${formatValues(loop, file, values)}\n`);
  }

  function error(...values: unknown[]): void {
    disk.write(STDERR, `${formatValues(loop, file, values)}\n`);
  }

  /** The time at which `console.time` was called with each label. */
  const startTimes = new Map<string, number>();

  return {
    log,
    info: log,
    debug: log,
    dir: log,
    table: log,

    error,
    warn: error,
    trace: error,

    assert(condition: unknown, ...values: unknown[]): void {
      if (!condition) error("Assertion failed", ...values);
    },

    time(label = "default"): void {
      startTimes.set(label, performance.now());
    },

    timeEnd(label = "default"): void {
      const startTime = startTimes.get(label);
      if (startTime === undefined) return;
      const millis = performance.now() - startTime;
      log(`${label}: ${millis.toFixed(3)}ms`);
    },
  };
}
