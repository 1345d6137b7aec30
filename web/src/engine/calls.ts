// The calls that the engine offers, with the types of their arguments and answers.
//
// Arguments and answers cross as JSON, so these types must match the Rust code in `bindings/wasm`.
// A level crosses as its text, and a route as a list of move names such as "L" or "UR".

import type { Frame } from "../../../crates/render/src/page/board.js";

/** A drawn board: its SVG, the HTML of the hero's inventory, and a frame for each move. */
export interface BoardData {
  markup: string;
  inventory: string;
  frames: Frame[];
}

/** One board of a replay, with the texts above and below it. */
export interface Panel {
  heading: string;
  board: BoardData;
  ending: string;
  /** The number of moves after which the `ending` is shown. */
  told_at: number;
  is_failed: boolean;
}

/** A kind of cell, with its name and its picture in SVG. */
export interface Piece {
  name: string;
  icon: string;
}

/** A level in an editor, which may not be valid yet. */
export interface Sketch {
  title: string;
  motion: string;
  goal: string;
  /** The move limit, or 0 for no limit. */
  limit: number;
  climbs: number;
  jumps: number;
  map: string[];
  blocks: Place[];
  /** The level's `title_ko`, `tip` and `tip_ko`. */
  meta: Record<string, unknown>;
}

/** A level's text in any format, which may be unfinished. */
export interface Source {
  text: string;
  /** The user's own symbols, which apply only to a bare map. */
  legend?: string;
}

/** What the engine has found in a draft's text. */
export interface Examined {
  /** The level as a line of JSON, or null if there is an `error`. */
  level: string | null;
  error: string | null;
  notes: string[];
  /** The map and the rules, or null if the text has no map that can be painted. */
  sketch: Sketch | null;
  /** The usual file extension for the text's format. A bare map has none. */
  extension: "toml" | "json" | null;
  uses_legend: boolean;
  /** The whole text on one line, if it is JSON. */
  line: string | null;
}

/** The wishes for a generated level. The generator chooses whatever is left out. */
export interface Order {
  seed: number;
  rows?: number;
  cols?: number;
  motion?: string;
  goal?: string;
  with?: string[];
  keys?: number;
  moves?: [number, number];
  unique?: boolean;
  deny?: string[];
}

/** A move that the level's rules offer. */
export interface Move {
  name: string;
  /** The move's description for the player. */
  words: string;
  /** The rows down and the columns right that the move goes. */
  offset: Place;
  is_jump: boolean;
  /** The reason why the move cannot be made now, or null if it can. */
  refusal: string | null;
}

/** What the solver says about a game in progress. */
export interface Outlook {
  /** The fewest further moves that win, or null if the game can no longer be won. */
  to_win: number | null;
  /** The first move of such a route. */
  next: string | null;
  /** A hint, or a sentence that says that the game is won or cannot be won. */
  message: string;
}

/** A level's analysis. `route` and `danger` are SVG overlays for its board. */
export interface Analysis {
  fields: Record<string, unknown>;
  findings: [label: string, finding: Span[]][];
  /** The level's row in the pack's table. */
  figures: string[];
  route: string | null;
  danger: string | null;
}

/** A problem of an online judge. */
export interface Problem {
  name: string;
  aliases: string[];
  titles: string[];
  summary: string;
}

/** A program to be judged. */
export interface Submission {
  problem: string;
  file: string;
  source: string;
  refusal: string | null;
  /** No fixed test is started after this many seconds. With null, they are all run. */
  timeout: number | null;
}

/** The result of judging a program. */
export interface Finding {
  /** The verdict, or null if the browser cannot judge the program. */
  verdict: string | null;
  /** Whether the timeout has left fixed tests untried. */
  is_cut_short: boolean;
  report: Span[];
  input: string | null;
  panels: Panel[];
}

export type Place = [row: number, col: number];
/** A piece of text with the CSS class that styles it, if any. */
export type Span = [style: string | null, text: string];

/** The engine's calls, each written as a function from its arguments to its answer. */
export interface Calls {
  /** Returns the boards' colours as CSS, and the piece for each map symbol. */
  art(_: object): { theme: string; pieces: Record<string, Piece> };
  /** Returns the texts of the built-in levels. */
  built_in(_: object): string[];
  /** Returns every level of a text, each as a line of JSON. */
  read(_: { text: string }): string[];
  /** Converts a level from JSON to TOML, unless that would lose something. */
  editable(_: { text: string }): string;
  /** Returns the lines of the text, if it is JSON Lines with several levels. */
  split(_: { draft: Source }): string[] | null;
  /** Reads a draft's text. `name` becomes the title of a level that has none. */
  examine(_: { draft: Source; name: string }): Examined;
  /** Changes the text as little as possible to match the sketch. Returns null if it cannot. */
  edit(_: { draft: Source; sketch: Sketch }): string | null;
  /** Returns the text without the generator's notes, if they no longer fit the level. */
  without_stale_findings(_: { draft: Source }): string;
  /** Returns what a player is told about a level. */
  describe(_: { level: string; prefix: string | null }): {
    id: string;
    title: string | null;
    limit: number | null;
    briefing: { goal: string; rules: string[]; tip: string | null };
    pieces: Piece[];
    /** The board, if the call gave a `prefix` for the ids in its SVG. */
    board: BoardData | null;
  };
  /** Returns the position after a route, and the moves that could come next. */
  play(_: { level: string; route: string[] }): {
    status: "playing" | "won" | "lost";
    defeat: string | null;
    hero: Place | null;
    moves: Move[];
    board: BoardData;
  };
  /** Solves the position after a route. `fewest` is the solver's answer for the start. */
  outlook(_: { level: string; route: string[]; fewest: number | null }): Outlook;
  watch(_: { level: string; route: string }): Panel;
  /** Draws a sketch. `fault` says why it is not a valid level yet. */
  draw(_: { sketch: Sketch }): { board: BoardData; fault: string | null };
  analyze(_: { level: string }): Analysis;
  generate(_: Order): { json: string; toml: string };
  problems(_: object): { idea: string; problems: Problem[] }[];
  statement(_: { problem: string }): {
    sections: [heading: string, text: string][];
    function: [site: string, name: string] | null;
    example: string | null;
  };
  /** Returns the answer to a problem's input, with replays of the search that finds it. */
  explain(_: { problem: string; input: string }): {
    answer: string;
    notes: string[];
    panels: Panel[];
  };
  /** Returns a problem's fixed tests. */
  suite(_: { problem: string }): [name: string, input: string, answer: string][];
  picture(_: { level: string; format: string; hasRoute: boolean }): Uint8Array<ArrayBuffer>;
  judge(_: Submission): Finding;
}

export type CallName = keyof Calls;
export type Args<N extends CallName> = Parameters<Calls[N]>[0];
export type Answer<N extends CallName> = ReturnType<Calls[N]>;
