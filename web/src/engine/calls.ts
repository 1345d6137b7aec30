// What the core is asked, and what it answers. `bindings/wasm` has the other side.

import type { Frame } from "../../../crates/render/src/page/board.js";

export interface BoardData {
  markup: string;
  inventory: string;
  frames: Frame[];
}

export interface Panel {
  heading: string;
  board: BoardData;
  ending: string;
  told_at: number;
  is_failed: boolean;
}

export interface Piece {
  name: string;
  icon: string;
}

/** A level in an editor, which may not be valid yet. */
export interface Sketch {
  title: string;
  motion: string;
  goal: string;
  /** 0 for none. */
  limit: number;
  climbs: number;
  jumps: number;
  map: string[];
  blocks: Place[];
  /** Its `title_ko`, `tip` and `tip_ko`. */
  meta: Record<string, unknown>;
}

/** A level's text in any format, which may be unfinished. */
export interface Source {
  text: string;
  /** The user's own symbols, which count only for a bare map. */
  legend?: string;
}

export interface Examined {
  /** As a line of JSON, unless there is an `error`. */
  level: string | null;
  error: string | null;
  notes: string[];
  /** Null if the text has no map that can be painted. */
  sketch: Sketch | null;
  /** The usual file ending of its format. A bare map has none. */
  extension: "toml" | "json" | null;
  uses_legend: boolean;
  /** If the text is JSON, all of it on one line. */
  line: string | null;
}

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

export interface Move {
  name: string;
  words: string;
  offset: Place;
  is_jump: boolean;
  /** Why it cannot be made now. */
  refusal: string | null;
}

export interface Outlook {
  to_win: number | null;
  next: string | null;
  /** A hint, or that the game is won or doomed. */
  message: string;
}

export interface Analysis {
  fields: Record<string, unknown>;
  findings: [label: string, finding: Span[]][];
  figures: string[];
  route: string | null;
  danger: string | null;
}

export interface Problem {
  name: string;
  aliases: string[];
  titles: string[];
  summary: string;
}

export interface Submission {
  problem: string;
  file: string;
  source: string;
  refusal: string | null;
  /** No fixed test is started after this many seconds. With null, they are all run. */
  timeout: number | null;
}

export interface Finding {
  /** Null if the browser cannot judge the program. */
  verdict: string | null;
  /** Whether the timeout has left fixed tests untried. */
  is_cut_short: boolean;
  report: Span[];
  input: string | null;
  panels: Panel[];
}

export type Place = [row: number, col: number];
export type Span = [style: string | null, text: string];

export interface Calls {
  art(_: object): { theme: string; pieces: Record<string, Piece> };
  built_in(_: object): string[];
  /** Every level of a text, as a line of JSON. */
  read(_: { text: string }): string[];
  /** A level in JSON as TOML, unless that would lose something. */
  editable(_: { text: string }): string;
  /** The lines of JSON Lines that hold several levels. */
  split(_: { draft: Source }): string[] | null;
  /** `name` is the title of a level that has none. */
  examine(_: { draft: Source; name: string }): Examined;
  /** The text with the least change that gives it this sketch, if there is one. */
  edit(_: { draft: Source; sketch: Sketch }): string | null;
  without_stale_findings(_: { draft: Source }): string;
  describe(_: { level: string; prefix: string | null }): {
    id: string;
    title: string | null;
    limit: number | null;
    briefing: { goal: string; rules: string[]; tip: string | null };
    pieces: Piece[];
    /** If there is a prefix for its ids. */
    board: BoardData | null;
  };
  play(_: { level: string; route: string[] }): {
    status: "playing" | "won" | "lost";
    defeat: string | null;
    hero: Place | null;
    moves: Move[];
    board: BoardData;
  };
  outlook(_: { level: string; route: string[]; fewest: number | null }): Outlook;
  watch(_: { level: string; route: string }): Panel;
  draw(_: { sketch: Sketch }): { board: BoardData; fault: string | null };
  analyze(_: { level: string }): Analysis;
  generate(_: Order): { json: string; toml: string };
  problems(_: object): { idea: string; problems: Problem[] }[];
  statement(_: { problem: string }): {
    sections: [heading: string, text: string][];
    function: [site: string, name: string] | null;
    example: string | null;
  };
  explain(_: { problem: string; input: string }): {
    answer: string;
    notes: string[];
    panels: Panel[];
  };
  suite(_: { problem: string }): [name: string, input: string, answer: string][];
  picture(_: { level: string; format: string; hasRoute: boolean }): Uint8Array<ArrayBuffer>;
  judge(_: Submission): Finding;
}

export type Name = keyof Calls;
export type Args<N extends Name> = Parameters<Calls[N]>[0];
export type Answer<N extends Name> = ReturnType<Calls[N]>;

export type ToWorker =
  | { module: WebAssembly.Module }
  | { call: Name; with: object; isKorean: boolean }
  | { ran: string };
export type FromWorker =
  { answer: unknown } | { error: string } | { progress: string } | { run: string };
