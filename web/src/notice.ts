// The notice: a message that floats over the bottom of the page.
//
// Any code can show one by setting `notice.value`, which replaces the previous notice.
// parts/NoticeBar.tsx displays it.

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** Whether the notice reports an error. Such a notice stays until the user closes it. */
  isError?: boolean;
  /** A link that is shown in a text field, so that the user can copy it. */
  link?: string;
  /** A button to offer, such as "Undo". */
  action?: [label: string, run: () => void];
}

/** The notice that is being shown, if there is one. */
export const notice = signal<Notice | null>(null);

// An event handler that cannot do its work throws, as when a level is added to a full pack.
// This listener shows the error to the user.
addEventListener("error", ({ error }) => {
  if (error instanceof Error) notice.value = { text: error.message, isError: true };
});
