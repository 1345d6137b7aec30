// The language of the interface, which is English or Korean.
//
// There is no catalogue of messages. Both translations of a text stand side by side where it is
// used, as the arguments of `t`. The language is a signal, so a component that calls `t` renders
// again when the language changes.

import { signal } from "@preact/signals";

export function isBrowserKorean(): boolean {
  return navigator.language.startsWith("ko");
}

/** Whether the interface is in Korean. It follows the browser until the user chooses a language. */
export const isKorean = signal(isBrowserKorean());

/** Translates: returns whichever of the two texts is in the current language. */
export function t(english: string, korean: string): string {
  return isKorean.value ? korean : english;
}
