// The palette above the editor's board, where the user chooses what to paint.

import type { JSX } from "preact";

import type { Piece } from "../engine/calls";
import { t } from "../language";
import { Markup } from "../parts/basics";

const KEY_TOOL = "a";
const DOOR_TOOL = "A";
/** The palette's tools: wall, floor, hero, exit, key, door, water, block and decoy. */
const TOOLS = ["#", ".", "@", ">", KEY_TOOL, DOOR_TOOL, "~", "*", "&"];
const KEY_LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** The user's choice in the palette. */
export interface Brush {
  /** The chosen tool, which is named by its map symbol. */
  tool: string;
  /** The letter for keys and doors, in lower case. A key opens the doors that have its letter. */
  letter: string;
}

/** Returns the map symbol that a brush paints. */
export function symbolOf({ tool, letter }: Brush): string {
  if (tool === KEY_TOOL) return letter;
  if (tool === DOOR_TOOL) return letter.toUpperCase();
  return tool;
}

interface PaletteProps {
  /** The name and the icon for each map symbol. */
  pieces: Record<string, Piece>;
  brush: Brush;
  setBrush(brush: Brush): void;
}

export function Palette({ pieces, brush, setBrush }: PaletteProps): JSX.Element {
  return (
    <div class="palette" role="group" aria-label={t("What to paint", "그릴 것")}>
      {TOOLS.map((tool) => (
        <button aria-pressed={tool === brush.tool} onClick={() => setBrush({ ...brush, tool })}>
          <Markup html={pieces[symbolOf({ ...brush, tool })].icon} />
          {pieces[tool].name}
        </button>
      ))}
      <select
        aria-label={t("The letter of keys and doors", "열쇠와 문의 글자")}
        value={brush.letter}
        onChange={(event) => setBrush({ ...brush, letter: event.currentTarget.value })}
      >
        {KEY_LETTERS.map((letter) => (
          <option>{letter}</option>
        ))}
      </select>
    </div>
  );
}
