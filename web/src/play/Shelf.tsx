// Levels to choose from, each with its picture and the player's best.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { ask } from "../engine";
import { isKorean, t } from "../language";
import { Markup } from "../parts/basics";
import { load } from "../storage";

/** Past so many, levels have no picture, which keeps a large pack quick. */
const MOST_PICTURES = 48;
const LONGEST_PICTURED = 2500;

export interface Entry {
  level: string;
  href: string;
}

export function Shelf({ entries, name }: { entries: Entry[]; name: string }): JSX.Element {
  return (
    <ol class="shelf">
      {entries.map((entry, index) => (
        <Card key={entry.href} {...entry} number={index + 1} prefix={`${name}${index}-`} />
      ))}
    </ol>
  );
}

function Card({
  level,
  href,
  number,
  prefix,
}: Entry & { number: number; prefix: string }): JSX.Element {
  const isPictured = number <= MOST_PICTURES && level.length <= LONGEST_PICTURED;
  const { id, title, board } = useMemo(
    () => ask("describe", { level, prefix: isPictured ? prefix : null }),
    [level, prefix, isKorean.value],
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
        {best && (
          <span class={`badge ${best.moves === best.fewest ? "gold" : ""}`}>
            {best.moves === best.fewest ? "★" : "✓"} {t(`${best.moves} moves`, `${best.moves}번`)}
          </span>
        )}
      </a>
    </li>
  );
}
