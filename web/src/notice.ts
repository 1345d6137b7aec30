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
