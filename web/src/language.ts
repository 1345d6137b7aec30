// Both wordings of a sentence stand side by side where it is used.

import { signal } from "@preact/signals";

export const isKorean = signal(navigator.language.startsWith("ko"));

export const t = (en: string, ko: string): string => (isKorean.value ? ko : en);
