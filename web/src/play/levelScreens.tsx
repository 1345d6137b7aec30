// The screens for a built-in level, one of the user's drafts, and an endless level.
// Each finds the level that the address names, and passes it to `Game`.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { callEngine, callInWorker } from "../engine";
import { useAutoTask } from "../engine/tasks";
import { t } from "../language";
import { playableDrafts } from "../make/drafts";
import { ErrorScreen, Progress } from "../parts/basics";
import { allSeries, orderFor, recordEndlessWin } from "./endless";
import { Game } from "./Game";

export function NoSuchLevel(): JSX.Element {
  return <ErrorScreen text={t("There is no such level.", "없는 레벨입니다.")} />;
}

/** The screen at `#/play/NUMBER`. After the last built-in level come the endless ones. */
export function BuiltInLevel({ number }: { number: number }): JSX.Element {
  const levels = useMemo(() => callEngine("built_in", {}), []);
  const level = levels[number - 1];
  if (!level) return <NoSuchLevel />;

  const nextHref = number < levels.length ? `#/play/${number + 1}` : "#/endless/keys/1";
  return <Game level={level} numberLabel={`${number} / ${levels.length}`} nextHref={nextHref} />;
}

/** The screen at `#/mine/NAME`, which plays a level of the user's pack. */
export function DraftLevel({ draftName }: { draftName: string }): JSX.Element {
  const drafts = playableDrafts();
  const index = drafts.findIndex((draft) => draft.name === draftName);
  if (index < 0) return <NoSuchLevel />;

  const { level } = drafts[index];
  const nextDraft = drafts.at(index + 1);
  // Another tab may edit the draft. The key then starts a new game on the changed level.
  return (
    <Game
      key={level}
      level={level}
      numberLabel={`${index + 1} / ${drafts.length}`}
      nextHref={nextDraft ? `#/mine/${nextDraft.name}` : undefined}
      draftName={draftName}
    />
  );
}

interface EndlessLevelProps {
  seriesName: string;
  number: number;
}

/** The screen at `#/endless/SERIES/NUMBER`, which generates its level first. */
export function EndlessLevel({ seriesName, number }: EndlessLevelProps): JSX.Element {
  const isValidNumber = Number.isSafeInteger(number) && number > 0;
  const series = isValidNumber ? allSeries().get(seriesName) : undefined;
  const generating = useAutoTask(async (job) => {
    if (!series) return undefined;
    return callInWorker("generate", orderFor(series, number), job);
  }, []);

  if (!series) return <NoSuchLevel />;
  if (!generating.value) return <Progress task={generating} />;
  return (
    <Game
      level={generating.value.json}
      fallbackTitle={series.title}
      numberLabel={String(number)}
      nextHref={`#/endless/${seriesName}/${number + 1}`}
      onWin={() => recordEndlessWin(seriesName, number)}
    />
  );
}
