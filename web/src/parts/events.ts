// Helpers for DOM events: keyboard shortcuts for the whole page, and a test of where an event
// happened.

import { useLayoutEffect } from "preact/hooks";

/** Calls `handler` for every key press on the page, for as long as the component is mounted. */
export function useKeyDown(handler: (event: KeyboardEvent) => void): void {
  // A layout effect replaces the handler immediately after each render, so that a quick second key
  // does not reach a handler that still sees the old state.
  useLayoutEffect(() => {
    addEventListener("keydown", handler);
    return () => removeEventListener("keydown", handler);
  });
}

/** Whether the event happened in an element that matches a CSS selector. */
export function isInside(event: Event, selector: string): boolean {
  return (event.target as Element).closest(selector) !== null;
}
