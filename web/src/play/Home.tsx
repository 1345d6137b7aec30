import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { ask } from "../engine";
import { dropping } from "../files";
import { t } from "../language";
import { openFiles, playable } from "../make/drafts";
import { Markup, OpenButton } from "../parts/basics";
import { load } from "../storage";
import { kinds } from "./kinds";
import { Shelf } from "./Shelf";

export function Home(): JSX.Element {
  const builtIn = useMemo(
    () => ask("built_in", {}).map((level, index) => ({ level, href: `#/play/${index + 1}` })),
    [],
  );
  const ids = useMemo(
    () => builtIn.map(({ level }) => ask("describe", { level, prefix: null }).id),
    [],
  );
  const pieces = useMemo(() => ask("art", {}).pieces, []);
  const next = Math.max(
    0,
    ids.findIndex((id) => !load("best", id)),
  );
  const mine = playable().map(({ name, level }) => ({ level, href: `#/mine/${name}` }));
  const open = (files: File[]): void => void openFiles(files, "");
  return (
    <div class="home" {...dropping(open)}>
      <section class="welcome">
        <h1>{t("Find the shortest way out.", "가장 짧은 탈출로를 찾아보세요.")}</h1>
        <p>
          {t(
            "Keys, rising water, falling blocks and rolling marbles. A solver knows the fewest moves for every level, and tells you the moment that you can no longer win.",
            "열쇠와 문, 차오르는 물, 떨어지는 블록, 굴러가는 구슬. 레벨마다 최소 이동 횟수를 알려 주고, 더는 깰 수 없게 되면 바로 말해 줍니다.",
          )}
        </p>
        <a class="button primary large" href={builtIn[next].href}>
          {next === 0
            ? t("Start playing", "시작하기")
            : t(`Go on with level ${next + 1}`, `${next + 1}번 레벨 이어서 하기`)}
        </a>
      </section>
      <h2>{t("Learn the game", "차근차근 배우기")}</h2>
      <Shelf entries={builtIn} name="built" />
      <h2>{t("Endless levels", "끝없는 레벨")}</h2>
      <ul class="kinds">
        {Object.entries(kinds()).map(([name, kind]) => {
          const number = Number(load("setting", `endless/${name}`) ?? 1);
          return (
            <li>
              <a href={`#/endless/${name}/${number}`}>
                <Markup html={[...kind!.symbols].map((symbol) => pieces[symbol].icon).join("")} />
                <span class="name">{kind!.name}</span>
                <span class="faint">{t(`Level ${number}`, `${number}단계`)}</span>
              </a>
            </li>
          );
        })}
      </ul>
      <h2>{t("Your pack", "내 레벨 모음")}</h2>
      <Shelf entries={mine} name="mine" />
      <p class="row">
        <a class="button" href="#/make">
          {t("Make a level", "레벨 만들기")}
        </a>
        <OpenButton label={t("Open level files", "레벨 파일 열기")} multiple take={open} />
      </p>
    </div>
  );
}
