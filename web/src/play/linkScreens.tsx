// The screens that open a shared link: a level, a pack, or the replay of an attempt.
// ../links.ts describes the format of the links.

import type { JSX } from "preact";

import { callEngine } from "../engine";
import { useAutoTask } from "../engine/tasks";
import { t } from "../language";
import { readLink } from "../links";
import { addLevelsAsDrafts } from "../make/drafts";
import { ErrorScreen } from "../parts/basics";
import { Replay } from "../parts/Replay";
import { navigate } from "../router";
import { Game } from "./Game";
import { LevelList } from "./LevelList";
import { NoSuchLevel } from "./levelScreens";

interface LinkProps {
  /** The version of the link's format. */
  version: string;
  /** The compressed levels. */
  data: string;
}

interface LinkedLevelsProps extends LinkProps {
  /** The level of a pack to play, counted from 1. With 0, the pack's levels are listed. */
  number: number;
}

/** The screen at `#/link/VERSION/DATA`, and at `#/link/VERSION/DATA/NUMBER`. */
export function LinkedLevels({ version, data, number }: LinkedLevelsProps): JSX.Element | null {
  const { value: levels, error } = useAutoTask(() => readLink(version, data), []);
  if (error) return <ErrorScreen text={error} />;
  if (!levels) return null;

  const packHref = `#/link/${version}/${data}`;
  if (levels.length === 1) return <Game level={levels[0]} />;
  if (number === 0) return <LinkedPack levels={levels} packHref={packHref} />;

  const level = levels[number - 1];
  if (!level) return <NoSuchLevel />;
  return (
    <Game
      level={level}
      numberLabel={`${number} / ${levels.length}`}
      backHref={packHref}
      nextHref={number < levels.length ? `${packHref}/${number + 1}` : undefined}
    />
  );
}

function LinkedPack({ levels, packHref }: { levels: string[]; packHref: string }): JSX.Element {
  const entries = levels.map((level, index) => ({ level, href: `${packHref}/${index + 1}` }));

  function addToMyPack(): void {
    const firstDraftName = addLevelsAsDrafts(levels.join("\n"));
    navigate(`#/make/${firstDraftName}`);
  }

  return (
    <div class="home">
      <h1>{t(`A pack of ${levels.length} levels`, `레벨 ${levels.length}개 모음`)}</h1>
      <p class="row">
        <a class="button primary" href={`${packHref}/1`}>
          {t("Start playing", "시작하기")}
        </a>
        <button onClick={addToMyPack}>{t("Add to my pack", "내 모음에 추가")}</button>
      </p>
      <LevelList entries={entries} idPrefix="link" />
    </div>
  );
}

interface LinkedAttemptProps extends LinkProps {
  /** The attempt's moves, joined by hyphens, as in `L-L-R`. */
  route: string;
}

/** The screen at `#/watch/VERSION/DATA/ROUTE`, which replays somebody's attempt at a level. */
export function LinkedAttempt({ version, data, route }: LinkedAttemptProps): JSX.Element | null {
  const { value: attempt, error } = useAutoTask(async () => {
    const [level] = await readLink(version, data);
    // `prefix: null` means "do not draw the board". The call to `watch` draws it.
    const { title, briefing } = callEngine("describe", { level, prefix: null });
    const panel = callEngine("watch", { level, route: route.replaceAll("-", " ") });
    return { title, goal: briefing.goal, panels: [panel] };
  }, []);
  if (error) return <ErrorScreen text={error} />;
  if (!attempt) return null;

  return (
    <section class="watch">
      <h1>{attempt.title ?? t("An attempt", "도전 기록")}</h1>
      <p>{attempt.goal}</p>
      <Replay panels={attempt.panels} />
      <a class="button" href={`#/link/${version}/${data}`}>
        {t("Try it yourself", "직접 해 보기")}
      </a>
    </section>
  );
}
