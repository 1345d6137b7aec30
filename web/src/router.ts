// A hash router. The part of the address after `#` names the screen, so any static host can serve
// the app, under any path. Screen.tsx maps addresses to screens.

import { signal } from "@preact/signals";

function readPath(): string[] {
  return location.hash.split("/").slice(1);
}

/** The segments of the current address. For `#/play/3` they are `["play", "3"]`. */
export const path = signal(readPath());

addEventListener("hashchange", () => {
  path.value = readPath();
});

/** Goes to an address such as `#/play/3`. With `replace`, the Back button skips the current one. */
export function navigate(hash: string, { replace = false }: { replace?: boolean } = {}): void {
  if (replace) {
    location.replace(hash);
  } else {
    location.hash = hash;
  }
}
