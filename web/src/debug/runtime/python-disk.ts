// Sets up Pyodide's in-memory file system so that a program sees the same files as under the
// `talchul` command. Standard input is a regular file, standard output and standard error act like
// pipes, and each run starts in a clean working folder.

import type { PyodideAPI } from "pyodide";

import type { RunRecord } from "./run-record";

/** Emscripten's file system, which Pyodide is built on. */
type FileSystem = PyodideAPI["FS"];

const WORKING_FOLDER = "/work";

const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;
/** The path of each standard stream, indexed by its file descriptor. */
const STREAM_PATHS = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];

/** The major number of the output devices. Emscripten uses lower numbers for its own devices. */
const DEVICE_MAJOR_NUMBER = 200;
const READ_WRITE_MODE = 0o666;
/** Emscripten's error number for a broken pipe. */
const EPIPE = 64;
/**
 * The number of broken-pipe errors after which a program is stopped by force. A program that
 * continues to print after that many errors is catching them.
 */
const MAX_REJECTED_WRITES = 100;

export class PythonDisk {
  /** The record of the current run, which receives the program's output. */
  private record?: RunRecord;
  /** The number of writes to standard output that have failed since the current run ended. */
  private rejectedWrites = 0;

  constructor(private readonly fs: FileSystem) {
    for (const path of STREAM_PATHS) fs.unlink(path);
    this.createOutputDevice(STDOUT, (text) => this.writeStdout(text));
    this.createOutputDevice(STDERR, (text) => this.record?.writeStderr(text));

    // The links in Emscripten's own `/proc/self/fd` cannot be opened, so they are replaced.
    fs.rename("/proc", "/emscripten");
    fs.mkdirTree("/proc/self/fd");
    for (const [descriptor, path] of STREAM_PATHS.entries()) {
      fs.symlink(path, `/proc/self/fd/${descriptor}`);
    }
    fs.symlink("/proc/self/fd", "/dev/fd");

    fs.mkdir(WORKING_FOLDER);
  }

  /**
   * Removes what the last run left behind, and creates the input and the files for the next run.
   */
  reset(input: string, files: Record<string, string>, record: RunRecord): void {
    const { fs } = this;
    this.record = record;
    this.rejectedWrites = 0;

    this.closeAllFiles();
    fs.chdir(WORKING_FOLDER);
    this.emptyFolder(WORKING_FOLDER);
    this.emptyFolder("/tmp");

    for (const [name, text] of Object.entries(files)) this.createFile(name, text);
    this.createFile(STREAM_PATHS[STDIN], input);

    // No file is open, so these get the descriptors 0, 1 and 2.
    fs.open(STREAM_PATHS[STDIN], "r");
    fs.open(STREAM_PATHS[STDOUT], "w");
    fs.open(STREAM_PATHS[STDERR], "w");
  }

  /**
   * Returns the text of a file in the working folder, or an empty string if there is no such file.
   */
  readText(name: string): string {
    const path = `${WORKING_FOLDER}/${name}`;
    if (!this.fs.analyzePath(path).exists) return "";
    return new TextDecoder().decode(this.fs.readFile(path));
  }

  private closeAllFiles(): void {
    // Emscripten's table of open files is not in its type declarations. A free slot is null.
    for (const stream of Reflect.get(this.fs, "streams")) {
      if (stream) this.fs.close(stream);
    }
  }

  private emptyFolder(folder: string): void {
    const { fs } = this;
    for (const name of fs.readdir(folder)) {
      if (name === "." || name === "..") continue;
      const path = `${folder}/${name}`;
      if (fs.isDir(fs.lstat(path).mode)) {
        this.emptyFolder(path);
        fs.rmdir(path);
      } else {
        fs.unlink(path);
      }
    }
  }

  /** Writes a file. If its path is relative, the folders that lead to it are created too. */
  private createFile(path: string, text: string): void {
    if (!path.startsWith("/")) {
      const parentFolder = path.replace(/[^/]*$/, "");
      this.fs.mkdirTree(`${WORKING_FOLDER}/${parentFolder}`);
    }
    this.fs.writeFile(path, new TextEncoder().encode(text));
  }

  /** Creates the device behind a standard stream, which passes all that is written to `onText`. */
  private createOutputDevice(descriptor: number, onText: (text: string) => void): void {
    // One decoder serves all writes, because a character's bytes may be split between two of them.
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    function write(_stream: unknown, heap: Int8Array, start: number, length: number): number {
      const bytes = heap.subarray(start, start + length);
      onText(decoder.decode(bytes, { stream: true }));
      return length;
    }

    const device = this.fs.makedev(DEVICE_MAJOR_NUMBER, descriptor);
    this.fs.registerDevice(device, { write } as never);
    this.fs.mkdev(STREAM_PATHS[descriptor], READ_WRITE_MODE, device);
  }

  /**
   * Records the program's output, and stops a program that has exceeded the output limit. Such a
   * program first gets Python's `BrokenPipeError`. If it keeps printing, a JavaScript error is
   * thrown, which Python cannot catch and which crashes Pyodide.
   */
  private writeStdout(text: string): void {
    this.record?.writeStdout(text);
    if (!this.record?.hasEnded) return;

    this.rejectedWrites += 1;
    if (this.rejectedWrites > MAX_REJECTED_WRITES) {
      throw new Error("the program prints without end");
    }
    throw new this.fs.ErrnoError(EPIPE);
  }
}
