// Emulates Node's `readline` and `readline/promises`, for input that is not a terminal.

import { EventEmitter } from "events";

import { errorWithCode } from "./errors";
import type { EventLoop } from "./event-loop";
import { type Chunk, type ReadStream, type WriteStream, iterateEvents } from "./streams";

interface Options {
  input: ReadStream;
  output?: WriteStream;
  prompt?: string;
}

type AnswerCallback = (line: string) => void;

/**
 * Node's `readline.Interface`, which splits a stream into lines.
 *
 * As in Node, all the lines of a chunk are delivered at once, even if the program has paused or has
 * not asked for them. A line goes to the pending `question` if there is one, and is otherwise
 * emitted as a `line` event.
 */
class Interface extends EventEmitter {
  closed = false;
  readonly input: ReadStream;
  readonly output?: WriteStream;
  private promptText: string;
  /** The text after the last line break so far. The next chunk may continue it. */
  private partialLine = "";
  /** The callback of the `question` that waits for the next line. */
  private pendingAnswer?: AnswerCallback;
  /** The one iterator that all `for await` loops over this interface share. */
  private lineIterator?: AsyncGenerator<string>;

  // The listeners on the input are kept in fields, so that `close` can remove them.
  private readonly onData = (chunk: Chunk): void => this.splitIntoLines(chunk.toString());
  private readonly onEnd = (): void => {
    if (this.partialLine) this.emit("line", this.partialLine);
    this.close();
  };

  constructor(optionsOrInput: Options | ReadStream, output?: WriteStream) {
    super();
    const options = "input" in optionsOrInput ? optionsOrInput : { input: optionsOrInput, output };
    this.input = options.input;
    this.output = options.output;
    this.promptText = options.prompt ?? "> ";

    this.input.on("data", this.onData);
    this.input.on("end", this.onEnd);
    this.input.resume();
  }

  /** The callback is the last argument. Any options before it are ignored. */
  question(query: string, ...rest: unknown[]): void {
    if (this.closed) throw errorWithCode("ERR_USE_AFTER_CLOSE", "readline was closed");
    // As in Node, a second question does not replace one that is still waiting.
    this.pendingAnswer ??= rest.at(-1) as AnswerCallback;
    this.resume();
    this.output?.write(query);
  }

  setPrompt(text: string): void {
    this.promptText = text;
  }

  prompt(): void {
    this.resume();
    this.output?.write(this.promptText);
  }

  pause(): this {
    this.input.pause();
    return this;
  }

  resume(): this {
    this.input.resume();
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;

    this.input.pause();
    this.input.off("data", this.onData);
    this.input.off("end", this.onEnd);
    this.emit("close");
  }

  [Symbol.asyncIterator](): AsyncGenerator<string> {
    this.lineIterator ??= iterateEvents(this, { valueEvent: "line", endEvent: "close" });
    return this.lineIterator;
  }

  private splitIntoLines(text: string): void {
    const lines = (this.partialLine + text).split(/\r?\n/);
    this.partialLine = lines.pop()!;
    for (const line of lines) this.deliverLine(line);
  }

  private deliverLine(line: string): void {
    // The callback is cleared before it is called, because it may ask the next question.
    const answer = this.pendingAnswer;
    this.pendingAnswer = undefined;
    if (answer) answer(line);
    else this.emit("line", line);
  }
}

/** The `Interface` of `readline/promises`, whose `question` returns a promise. */
class PromiseInterface extends Interface {
  override question(query: string): Promise<string> {
    return new Promise((resolve) => super.question(query, resolve));
  }
}

/** Returns the modules `readline` and `readline/promises`, by name. */
export function readlineModules(loop: EventLoop): Record<string, object> {
  const promises = loop.guard("readline/promises", createModule(loop, PromiseInterface));
  return {
    readline: { ...createModule(loop, Interface), promises },
    "readline/promises": promises,
  };
}

function createModule(loop: EventLoop, InterfaceClass: typeof Interface): object {
  // This must not be an arrow function, because programs also call it with `new`.
  function createInterface(optionsOrInput: Options | ReadStream, output?: WriteStream): Interface {
    return loop.guard("Interface", new InterfaceClass(optionsOrInput, output));
  }
  return { createInterface, Interface: createInterface };
}
