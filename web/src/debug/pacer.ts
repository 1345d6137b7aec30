// The pacer is a benchmark that distinguishes a slow program from a slow computer.
//
// A browser cannot measure CPU time. It has only wall-clock time, which proves little, because the
// computer may be old, busy or asleep. So when a run exceeds its time limit by the wall clock, a
// second worker in the program's own frame starts on a fixed amount of arithmetic. Whatever slows
// down the program slows down this worker too.
//
// If the program is still running when the arithmetic is done, it has used more computation than a
// fast computer does within the limit. It would then exceed the limit on any online judge.

/**
 * The number of xorshift steps that a fast computer makes in a millisecond. A step is six
 * operations that each wait for the one before, and the computer is assumed to run at 4.2 GHz.
 */
const STEPS_PER_MILLISECOND = 700_000;

/** The pacer works in slices. This is the time that a fast computer needs for one slice. */
export const SLICE_MILLIS = 50;

/**
 * How long the pacer works, as a multiple of the time limit. Python gets longer, because Pyodide
 * takes up to three times as long as native Python.
 */
export const TIME_LIMIT_MULTIPLES = { python: 4, javascript: 1.5 };

/** The source code of the pacer's worker, which answers each message after one slice of work. */
export const PACER_SOURCE = `
  function slice(x) {
    for (let step = 0; step < ${STEPS_PER_MILLISECOND * SLICE_MILLIS}; step++) {
      x ^= x << 13;
      x ^= x >>> 17;
      x ^= x << 5;
    }
    return x;
  }
  self.serve = (port) => {
    port.onmessage = () => port.postMessage(slice(1));
  };
`;
