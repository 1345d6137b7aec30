// Long work as a component's state.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { isKorean } from "../language";
import type { Job } from ".";

export interface Task<T> {
  /** The latest result. It stays while the next is worked out. */
  value?: T;
  error?: string;
  /** A line of progress, for as long as it runs. */
  progress?: string;
  isCancelled?: boolean;
  start(work: (job: Job) => Promise<T>): void;
  cancel(): void;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The result of `compute`, or why there is none. */
export function attempt<T>(compute: () => T): { value?: T; error?: string } {
  try {
    return { value: compute() };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** One piece of work at a time: starting another cancels it, as does leaving the screen. */
export function useTask<T>(): Task<T> {
  const [state, setState] = useState<Omit<Task<T>, "start" | "cancel">>({});
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  return {
    ...state,
    start(work) {
      running.current?.abort();
      const { signal } = (running.current = new AbortController());
      const set: typeof setState = (next) => void (signal.aborted || setState(next));
      const onProgress = (progress: string): void => set(({ value }) => ({ value, progress }));
      onProgress("");
      work({ signal, onProgress }).then(
        (value) => set({ value }),
        (error) => set({ error: messageOf(error) }),
      );
    },
    cancel() {
      running.current?.abort();
      setState({ isCancelled: true });
    },
  };
}

/** Work that starts again whenever one of its `inputs`, or the language, changes. */
export function useWork<T>(work: (job: Job) => Promise<T>, inputs: unknown[]): Task<T> {
  const task = useTask<T>();
  useLayoutEffect(() => task.start(work), [...inputs, isKorean.value]);
  return task;
}
