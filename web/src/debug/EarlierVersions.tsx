// The list of a solution's or an input's earlier versions, each of which the user can restore or
// delete. `versions.ts` explains how they are stored.

import type { JSX } from "preact";

import { t } from "../language";
import { load } from "../storage";
import { type WorkKind, deleteVersion, listVersions, restoreVersion, textOf } from "./versions";

/** The number of characters to show from the start of each version. */
const PREVIEW_LENGTH = 160;

interface EarlierVersionsProps {
  kind: WorkKind;
  /** The name under which the current version is stored. */
  name: string;
}

export function EarlierVersions({ kind, name }: EarlierVersionsProps): JSX.Element | null {
  const versionNames = listVersions(kind, name);
  if (versionNames.length === 0) return null;

  const title =
    kind === "input" ? t("Earlier inputs", "이전 입력") : t("Earlier code", "이전 코드");
  return (
    <details class="earlier">
      <summary>
        {title} ({versionNames.length})
      </summary>
      {versionNames.map((versionName) => (
        <Version key={versionName} kind={kind} name={name} versionName={versionName} />
      ))}
    </details>
  );
}

interface VersionProps extends EarlierVersionsProps {
  /** The name under which this earlier version is stored. */
  versionName: string;
}

function Version({ kind, name, versionName }: VersionProps): JSX.Element {
  const work = load(kind, versionName);
  const isSolution = typeof work === "object";

  return (
    <div>
      <pre class="code">{preview(textOf(work).trim())}</pre>
      <p class="row">
        <button onClick={() => restoreVersion(kind, name, versionName)}>
          {t("Bring it back", "되살리기")}
        </button>
        <button class="quiet" onClick={() => deleteVersion(kind, versionName)}>
          {t("Delete", "지우기")}
        </button>
        {isSolution && <span class="faint small">{work.file}</span>}
      </p>
    </div>
  );
}

function preview(text: string): string {
  return text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text;
}
