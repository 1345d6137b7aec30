// What passes between the page and the worker that runs a user's program.

export interface Program {
  file: string;
  source: string;
  /** If the solution is one function. */
  callee: [site: string, name: string] | null;
}

/** The first message. Its answer is what the language says against the source, which may be empty. */
export interface Setup extends Program {
  python?: Record<"asm" | "wasm" | "stdlib" | "lock", ArrayBuffer>;
}

export interface Request {
  input: string;
  /** A file that is to hold the input too. */
  copy_to: string | null;
  millis: number;
  /** In bytes. */
  memory: number;
  output: number;
}

export interface Reply {
  ending: { exit: number } | "stack" | "time" | "memory" | "output";
  stdout: string;
  stderr: string;
}

export interface Runtime {
  refusal: string;
  run(request: Request): Promise<Reply>;
}

/** Where the harness of a function puts its value, which then counts as the output. */
export const VALUE_FILE = "talchul-value";
/** So much of the end of standard error is kept. */
export const KEPT_ERRORS = 1 << 14;
