// The calls that the engine offers, with the types of their arguments and answers.
//
// Arguments and answers cross as JSON. Their types are generated from the Rust code in
// `bindings/wasm`, whose `calls.rs` is the table of calls. This file adds the one call that does not
// use JSON, and re-exports the generated types for the rest of the app.

import type { JsonCalls } from "./types.generated";

export type * from "./types.generated";

export type Place = [row: number, col: number];

/** The engine's calls, each written as a function from its arguments to its answer. */
export interface Calls extends JsonCalls {
  /** Returns the bytes of a picture's file. `format` is that file's extension. */
  picture(args: { level: string; format: string; hasRoute: boolean }): Uint8Array<ArrayBuffer>;
}

export type CallName = keyof Calls;
export type Args<N extends CallName> = Parameters<Calls[N]>[0];
export type Answer<N extends CallName> = ReturnType<Calls[N]>;
