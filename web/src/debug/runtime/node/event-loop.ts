// The event loop of one emulated Node process, and the ways in which such a process ends.
//
// The loop runs on virtual time. Timers fire in the same order as in Node, but the loop never waits
// for one: it moves its own clock forward. Emulated I/O uses timers with no delay.
//
// A worker cannot kill a program in the middle of a function. To end a run, the loop records the
// termination and then throws `RUN_ENDED`, which unwinds the program's stack. After that, the loop
// calls none of the program's code again.

import type { Termination } from "../messages";
import type { RunRecord } from "../run-record";
import { terminationIfExhausted } from "./errors";
import { nodeNames } from "./names";

/** The value that is thrown to unwind a program whose run has ended. */
const RUN_ENDED = Symbol("the run has ended");

/** A function that the program passes to Node, for Node to call later. */
export type Callback = (...args: unknown[]) => void;

export interface Timer {
  /** When the timer fires, in virtual milliseconds from the start of the run. */
  dueTime: number;
  callback: () => void;
  /** Whether the timer keeps the process alive. Node's `unref` turns this off. */
  isReferenced: boolean;
}

export class EventLoop {
  /** The pending timers. A set keeps the order of insertion, which decides between equal times. */
  private readonly timers = new Set<Timer>();
  /** The virtual time, in milliseconds from the start of the run. */
  private now = 0;

  /** `onUncaught` receives each error that the program does not catch before its run ends. */
  constructor(
    readonly record: RunRecord,
    private readonly onUncaught: (error: unknown) => void,
  ) {}

  /** Calls `callback` once, after `delay` virtual milliseconds. */
  schedule(delay: number, callback: () => void): Timer {
    const timer = { dueTime: this.now + delay, callback, isReferenced: true };
    this.timers.add(timer);
    return timer;
  }

  /** Schedules a timer again, after it has fired. */
  reschedule(timer: Timer, delay: number): void {
    timer.dueTime = this.now + delay;
    this.timers.add(timer);
  }

  cancel(timer: Timer): void {
    this.timers.delete(timer);
  }

  /** Whether a pending timer keeps the process alive. */
  hasWork(): boolean {
    return [...this.timers].some((timer) => timer.isReferenced);
  }

  /** Fires the timers in order, until no work is left or the run has ended. */
  async runUntilIdle(): Promise<void> {
    while (true) {
      await nextTask();
      // The browser reports an unhandled rejection one task later, and that must not be missed.
      if (!this.hasWork()) await nextTask();
      if (this.record.hasEnded || !this.hasWork()) return;

      const timer = this.earliestTimer();
      this.timers.delete(timer);
      this.now = timer.dueTime;
      this.callProgram(timer.callback);
    }
  }

  /** Calls some of the program's code, unless the run has ended, and handles what it throws. */
  callProgram(callback: () => void): void {
    if (this.record.hasEnded) return;
    try {
      callback();
    } catch (error) {
      this.handleUncaught(error);
    }
  }

  /** Handles an error or a rejection that the program has not caught. */
  handleUncaught(error: unknown): void {
    this.endIfExhausted(error);
    this.callProgram(() => this.onUncaught(error));
  }

  /** Ends the run if `error` says that the browser has run out of stack or memory. */
  endIfExhausted(error: unknown): void {
    const termination = terminationIfExhausted(error);
    if (termination) this.record.end(termination);
  }

  /** Unwinds the program if its run has already ended. */
  throwIfEnded(): void {
    if (this.record.hasEnded) throw RUN_ENDED;
  }

  /** Ends the run, and unwinds the program. */
  terminate(termination: Termination): never {
    this.record.end(termination);
    throw RUN_ENDED;
  }

  /** Ends the run without a verdict, because the program needs a feature that is not emulated. */
  terminateAsUnsupported(feature: string): never {
    this.record.endAsUnsupported(feature);
    throw RUN_ENDED;
  }

  /**
   * Wraps an emulation of the Node module or class called `name`. Reading a member that only real
   * Node has ends the run without a verdict. The program may be correct in that case. A member that
   * real Node also lacks is undefined.
   */
  guard<T extends object>(name: string, emulation: T): T {
    const realMembers = nodeNames.members[name];
    return new Proxy(emulation, {
      get: (target, key, receiver) => {
        if (typeof key === "string" && !(key in target) && realMembers.includes(key)) {
          this.terminateAsUnsupported(`${name}.${key}`);
        }
        return Reflect.get(target, key, receiver);
      },
    });
  }

  /** Returns the timer that fires next. At least one timer must be pending. */
  private earliestTimer(): Timer {
    let [earliest] = this.timers;
    for (const timer of this.timers) {
      if (timer.dueTime < earliest.dueTime) earliest = timer;
    }
    return earliest;
  }
}

/**
 * Resolves in the browser's next task, by which time all pending promise callbacks have run. It
 * uses a message because the browser's `setTimeout` would wait for milliseconds.
 */
function nextTask(): Promise<void> {
  const { port1: receiver, port2: sender } = new MessageChannel();
  return new Promise((resolve) => {
    receiver.onmessage = () => {
      receiver.close();
      resolve();
    };
    sender.postMessage(null);
  });
}
