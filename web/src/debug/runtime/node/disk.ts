// The in-memory file system of one emulated Node process.
//
// It is a map from absolute paths to contents, with no folders, and a table of open files. Writes
// always append. What is written to standard output or standard error goes to the run's record.

import { Buffer } from "buffer";
import path from "path-browserify";

import { errorWithCode } from "./errors";
import type { EventLoop } from "./event-loop";

export const WORKING_FOLDER = "/work";

/** The file descriptors of the standard streams. */
export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/** Other paths under which programs open the standard streams. */
const STREAM_ALIASES = new Map([
  // Some online judges run a program from `/`, so some solutions write `dev/stdin` without the
  // first slash.
  [`${WORKING_FOLDER}/dev/stdin`, "/dev/stdin"],
  ["/dev/fd/0", "/dev/stdin"],
  ["/dev/fd/1", "/dev/stdout"],
  ["/dev/fd/2", "/dev/stderr"],
  ["/proc/self/fd/0", "/dev/stdin"],
  ["/proc/self/fd/1", "/dev/stdout"],
  ["/proc/self/fd/2", "/dev/stderr"],
]);

/** The data that Node accepts for writing. */
type WritableData = string | Uint8Array;

interface OpenFile {
  path: string;
  /** The offset of the next byte to read. */
  position: number;
}

export class Disk {
  /** The contents of each file, by its absolute path. */
  private readonly files = new Map<string, Buffer>();
  /** The open files, indexed by descriptor. The descriptor of a closed file is never used again. */
  private readonly openFiles: (OpenFile | undefined)[] = [];
  /** One decoder serves all output, because a character's bytes may be split between two writes. */
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });

  /** `initialFiles` holds the text of each file by its name, and must include `/dev/stdin`. */
  constructor(
    private readonly loop: EventLoop,
    initialFiles: Record<string, string>,
  ) {
    const devices = { "/dev/stdout": "", "/dev/stderr": "", "/dev/null": "" };
    for (const [name, text] of Object.entries({ ...devices, ...initialFiles })) {
      const bytes = new TextEncoder().encode(text);
      this.files.set(resolvePath(name), Buffer.from(bytes.buffer));
    }

    // These get the descriptors 0, 1 and 2. Any descriptor can be written to, whatever its flags.
    for (const name of ["/dev/stdin", "/dev/stdout", "/dev/stderr"]) this.open(name, "r");
  }

  /** Returns a whole file, or undefined if it does not exist. */
  contents(name: string): Buffer | undefined {
    return this.files.get(resolvePath(name));
  }

  /** Opens a file with Node's `flags`, such as `r`, `w` or `a`, and returns its descriptor. */
  open(name: string, flags: string): number {
    const filePath = resolvePath(name);
    const exists = this.files.has(filePath);
    if (flags.startsWith("r") && !exists) {
      throw errorWithCode("ENOENT", `ENOENT: no such file or directory, open '${name}'`);
    }
    if (flags.startsWith("w") || !exists) this.files.set(filePath, Buffer.alloc(0));

    const descriptor = this.openFiles.length;
    this.openFiles.push({ path: filePath, position: 0 });
    return descriptor;
  }

  close(descriptor: number): void {
    // This throws if the file is not open.
    this.openFileOf(descriptor);
    this.openFiles[descriptor] = undefined;
  }

  /** Returns the length of an open file, in bytes. */
  size(descriptor: number): number {
    return this.contentsOf(this.openFileOf(descriptor)).length;
  }

  /**
   * Returns a copy of up to `maxBytes` bytes, starting at `position`. Without a position, it reads
   * from the file's current position and moves that forward.
   */
  read(descriptor: number, maxBytes: number, position?: number): Buffer {
    const file = this.openFileOf(descriptor);
    const contents = this.contentsOf(file);

    const start = position ?? file.position;
    const end = Math.min(start + maxBytes, contents.length);
    const bytes = Buffer.from(contents.subarray(start, end));

    if (position === undefined) file.position += bytes.length;
    return bytes;
  }

  /**
   * Appends `data` to an open file. If the output limit is exceeded, this throws to stop the
   * program.
   */
  write(descriptor: number, data: WritableData): void {
    const file = this.openFileOf(descriptor);
    if (file.path === "/dev/stdout") {
      this.loop.record.writeStdout(this.decode(data));
    } else if (file.path === "/dev/stderr") {
      this.loop.record.writeStderr(this.decode(data));
    } else {
      const added = Buffer.from(data as string);
      this.files.set(file.path, Buffer.concat([this.contentsOf(file), added]));
    }
    this.loop.throwIfEnded();
  }

  private decode(data: WritableData): string {
    return typeof data === "string" ? data : this.decoder.decode(data, { stream: true });
  }

  private openFileOf(descriptor: number): OpenFile {
    const file = this.openFiles[descriptor];
    if (!file) throw errorWithCode("EBADF", "EBADF: bad file descriptor");
    return file;
  }

  private contentsOf(file: OpenFile): Buffer {
    // Files are never deleted, so an open file always exists.
    return this.files.get(file.path)!;
  }
}

/** Returns the one absolute path under which the file called `name` is stored. */
function resolvePath(name: string): string {
  const absolutePath = path.resolve(WORKING_FOLDER, String(name));
  return STREAM_ALIASES.get(absolutePath) ?? absolutePath;
}

/**
 * Returns `data` if Node can write it. For any other value, such as a number, throws Node's error.
 */
export function checkWritable(data: unknown): WritableData {
  if (typeof data === "string" || ArrayBuffer.isView(data)) return data as WritableData;
  const message = `The data must be a string, a Buffer or a Uint8Array. Received type ${typeof data}`;
  throw Object.assign(new TypeError(message), { code: "ERR_INVALID_ARG_TYPE" });
}
