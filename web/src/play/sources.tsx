// The screens that find a level, and hand it to the game.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { ask, work } from "../engine";
import { useWork } from "../engine/tasks";
import { t } from "../language";
import { levelsOf } from "../links";
import { addDrafts, playable } from "../make/drafts";
import { Progress, Trouble } from "../parts/basics";
import { Replay } from "../parts/Replay";
import { go } from "../router";
import { load, save } from "../storage";
import { Game } from "./Game";
import { kinds, stageOf } from "./kinds";
import { Shelf } from "./Shelf";

const Missing = (): JSX.Element => (
  <Trouble text={t("There is no such level.", "없는 레벨입니다.")} />
);

export function BuiltIn({ number }: { number: number }): JSX.Element {
  const levels = useMemo(() => ask("built_in", {}), []);
  if (!levels[number - 1]) return <Missing />;
  const next = number < levels.length ? `#/play/${number + 1}` : "#/endless/keys/1";
  return <Game level={levels[number - 1]} label={`${number} / ${levels.length}`} next={next} />;
}

export function Mine({ name }: { name: string }): JSX.Element {
  const all = playable();
  const index = all.findIndex((draft) => draft.name === name);
  if (index < 0) return <Missing />;
  const [{ level }, next] = [all[index], all[index + 1] && `#/mine/${all[index + 1].name}`];
  return (
    <Game
      key={level}
      level={level}
      label={`${index + 1} / ${all.length}`}
      next={next}
      draft={name}
    />
  );
}

export function Endless({ kind: name, number }: { kind: string; number: number }): JSX.Element {
  const kind =
    Object.hasOwn(kinds(), name) && Number.isSafeInteger(number) && number > 0
      ? kinds()[name]
      : undefined;
  const task = useWork(
    async (job) => kind && work("generate", { ...kind.order(stageOf(number)), seed: number }, job),
    [],
  );
  if (!kind) return <Missing />;
  if (!task.value) return <Progress task={task} />;
  const reached = `endless/${name}`;
  const onWin = (): void =>
    save("setting", reached, String(Math.max(number + 1, Number(load("setting", reached) ?? 1))));
  return (
    <Game
      level={task.value.json}
      name={kind.name}
      label={String(number)}
      next={`#/endless/${name}/${number + 1}`}
      onWin={onWin}
    />
  );
}

export function Linked({
  version,
  data,
  number,
}: {
  version: string;
  data: string;
  number: number;
}): JSX.Element | null {
  const { value: levels, error } = useWork(() => levelsOf(version, data), []);
  if (!levels) return error ? <Trouble text={error} /> : null;
  const base = `#/link/${version}/${data}`;
  if (levels.length === 1) return <Game level={levels[0]} />;
  if (number !== 0) {
    if (!levels[number - 1]) return <Missing />;
    const next = number < levels.length ? `${base}/${number + 1}` : undefined;
    return (
      <Game
        level={levels[number - 1]}
        label={`${number} / ${levels.length}`}
        back={base}
        next={next}
      />
    );
  }
  return (
    <div class="home">
      <h1>{t(`A pack of ${levels.length} levels`, `레벨 ${levels.length}개 모음`)}</h1>
      <p class="row">
        <a class="button primary" href={`${base}/1`}>
          {t("Start playing", "시작하기")}
        </a>
        <button onClick={() => go(`#/make/${addDrafts(levels.join("\n"))}`)}>
          {t("Add to my pack", "내 모음에 추가")}
        </button>
      </p>
      <Shelf
        entries={levels.map((level, index) => ({ level, href: `${base}/${index + 1}` }))}
        name="link"
      />
    </div>
  );
}

export function Watch({
  version,
  data,
  route,
}: {
  version: string;
  data: string;
  route: string;
}): JSX.Element | null {
  const { value, error } = useWork(async () => {
    const [level] = await levelsOf(version, data);
    return {
      ...ask("describe", { level, prefix: null }),
      panels: [ask("watch", { level, route: route.replaceAll("-", " ") })],
    };
  }, []);
  if (!value) return error ? <Trouble text={error} /> : null;
  return (
    <section class="watch">
      <h1>{value.title ?? t("An attempt", "도전 기록")}</h1>
      <p>{value.briefing.goal}</p>
      <Replay panels={value.panels} />
      <a class="button" href={`#/link/${version}/${data}`}>
        {t("Try it yourself", "직접 해 보기")}
      </a>
    </section>
  );
}
