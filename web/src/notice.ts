// The one message that floats over the page.

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** One that is a fault stays until it is closed. */
  isFault?: boolean;
  /** Is shown, to be copied. */
  link?: string;
  action?: [label: string, act: () => void];
}

export const notice = signal<Notice | null>(null);

// What a click could not do, such as adding to a full pack, is thrown.
addEventListener("error", ({ error }) => {
  if (error instanceof Error) notice.value = { text: error.message, isFault: true };
});
