// The home screen, which lists the built-in levels, the endless series and the user's own pack (the
// levels that the user has made or opened).

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { callEngine } from "../engine";
import { fileDropHandlers } from "../files";
import { t } from "../language";
import { playableDrafts } from "../make/drafts";
import { openLevelFiles } from "../make/opening";
import { Markup, OpenButton } from "../parts/basics";
import { load } from "../storage";
import { allSeries, levelReached } from "./endless";
import { type LevelEntry, LevelList } from "./LevelList";

function builtInEntries(): LevelEntry[] {
  return callEngine("built_in", {}).map((level, index) => ({ level, href: `#/play/${index + 1}` }));
}

function addFilesToPack(files: File[]): void {
  void openLevelFiles(files);
}

export function Home(): JSX.Element {
  const builtIn = useMemo(builtInEntries, []);
  const pack = playableDrafts().map(({ name, level }) => ({ level, href: `#/mine/${name}` }));

  return (
    <div class="home" {...fileDropHandlers(addFilesToPack)}>
      <Welcome builtIn={builtIn} />
      <h2>{t("Learn the game", "차근차근 배우기")}</h2>
      <LevelList entries={builtIn} idPrefix="built" />
      <h2>{t("Endless levels", "끝없는 레벨")}</h2>
      <SeriesList />
      <h2>{t("Your pack", "내 레벨 모음")}</h2>
      <LevelList entries={pack} idPrefix="mine" />
      <p class="row">
        <a class="button" href="#/make">
          {t("Make a level", "레벨 만들기")}
        </a>
        <OpenButton
          label={t("Open level files", "레벨 파일 열기")}
          multiple
          onFiles={addFilesToPack}
        />
      </p>
    </div>
  );
}

/** The introduction, with a button to the first built-in level that the player has not won. */
function Welcome({ builtIn }: { builtIn: LevelEntry[] }): JSX.Element {
  // Only the ids are needed. `prefix: null` tells the engine not to draw the boards.
  const levelIds = useMemo(
    () => builtIn.map(({ level }) => callEngine("describe", { level, prefix: null }).id),
    [builtIn],
  );
  // A best score is stored under a level's id at the first win, so no score means "not won".
  const firstNotWon = levelIds.findIndex((id) => !load("best", id));
  // A player who has won every level starts again at the first.
  const number = firstNotWon === -1 ? 1 : firstNotWon + 1;

  return (
    <section class="welcome">
      <h1>{t("Find the shortest way out.", "가장 짧은 탈출로를 찾아보세요.")}</h1>
      <p>
        {t(
          "Keys, rising water, falling blocks and rolling marbles. A solver knows the fewest moves for every level, and tells you the moment that you can no longer win.",
          "열쇠와 문, 차오르는 물, 떨어지는 블록, 굴러가는 구슬. 레벨마다 최소 이동 횟수를 알려 주고, 더는 깰 수 없게 되면 바로 말해 줍니다.",
        )}
      </p>
      <a class="button primary large" href={builtIn[number - 1].href}>
        {number === 1
          ? t("Start playing", "시작하기")
          : t(`Go on with level ${number}`, `${number}번 레벨 이어서 하기`)}
      </a>
    </section>
  );
}

/** A card for each endless series, which leads to the level that the player has reached. */
function SeriesList(): JSX.Element {
  const pieces = useMemo(() => callEngine("art", {}).pieces, []);
  const cards = [...allSeries()].map(([name, { title, symbols }]) => {
    const number = levelReached(name);
    const icons = [...symbols].map((symbol) => pieces[symbol].icon).join("");
    return (
      <li>
        <a href={`#/endless/${name}/${number}`}>
          <Markup html={icons} />
          <span class="name">{title}</span>
          <span class="faint">{t(`Level ${number}`, `${number}단계`)}</span>
        </a>
      </li>
    );
  });
  return <ul class="kinds">{cards}</ul>;
}
