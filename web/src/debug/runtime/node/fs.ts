// Emulates Node's `fs` and `fs/promises`, as far as solutions use them to read and write files.
//
// Only the synchronous functions are implemented directly. Their versions with a callback or a
// promise do the same work at once, and deliver the result through the event loop.

import { Buffer } from "buffer";

import { type Disk, checkWritable } from "./disk";
import type { EventLoop } from "./event-loop";
import { type Chunk, ReadStream, WriteStream } from "./streams";

type PathOrDescriptor = string | number;

interface Options {
  encoding?: BufferEncoding;
  /** The descriptor for a stream to use, in place of opening a file. */
  fd?: number;
  /** How `writeFile` opens its file. */
  flag?: string;
  /** How `createWriteStream` opens its file. */
  flags?: string;
}

/** Node accepts the name of an encoding in place of the options. */
type OptionsArgument = Options | BufferEncoding | null;

/** The options of `readSync`. */
interface ReadOptions {
  /** Where in the buffer the bytes go. */
  offset?: number;
  /** The largest number of bytes to read. */
  length?: number;
  /** Where in the file to read. Null or a negative number means the current position. */
  position?: number | null;
}

/** The callback of an asynchronous function. Its error is null on success. */
type ResultCallback = (error: unknown, result?: unknown) => void;

/** The functions that also have a version with a callback and a version with a promise. */
const ASYNC_FUNCTION_NAMES = ["readFile", "writeFile", "appendFile", "stat", "access"] as const;

/** Returns the modules `fs` and `fs/promises`, by name. */
export function fsModules(loop: EventLoop, disk: Disk): Record<string, object> {
  const syncFunctions = { ...descriptorFunctions(disk), ...wholeFileFunctions(loop, disk) };

  const callbackFunctions: Record<string, unknown> = {};
  const promiseFunctions: Record<string, unknown> = {};
  for (const name of ASYNC_FUNCTION_NAMES) {
    const syncFunction = syncFunctions[`${name}Sync`] as (...args: unknown[]) => unknown;

    callbackFunctions[name] = (...args: unknown[]): void => {
      const callback = args.pop() as ResultCallback;
      runAndCallBackLater(loop, () => syncFunction(...args), callback);
    };
    promiseFunctions[name] = (...args: unknown[]): Promise<unknown> =>
      new Promise((resolve, reject) => {
        const settle: ResultCallback = (error, result) => (error ? reject(error) : resolve(result));
        runAndCallBackLater(loop, () => syncFunction(...args), settle);
      });
  }

  const promises = loop.guard("fs/promises", promiseFunctions);
  return {
    fs: { ...syncFunctions, ...callbackFunctions, ...streamFunctions(loop, disk), promises },
    "fs/promises": promises,
  };
}

/** Calls `operation` at once, and passes its result or error to `callback` in a later task. */
function runAndCallBackLater(
  loop: EventLoop,
  operation: () => unknown,
  callback: ResultCallback,
): void {
  try {
    const result = operation();
    loop.schedule(0, () => callback(null, result));
  } catch (error) {
    loop.schedule(0, () => callback(error, undefined));
  }
}

/**
 * Returns the functions that open and close a descriptor, and that read or write part of a file.
 */
function descriptorFunctions(disk: Disk) {
  return {
    /** Numeric flags, such as `fs.constants.O_RDONLY`, are all treated as "open for reading". */
    openSync(path: string, flags: unknown = "r"): number {
      return disk.open(path, typeof flags === "string" ? flags : "r");
    },

    closeSync(descriptor: number): void {
      disk.close(descriptor);
    },

    /** The offset, length and position may be separate arguments, or one object. */
    readSync(
      descriptor: number,
      buffer: Uint8Array,
      offsetOrOptions?: number | ReadOptions | null,
      length?: number,
      position?: number | null,
    ): number {
      if (typeof offsetOrOptions === "object") {
        return readInto(disk, descriptor, buffer, offsetOrOptions ?? {});
      }
      return readInto(disk, descriptor, buffer, { offset: offsetOrOptions, length, position });
    },

    /** The offset and length select a part of a buffer. A string is always written whole. */
    writeSync(descriptor: number, data: unknown, offset?: number, length?: number): number {
      let part = checkWritable(data);
      if (typeof part !== "string") {
        part = part.subarray(offset ?? 0).subarray(0, length ?? Infinity);
      }
      disk.write(descriptor, part);
      return Buffer.byteLength(part as string);
    },
  };
}

/** Reads from an open file into `buffer`, and returns the number of bytes that it read. */
function readInto(
  disk: Disk,
  descriptor: number,
  buffer: Uint8Array,
  options: ReadOptions,
): number {
  const offset = options.offset ?? 0;
  const length = options.length ?? buffer.byteLength - offset;
  const position = options.position ?? -1;
  const bytes = disk.read(descriptor, length, position < 0 ? undefined : position);

  // The buffer may be any typed array, but the offset always counts bytes.
  new Uint8Array(buffer.buffer, buffer.byteOffset).set(bytes, offset);
  return bytes.length;
}

/** Returns the functions that examine, read or write a file as a whole. */
function wholeFileFunctions(loop: EventLoop, disk: Disk) {
  function descriptorOf(file: PathOrDescriptor, flags: string): number {
    return typeof file === "number" ? file : disk.open(file, flags);
  }

  function statSync(file: PathOrDescriptor): object {
    const size = disk.size(descriptorOf(file, "r"));
    return loop.guard("Stats", { size, isFile: () => true, isDirectory: () => false });
  }

  return {
    statSync,
    fstatSync: statSync,

    existsSync(path: string): boolean {
      return disk.contents(path) !== undefined;
    },

    /** Throws if the file does not exist. */
    accessSync(path: string): void {
      disk.close(disk.open(path, "r"));
    },

    readFileSync(file: PathOrDescriptor, options?: OptionsArgument): Chunk {
      const bytes = disk.read(descriptorOf(file, "r"), Infinity);
      const { encoding } = parseOptions(options);
      return encoding ? bytes.toString(encoding) : bytes;
    },

    writeFileSync(file: PathOrDescriptor, data: unknown, options?: OptionsArgument): void {
      const flags = parseOptions(options).flag ?? "w";
      disk.write(descriptorOf(file, flags), checkWritable(data));
    },

    appendFileSync(file: PathOrDescriptor, data: unknown): void {
      disk.write(descriptorOf(file, "a"), checkWritable(data));
    },
  };
}

/** Returns the functions that open a file as a stream. */
function streamFunctions(loop: EventLoop, disk: Disk) {
  return {
    createReadStream(path: string, options?: OptionsArgument): ReadStream {
      const { fd, encoding } = parseOptions(options);
      const stream = new ReadStream(loop, disk, fd ?? disk.open(path, "r"));
      stream.setEncoding(encoding);
      return loop.guard("ReadStream", stream);
    },

    createWriteStream(path: string, options?: OptionsArgument): WriteStream {
      const { fd, flags = "w" } = parseOptions(options);
      const stream = new WriteStream(loop, disk, fd ?? disk.open(path, flags));
      return loop.guard("WriteStream", stream);
    },
  };
}

function parseOptions(options?: OptionsArgument): Options {
  if (typeof options === "string") return { encoding: options };
  return options ?? {};
}
