// The list of deleted drafts (the user's own levels). They can be restored until the user deletes
// them permanently.

import type { JSX } from "preact";

import { t } from "../language";
import { save } from "../storage";
import { type NamedDraft, loadDeletedDrafts, restoreDraft, titleOf } from "./drafts";
import { sizeOf } from "./sketch";

export function DeletedLevels(): JSX.Element | null {
  const drafts = loadDeletedDrafts();
  if (drafts.length === 0) return null;

  return (
    <section class="deleted" aria-label={t("Deleted levels", "지운 레벨")}>
      <h3>{t("Deleted levels", "지운 레벨")}</h3>
      <ul>
        {drafts.map((draft) => (
          <DeletedLevel key={draft.name} draft={draft} />
        ))}
      </ul>
      <button class="quiet" onClick={() => confirmAndDeletePermanently(drafts)}>
        {t("Delete these for good", "모두 완전히 지우기")}
      </button>
    </section>
  );
}

function DeletedLevel({ draft }: { draft: NamedDraft }): JSX.Element {
  const { rows, cols } = sizeOf(draft.sketch.map);
  return (
    <li>
      <span>{titleOf(draft)}</span>
      <span class="faint">
        {rows}x{cols}
      </span>
      <button class="quiet" onClick={() => restoreDraft(draft.name)}>
        {t("Restore", "복원")}
      </button>
    </li>
  );
}

function confirmAndDeletePermanently(drafts: NamedDraft[]): void {
  const question = t(
    `Deleted levels: ${drafts.length}. Delete them for good? This cannot be undone.`,
    `지운 레벨 ${drafts.length}개를 완전히 지울까요? 되돌릴 수 없습니다.`,
  );
  if (!confirm(question)) return;
  for (const { name } of drafts) save("deleted", name, undefined);
}
