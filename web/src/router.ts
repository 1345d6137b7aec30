// The screen is named after `#`, so that any static host serves it, under any path.

import { signal } from "@preact/signals";

const parts = (): string[] => location.hash.split("/").slice(1);

export const path = signal(parts());
addEventListener("hashchange", () => (path.value = parts()));

export function go(hash: string, { replace = false } = {}): void {
  if (replace) location.replace(hash);
  else location.hash = hash;
}
