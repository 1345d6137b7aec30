// Emulates Node's `timers` and `timers/promises`, on the virtual time of a run's event loop.

import type { Callback, EventLoop, Timer } from "./event-loop";

/**
 * What `setTimeout`, `setInterval` and `setImmediate` return. In Node it is an object, not an id.
 */
class TimerHandle {
  constructor(readonly timer: Timer) {}

  /** Lets the process exit even though this timer is pending. */
  unref(): this {
    this.timer.isReferenced = false;
    return this;
  }
}

/** Returns the modules `timers` and `timers/promises`, by name. */
export function timerModules(loop: EventLoop): Record<string, object> {
  function clear(handle?: TimerHandle): void {
    if (handle instanceof TimerHandle) loop.cancel(handle.timer);
  }

  const timers = {
    setImmediate(callback: Callback, ...args: unknown[]): TimerHandle {
      const timer = loop.schedule(0, () => callback(...args));
      return new TimerHandle(timer);
    },

    setTimeout(callback: Callback, millis?: number, ...args: unknown[]): TimerHandle {
      const timer = loop.schedule(toDelay(millis), () => callback(...args));
      return new TimerHandle(timer);
    },

    setInterval(callback: Callback, millis?: number, ...args: unknown[]): TimerHandle {
      const delay = toDelay(millis);
      const timer = loop.schedule(delay, () => {
        // The timer is scheduled again first, so that the callback can cancel it.
        loop.reschedule(timer, delay);
        callback(...args);
      });
      return new TimerHandle(timer);
    },

    clearImmediate: clear,
    clearTimeout: clear,
    clearInterval: clear,
  };

  const promises = {
    setImmediate(value: unknown): Promise<unknown> {
      return new Promise((resolve) => timers.setImmediate(resolve, value));
    },

    setTimeout(millis: number, value: unknown): Promise<unknown> {
      return new Promise((resolve) => timers.setTimeout(resolve, millis, value));
    },
  };

  return { timers, "timers/promises": promises };
}

/** Converts a program's argument to a delay. Node waits for at least one millisecond. */
function toDelay(millis: unknown): number {
  return Math.max(1, Number(millis) || 0);
}
