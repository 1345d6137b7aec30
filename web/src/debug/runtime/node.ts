// As much of Node as solutions use to read and to print.

type Listener = (...args: unknown[]) => unknown;

/** Thrown to end a program. */
export class Exit {
  constructor(public ending: { exit: number } | "output") {}
}

class Emitter {
  private listeners = new Map<string, Listener[]>();

  on(event: string, listener: Listener): this {
    this.listeners.set(event, [...(this.listeners.get(event) ?? []), listener]);
    return this;
  }

  once(event: string, listener: Listener): this {
    let isFirst = true;
    return this.on(event, (...args) => isFirst && ((isFirst = false), listener(...args)));
  }

  emit(event: string, ...args: unknown[]): void {
    this.listeners.get(event)?.forEach((listener) => listener.apply(this, args));
  }
}

/** `readline`'s. */
class Interface extends Emitter {
  isClosed = false;
  asked: Listener[] = [];

  constructor(public lines: string[]) {
    super();
  }

  question(_: string, listener: Listener): void {
    this.asked.push(listener);
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.emit("close");
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    yield* this.lines.splice(0);
  }
}

function inspect(value: unknown): string {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "bigint") return `${value}n`;
  if (value instanceof Error)
    return value.stack?.includes(value.message) ? value.stack : `${value}\n${value.stack}`;
  if (Array.isArray(value)) return value.length > 0 ? `[ ${value.map(inspect).join(", ")} ]` : "[]";
  if (Object.is(value, -0)) return "-0";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function format(...values: unknown[]): string {
  const [first, ...rest] = values;
  const fill = (text: string): string =>
    text.replace(/%[sdi]/g, (code) => (rest.length > 0 ? String(rest.shift()) : code));
  const all = typeof first === "string" ? [fill(first), ...rest] : values;
  return all.map((value) => (typeof value === "string" ? value : inspect(value))).join(" ");
}

/** A function of `body`, whose errors name `file` and its own lines. */
export function compile(
  body: string,
  file: string,
  names: string[] = [],
  kind = "function",
): Listener {
  return (0, eval)(
    `(${kind} (${names}) {{${body.replace(/^#!/, "//")}\n}})\n//# sourceURL=${file}`,
  );
}

/** The world of one run. */
export class Process {
  /** What was written, by descriptor or by name. */
  readonly written: Record<string, string> = { 1: "", 2: "" };
  private readonly interfaces: Interface[] = [];
  private readonly stdin = Object.assign(new Emitter(), {
    fd: 0,
    setEncoding: () => this.stdin,
    resume: () => this.stdin,
    pause() {},
  }) as Emitter;
  readonly process = new Emitter();
  readonly globals: Record<string, unknown>;

  constructor(
    private input: string,
    files: Record<string, string>,
    argv: string[],
    private mostOutput: number,
  ) {
    const stream = (fd: number): object => ({
      fd,
      write: (text: unknown) => (this.write(fd, text), true),
    });
    const print =
      (fd: number): Listener =>
      (...values) =>
        this.write(fd, `${format(...values)}\n`);
    const write = (to: string, text: unknown): void =>
      this.write(to === "/dev/stdout" ? 1 : to, text);
    const fs = {
      readFileSync(path: string | number, encoding?: unknown): unknown {
        const text = /^0$|dev\/stdin$/.test(`${path}`)
          ? input
          : files[`${path}`.replace(/^(\.?\/)+/, "")];
        if (text === undefined)
          throw new Error(`ENOENT: no such file or directory, open '${path}'`);
        return encoding
          ? text
          : Object.assign(new TextEncoder().encode(text), { toString: () => text });
      },
      existsSync: (path: string) => path in files || path === "/dev/stdin",
      writeFileSync: write,
      writeSync: write,
    };
    const createInterface = (): Interface => {
      this.interfaces.push(new Interface(input.replace(/\n$/, "").split("\n")));
      return this.interfaces.at(-1)!;
    };
    const modules: Record<string, object> = {
      fs,
      readline: { createInterface },
      process: this.process,
      path: {
        join: (...parts: string[]) => parts.join("/"),
        resolve: (...parts: string[]) => parts.join("/"),
      },
      os: { EOL: "\n" },
      util: { inspect, format },
      vm: {
        compileFunction: (body: string, names: string[], { filename }: { filename: string }) =>
          compile(body, filename, names),
      },
    };
    const module = { exports: {} };
    const require = (name: string): object => {
      const found = modules[name.replace("node:", "")];
      if (!found)
        throw new Error(
          `The module '${name}' is not there in a browser. The talchul command runs real Node.`,
        );
      return found;
    };
    const exit = (code = 0): never => {
      throw new Exit({ exit: Number(code) });
    };
    Object.assign(this.process, {
      argv,
      env: {},
      platform: "linux",
      exit,
      nextTick: queueMicrotask.bind(globalThis),
    });
    Object.assign(this.process, { stdin: this.stdin, stdout: stream(1), stderr: stream(2) });
    Object.assign(this.stdin, {
      [Symbol.asyncIterator]: () => new Interface([input])[Symbol.asyncIterator](),
    });
    this.globals = {
      require: Object.assign(require, { main: module }),
      module,
      exports: module.exports,
      process: this.process,
      console: {
        log: print(1),
        info: print(1),
        debug: print(1),
        error: print(2),
        warn: print(2),
        table: print(1),
        time() {},
        timeEnd() {},
      },
      global: globalThis,
      __dirname: ".",
    };
  }

  write(to: string | number, text: unknown): void {
    this.written[to] = (this.written[to] ?? "") + String(text);
    if (this.written[to].length > this.mostOutput) throw new Exit("output");
  }

  /** Hands the input to those who listen for it. `settle` waits for the program's promises. */
  async feed(settle: () => Promise<void>): Promise<void> {
    this.stdin.emit("data", this.input);
    for (const reader of this.interfaces) {
      for (const line of reader.lines.splice(0)) {
        const asker = reader.asked.shift();
        if (asker) asker(line);
        else reader.emit("line", line);
        if (asker) await settle();
      }
      await settle();
      reader.close();
    }
    this.stdin.emit("end");
  }

  complain(error: unknown): void {
    this.written[2] += `${inspect(error)
      .split("\n")
      .filter((line) => !line.includes("data:text"))
      .join("\n")}\n`;
  }
}
