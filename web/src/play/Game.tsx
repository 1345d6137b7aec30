// The screen on which one level is played.
//
// `useGame` holds the moves, `useAdvice` asks the solver about them, and the hooks in input.ts turn
// keys and gestures into moves. This file lays out the screen and records wins.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import { callEngine } from "../engine";
import type { MoveOption, Place } from "../engine/calls";
import { isKorean, t } from "../language";
import { shareLink } from "../links";
import { addLevelsAsDrafts } from "../make/drafts";
import { BoardView } from "../parts/BoardView";
import { marker } from "../parts/cells";
import { navigate } from "../router";
import { load, save } from "../storage";
import { ActionButtons, DirectionPad } from "./Controls";
import { HowToPlay, Legend } from "./Help";
import { useKeyboardInput, usePointerInput } from "./input";
import { MessageBox, chooseMessage } from "./MessageBox";
import { possibleJumps } from "./moves";
import { type Advice, useAdvice } from "./useAdvice";
import { type Position, useGame } from "./useGame";

interface GameProps {
  /** The level's text. To change the level, give the component a new `key`. */
  level: string;
  /** The title to show if the level has none. */
  fallbackTitle?: string;
  /** The level's place among others, such as "3 / 20". It is shown after the title. */
  numberLabel?: string;
  /** The address of the list that the level belongs to. */
  backHref?: string;
  /** The address of the next level, if there is one. */
  nextHref?: string;
  /** The name of the draft, if the level is from the user's pack. */
  draftName?: string;
  /** A callback for a win. It may be called more than once for the same win. */
  onWin?(): void;
}

export function Game(props: GameProps): JSX.Element {
  const { level, fallbackTitle, numberLabel, backHref = "#/play", nextHref, draftName } = props;
  const { id, title, limit, briefing, pieces } = useMemo(
    // `prefix: null` means "do not draw the board". The board comes from `useGame`.
    () => callEngine("describe", { level, prefix: null }),
    [isKorean.value],
  );
  const game = useGame(level);
  const { route, position } = game;
  const advice = useAdvice(level, game);

  useKeyboardInput(game, nextHref ?? backHref);
  const pointerHandlers = usePointerInput(game);

  // The player may win before the solver has found the fewest moves. This effect then runs again
  // when the number arrives.
  useEffect(() => {
    if (position.status !== "won") return;
    recordWin(id, route.length, advice.fewest);
    props.onWin?.();
  }, [position.status, advice.fewest]);

  const message = chooseMessage(game, advice.outlook, briefing.tip);
  return (
    <div class="game">
      <header>
        <a class="button quiet" href={backHref} aria-label={t("All levels", "레벨 목록")}>
          ‹
        </a>
        <h1>
          {title ?? fallbackTitle ?? t("A level", "레벨")} <span class="faint">{numberLabel}</span>
        </h1>
        <Score moveCount={route.length} limit={limit} fewest={advice.fewest} />
      </header>
      <div class="stage" {...pointerHandlers}>
        <BoardView
          board={position.board}
          moveCount={route.length}
          animatesLastMove={game.lastAction.type === "move"}
          overlay={moveMarkers(position, advice.hintedMove)}
        />
      </div>
      <div class="side">
        <MessageBox message={message} goal={briefing.goal} game={game} advice={advice} />
        <div class="hands">
          <DirectionPad game={game} hintedMove={advice.hintedMove} />
          <ActionButtons
            game={game}
            suggestsUndo={message.tone === "bad"}
            backHref={backHref}
            nextHref={nextHref}
          />
        </div>
        <Legend pieces={pieces} />
        <HowToPlay moves={position.moves} rules={briefing.rules} />
        <ShareAndEdit level={level} route={route} draftName={draftName} />
      </div>
    </div>
  );
}

/** Stores a win, and keeps the player's earlier score if that was better. */
function recordWin(levelId: string, moveCount: number, fewest: Advice["fewest"]): void {
  // The best score is undefined if this is the player's first win on the level.
  const best = load("best", levelId);
  save("best", levelId, {
    moves: Math.min(moveCount, best?.moves ?? Infinity),
    fewest: fewest ?? best?.fewest ?? null,
  });
}

/** Returns the board's overlay: a number where each jump lands, and an outline for the hint. */
function moveMarkers({ hero, moves }: Position, hintedMove: string | undefined): string {
  if (!hero) return "";
  const [row, col] = hero;
  const destination = ({ offset: [down, right] }: MoveOption): Place => [row + down, col + right];

  const markers = possibleJumps(moves).map((jump, index) =>
    marker(destination(jump), "landing", index + 1),
  );
  const hinted = moves.find((move) => move.name === hintedMove);
  if (hinted) markers.push(marker(destination(hinted), "hinted"));
  return markers.join("");
}

interface ScoreProps {
  moveCount: number;
  /** The level's move limit, if it has one. */
  limit: number | null;
  fewest: Advice["fewest"];
}

function Score({ moveCount, limit, fewest }: ScoreProps): JSX.Element {
  // `fewest` is null if no route wins, and undefined while the solver is still working.
  const isUnsolvable = fewest === null;
  return (
    <dl class="score">
      <div>
        <dt>{t("Moves", "이동")}</dt>
        <dd class="moves">
          {moveCount}
          {limit && <span class="faint"> / {limit}</span>}
        </dd>
      </div>
      <div>
        <dt>{t("Fewest", "최소")}</dt>
        <dd class="fewest">{isUnsolvable ? "–" : (fewest ?? "?")}</dd>
      </div>
    </dl>
  );
}

interface ShareAndEditProps {
  level: string;
  route: string[];
  draftName: string | undefined;
}

function ShareAndEdit({ level, route, draftName }: ShareAndEditProps): JSX.Element {
  // A link holds JSON, but the level's text may be in another format.
  const asJsonLines = (): string[] => callEngine("read", { text: level });

  function edit(): void {
    const name = draftName ?? addLevelsAsDrafts(level);
    navigate(`#/make/${name}`);
  }

  return (
    <p class="row small">
      <button class="quiet" onClick={() => shareLink(asJsonLines())}>
        {t("Share level", "레벨 공유")}
      </button>
      <button
        class="quiet"
        disabled={route.length === 0}
        onClick={() => shareLink(asJsonLines(), route)}
      >
        {t("Share my attempt", "내 기록 공유")}
      </button>
      <button class="quiet" onClick={edit}>
        {draftName ? t("Edit", "고치기") : t("Edit a copy", "복사해서 고치기")}
      </button>
    </p>
  );
}
