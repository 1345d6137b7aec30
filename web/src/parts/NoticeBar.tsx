// Displays the current notice (see ../notice.ts), and closes it after a delay or when the user
// asks.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { t } from "../language";
import { type Notice, notice } from "../notice";
import { path } from "../router";

/** The time for which a notice is shown, unless it has an error or a link. */
const NOTICE_MILLIS = 10_000;

function closeNotice(): void {
  notice.value = null;
}

export function NoticeBar(): JSX.Element {
  const current = notice.value;

  useEffect(() => {
    if (!current || current.isError || current.link) return;
    const timer = setTimeout(closeNotice, NOTICE_MILLIS);
    return () => clearTimeout(timer);
  }, [current]);

  // A link belongs to the screen on which it was made, so it closes when the address changes.
  useEffect(() => {
    if (notice.value?.link) closeNotice();
  }, [path.value]);

  // The outer element always exists, so that screen readers announce what appears inside it.
  return <div role="status">{current && <NoticeBox {...current} />}</div>;
}

function NoticeBox({ text, isError, link, action }: Notice): JSX.Element {
  const [actionLabel, runAction] = action ?? [];

  function closeAndRunAction(): void {
    closeNotice();
    runAction?.();
  }

  return (
    <div class={`notice ${isError ? "fault" : ""}`}>
      <span>{text}</span>
      {link && (
        <input
          readOnly
          aria-label={t("Link", "링크")}
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
      {action && <button onClick={closeAndRunAction}>{actionLabel}</button>}
      <button class="quiet" onClick={closeNotice} aria-label={t("Close", "닫기")}>
        ✕
      </button>
    </div>
  );
}
