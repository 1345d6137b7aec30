// Emulates Node's file streams: the standard streams, and those that `fs` creates.
//
// The public members have the same names and meanings as in Node. Avoid Node's names for private
// members, because `EventLoop.guard` would then wrongly treat those members of Node as emulated.

import type { Buffer } from "buffer";
import { EventEmitter } from "events";

import { type Disk, STDIN, checkWritable } from "./disk";
import type { EventLoop } from "./event-loop";

/** The size of the chunks in which Node reads a file. The judge's standard input is a file too. */
const CHUNK_BYTES = 64 * 1024;

type Listener = Parameters<EventEmitter["on"]>[1];

/** A piece of a stream's data. It is a string if the stream has an encoding. */
export type Chunk = Buffer | string;

/**
 * A stream that reads a file, one chunk in each turn of the event loop.
 *
 * As in Node, it has two modes. In flowing mode, it emits each chunk as a `data` event. If the
 * program listens for `readable` events instead, each chunk is kept until the program calls `read`.
 */
export class ReadStream extends EventEmitter {
  readable = true;
  readableEnded = false;
  private encoding?: BufferEncoding;
  /** The first `data` listener starts the flow, unless the program has paused the stream before. */
  private flow: "not started" | "flowing" | "paused" = "not started";
  private isReadScheduled = false;
  /** The chunks that a `readable` event has announced, and that `read` has not returned yet. */
  private unreadChunks: Buffer[] = [];

  constructor(
    private readonly loop: EventLoop,
    private readonly disk: Disk,
    readonly fd: number,
  ) {
    super();
  }

  setEncoding(encoding: BufferEncoding | undefined): this {
    this.encoding = encoding;
    return this;
  }

  override on(event: string, listener: Listener): this {
    super.on(event, listener);
    if (event === "data" && this.flow === "not started") this.resume();
    if (event === "readable") this.scheduleRead();
    return this;
  }

  override addListener(event: string, listener: Listener): this {
    return this.on(event, listener);
  }

  resume(): this {
    this.flow = "flowing";
    this.scheduleRead();
    return this;
  }

  pause(): this {
    this.flow = "paused";
    return this;
  }

  destroy(): this {
    this.readable = false;
    return this;
  }

  /** Returns the next chunk, or null if none is ready. Reading a given size is not emulated. */
  read(size?: number): Chunk | null {
    if (size !== undefined) this.loop.terminateAsUnsupported("ReadStream.read(size)");
    const bytes = this.unreadChunks.shift();
    this.scheduleRead();
    return bytes ? this.decode(bytes) : null;
  }

  pipe(destination: WriteStream): WriteStream {
    this.on("data", (chunk: Chunk) => destination.write(chunk));
    return destination;
  }

  async toArray(): Promise<Chunk[]> {
    const chunks: Chunk[] = [];
    for await (const chunk of this) chunks.push(chunk);
    return chunks;
  }

  [Symbol.asyncIterator](): AsyncGenerator<Chunk> {
    return iterateEvents(this, { valueEvent: "data", endEvent: "end" });
  }

  private decode(bytes: Buffer): Chunk {
    return this.encoding ? bytes.toString(this.encoding) : bytes;
  }

  private scheduleRead(): void {
    if (this.isReadScheduled) return;
    this.isReadScheduled = true;
    this.loop.schedule(0, () => {
      this.isReadScheduled = false;
      this.readChunk();
    });
  }

  /** Reads the next chunk and announces it, if the program is waiting for one. */
  private readChunk(): void {
    const hasReadableListener = this.listenerCount("readable") > 0;
    const isDataWanted = hasReadableListener || this.flow === "flowing";
    if (!this.readable || !isDataWanted) return;

    const bytes = this.disk.read(this.fd, CHUNK_BYTES);
    if (bytes.length === 0) {
      this.announceEnd();
    } else if (hasReadableListener) {
      this.unreadChunks.push(bytes);
      this.emit("readable");
    } else {
      this.emit("data", this.decode(bytes));
      this.scheduleRead();
    }
  }

  /** Emits the events that Node emits at the end of a file, in the same order. */
  private announceEnd(): void {
    this.readable = false;
    this.emit("readable");
    this.readableEnded = true;
    this.emit("end");
    // Node never closes its standard input.
    if (this.fd !== STDIN) this.loop.schedule(0, () => this.emit("close"));
  }
}

/** A stream that writes to a file. It has no buffer, so every write takes effect at once. */
export class WriteStream extends EventEmitter {
  readonly writable = true;

  constructor(
    private readonly loop: EventLoop,
    private readonly disk: Disk,
    readonly fd: number,
  ) {
    super();
  }

  /**
   * Takes `(data, encoding?, callback?)`. It returns true, because there is never a need to wait.
   */
  write(data: unknown, ...rest: unknown[]): boolean {
    this.disk.write(this.fd, checkWritable(data));
    this.scheduleCallback(rest);
    return true;
  }

  /** Takes `(data?, encoding?, callback?)`. */
  end(...args: unknown[]): this {
    const [data] = args;
    if (data !== undefined && typeof data !== "function") this.write(data);

    this.scheduleCallback(args);
    this.loop.schedule(0, () => {
      this.emit("finish");
      this.emit("close");
    });
    return this;
  }

  // These three do nothing, because there is no buffer and all text is written as UTF-8.
  cork(): void {}
  uncork(): void {}
  setDefaultEncoding(): this {
    return this;
  }

  /** If the last of `args` is a function, calls it in a later turn of the event loop. */
  private scheduleCallback(args: unknown[]): void {
    const callback = args.at(-1);
    if (typeof callback === "function") this.loop.schedule(0, () => callback());
  }
}

/**
 * Returns an iterator over the value of each `valueEvent` that is emitted from this call until the
 * `endEvent`. Values are queued, so none is lost while the consumer is busy.
 */
export function iterateEvents<T>(
  emitter: EventEmitter,
  { valueEvent, endEvent }: { valueEvent: string; endEvent: string },
): AsyncGenerator<T> {
  const queue: T[] = [];
  let hasEnded = false;
  let wakeConsumer = (): void => {};

  // The listeners are added outside the generator, whose body runs only when it is first read.
  emitter.on(valueEvent, (value: T) => {
    queue.push(value);
    wakeConsumer();
  });
  emitter.on(endEvent, () => {
    hasEnded = true;
    wakeConsumer();
  });

  function nextEvent(): Promise<void> {
    return new Promise((resolve) => {
      wakeConsumer = resolve;
    });
  }

  async function* generate(): AsyncGenerator<T> {
    while (queue.length > 0 || !hasEnded) {
      if (queue.length === 0) await nextEvent();
      const queuedValues = queue.splice(0);
      yield* queuedValues;
    }
  }
  return generate();
}
