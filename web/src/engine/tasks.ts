// Hooks that run asynchronous work for a component, and keep its progress and result as state.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { isKorean } from "../language";
import type { Job } from ".";

interface TaskState<T> {
  /** The latest result. It stays available while the next one is being computed. */
  value?: T;
  /** The error's message, if the latest work failed. */
  error?: string;
  /**
   * The latest line of progress. It is undefined when no work is running, and empty when the work
   * has started but has not reported yet. Quick work never reports.
   */
  progress?: string;
  /** Whether the latest work was stopped with `cancel`. */
  isCancelled?: boolean;
}

/** A component's asynchronous work: its state, and the functions that control it. */
export interface Task<T> extends TaskState<T> {
  /** Starts new work, and cancels the work that is still running. */
  start(work: (job: Job) => Promise<T>): void;
  cancel(): void;
}

/** Returns the text to show for anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns a task that runs one piece of work at a time. Unmounting the component cancels it. */
export function useTask<T>(): Task<T> {
  const [state, setState] = useState<TaskState<T>>({});
  const controller = useRef<AbortController>(null);

  function abort(): void {
    controller.current?.abort();
  }

  function start(work: (job: Job) => Promise<T>): void {
    abort();
    controller.current = new AbortController();
    const { signal } = controller.current;

    // Aborted work may still report or finish, and must not overwrite the state of newer work.
    function onProgress(progress: string): void {
      if (!signal.aborted) setState(({ value }) => ({ value, progress }));
    }
    function finish(outcome: TaskState<T>): void {
      if (!signal.aborted) setState(outcome);
    }

    onProgress("");
    work({ signal, onProgress }).then(
      (value) => finish({ value }),
      (error: unknown) => finish({ error: messageOf(error) }),
    );
  }

  function cancel(): void {
    abort();
    setState({ isCancelled: true });
  }

  // The function that an effect returns runs when the component unmounts.
  useEffect(() => abort, []);
  return { ...state, start, cancel };
}

/** Returns a task that starts at once, and again whenever its `inputs` or the language change. */
export function useAutoTask<T>(work: (job: Job) => Promise<T>, inputs: unknown[]): Task<T> {
  const task = useTask<T>();
  useLayoutEffect(() => task.start(work), [...inputs, isKorean.value]);
  return task;
}
