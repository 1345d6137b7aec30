// A list of levels to choose from. Each is a card with a thumbnail and the player's best score.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { callEngine } from "../engine";
import { isKorean, t } from "../language";
import { Markup } from "../parts/basics";
import { type BestScore, load } from "../storage";

/** The number of levels at the start of a list that get a thumbnail. Drawing all would be slow. */
const MAX_THUMBNAILS = 48;
/** A level whose text is longer than this gets no thumbnail, for the same reason. */
const MAX_LENGTH_FOR_THUMBNAIL = 2500;

export interface LevelEntry {
  /** The level's text. */
  level: string;
  /** The address at which the level is played. */
  href: string;
}

interface LevelListProps {
  entries: LevelEntry[];
  /** The start of the ids in the thumbnails' SVG. Two lists on one page need different prefixes. */
  idPrefix: string;
}

export function LevelList({ entries, idPrefix }: LevelListProps): JSX.Element {
  return (
    <ol class="shelf">
      {entries.map((entry, index) => (
        <LevelCard
          key={entry.href}
          {...entry}
          number={index + 1}
          idPrefix={`${idPrefix}${index}-`}
        />
      ))}
    </ol>
  );
}

interface LevelCardProps extends LevelEntry {
  number: number;
  idPrefix: string;
}

function LevelCard({ level, href, number, idPrefix }: LevelCardProps): JSX.Element {
  const hasThumbnail = number <= MAX_THUMBNAILS && level.length <= MAX_LENGTH_FOR_THUMBNAIL;
  // A prefix for the SVG's ids asks the engine to draw the board. With null, it draws nothing.
  const { id, title, board } = useMemo(
    () => callEngine("describe", { level, prefix: hasThumbnail ? idPrefix : null }),
    [level, idPrefix, isKorean.value],
  );
  const best = load("best", id);

  return (
    <li>
      <a href={href}>
        <span class="thumbnail" aria-hidden="true">
          {board && <Markup html={board.markup} />}
        </span>
        <span class="name">
          <span class="faint">{number}</span> {title}
        </span>
        {best && <ScoreBadge {...best} />}
      </a>
    </li>
  );
}

function ScoreBadge({ moves, fewest }: BestScore): JSX.Element {
  const isOptimal = moves === fewest;
  return (
    <span class={`badge ${isOptimal ? "gold" : ""}`}>
      {isOptimal ? "★" : "✓"} {t(`${moves} moves`, `${moves}번`)}
    </span>
  );
}
