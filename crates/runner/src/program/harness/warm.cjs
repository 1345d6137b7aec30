// The server for warm runs: it runs a script many times, without starting Node again.
//
// It prints a line when it is ready. Then it runs the script once for each byte on standard input,
// and prints the exit code on a line. The standard streams of a run are the files ../input,
// ../output and ../errors. The arguments are the script, and the script's own arguments.
//
// Node cannot fork, and cannot replace its own standard streams. So every run shares this process,
// and the functions that reach those streams are replaced with ones that use the files of the run.

const { Console } = require("node:console");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { Readable, Writable } = require("node:stream");
const vm = require("node:vm");

const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;
const INVALID_DESCRIPTOR = -1;

// The script must see its own name where the name of this file was.
process.argv.splice(1, 1);
const filename = process.argv[1];
const moduleParameters = ["exports", "require", "module", "__filename", "__dirname"];
const script = vm.compileFunction(fs.readFileSync(filename, "utf8"), moduleParameters, { filename });

// The server keeps the real functions, since they are replaced below.
const { readSync: realReadSync, writeSync: realWriteSync } = fs;
const realExit = process.exit.bind(process);
const originalGlobals = new Set(Object.getOwnPropertyNames(globalThis));

/** Maps each standard descriptor and device to the file that takes its place in the current run. */
let redirections = new Map();
/**
 * The exit code of the latest run. It is undefined while a run is in progress.
 * @type {number | undefined}
 */
let exitCode = 0;

/** Makes the synchronous functions of `fs` apply the redirections. */
function redirectFileFunctions() {
  for (const name of ["readFileSync", "readSync", "writeFileSync", "writeSync", "appendFileSync"]) {
    const real = Reflect.get(fs, name);
    /** @type {(file: unknown, ...rest: unknown[]) => unknown} */
    const redirected = (file, ...rest) => real(redirections.get(file) ?? file, ...rest);
    Reflect.set(fs, name, redirected);
  }
}

/** Opens the files of a run, and puts them in place of the standard descriptors and devices. */
function openFiles() {
  redirections = new Map();
  redirections.set(STDIN, fs.openSync("../input", "r"));
  redirections.set(STDOUT, fs.openSync("../output", "w"));
  redirections.set(STDERR, fs.openSync("../errors", "w"));
  redirections.set("/dev/stdin", "../input");
  redirections.set("/dev/stdout", redirections.get(STDOUT));
}

/** Closes the files of a run. Code of that run which is still active can then write nothing. */
function closeFiles() {
  for (const descriptor of [STDIN, STDOUT, STDERR]) {
    fs.closeSync(redirections.get(descriptor));
  }
  for (const file of redirections.keys()) {
    redirections.set(file, INVALID_DESCRIPTOR);
  }
}

/**
 * Makes a stream that writes to a standard descriptor at once, without a buffer.
 * @param {number} descriptor
 */
function outputStream(descriptor) {
  return new Writable({
    write(chunk, _encoding, done) {
      fs.writeFileSync(descriptor, chunk);
      done();
    },
  });
}

/**
 * Replaces `process.stdin`, `process.stdout` or `process.stderr`.
 * @param {string} name
 * @param {number} fd
 * @param {Readable | Writable} stream
 */
function replaceStream(name, fd, stream) {
  Object.defineProperty(process, name, { value: Object.assign(stream, { fd }), configurable: true });
}

/** Gives the run new standard streams, and a console that writes to them. */
function replaceStreams() {
  const stdin = Readable.from([fs.readFileSync("../input")], { objectMode: false });
  const stdout = outputStream(STDOUT);
  const stderr = outputStream(STDERR);
  replaceStream("stdin", STDIN, stdin);
  replaceStream("stdout", STDOUT, stdout);
  replaceStream("stderr", STDERR, stderr);
  globalThis.console = new Console(stdout, stderr);
}

/** Deletes the global variables that an earlier run has created. */
function deleteNewGlobals() {
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!originalGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
  }
}

/** Starts a run. It goes on for as long as the event loop has work. */
function startRun() {
  openFiles();
  replaceStreams();
  deleteNewGlobals();

  const module = { exports: {} };
  const scriptRequire = Object.assign(createRequire(filename), { main: module });
  // The script's own modules must be loaded again, since they may keep state.
  for (const name of Object.keys(scriptRequire.cache)) {
    delete scriptRequire.cache[name];
  }

  exitCode = undefined;
  process.exitCode = undefined;
  script.call(module.exports, module.exports, scriptRequire, module, filename, path.dirname(filename));
}

/**
 * Ends the current run, unless it has ended already.
 * @param {number} code
 */
function endRun(code) {
  if (exitCode !== undefined) return;
  exitCode = code;
  process.emit("exit", code);
  process.removeAllListeners("exit");
  closeFiles();
}

redirectFileFunctions();

// The script's `process.exit` must end only the run. Throwing keeps the rest of the script from running.
process.exit = (code) => {
  endRun(Number(code ?? process.exitCode ?? 0));
  throw new Error("the program has exited");
};

process.on("uncaughtException", (error) => {
  if (exitCode === undefined) console.error(error);
  endRun(1);
});

// The event loop is empty, so a process of the script's own would exit here. This event also comes
// once before the first run, and then prints the line that says that the server is ready.
process.on("beforeExit", () => {
  endRun(Number(process.exitCode ?? 0));
  realWriteSync(STDOUT, `${exitCode}\n`);

  const hasRequest = realReadSync(STDIN, Buffer.alloc(1)) > 0;
  if (!hasRequest) realExit(0);
  setImmediate(startRun);
});
