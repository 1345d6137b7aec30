// Runs a script once for each byte on standard input, without starting Node again.
//
// Each run has ../input, ../output and ../errors as its standard streams, and its exit code is
// printed on a line. A first line says that all is ready.

const { Console } = require("node:console");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { Readable, Writable } = require("node:stream");
const vm = require("node:vm");

process.argv.splice(1, 1);
const filename = process.argv[1];
const names = ["exports", "require", "module", "__filename", "__dirname"];
const script = vm.compileFunction(fs.readFileSync(filename, "utf8"), names, { filename });
const { readSync, writeSync } = fs;
const exit = process.exit.bind(process);
const globals = new Set(Object.getOwnPropertyNames(globalThis));

/** What stands for each descriptor and device in this run. Once it has ended, nothing valid. */
let files = new Map();
/** @type {number | undefined} */
let status = 0;

for (const name of ["readFileSync", "readSync", "writeFileSync", "writeSync", "appendFileSync"]) {
  const real = Reflect.get(fs, name);
  /** @type {(file: unknown, ...rest: unknown[]) => unknown} */
  const redirected = (file, ...rest) => real(files.get(file) ?? file, ...rest);
  Reflect.set(fs, name, redirected);
}

/** @param {number} code */
function end(code) {
  if (status !== undefined) return;
  status = code;
  process.emit("exit", code);
  process.removeAllListeners("exit");
  [0, 1, 2].forEach((number) => fs.closeSync(files.get(number)));
  files = new Map([...files.keys()].map((file) => [file, -1]));
}

function run() {
  const opened = [fs.openSync("../input", "r"), fs.openSync("../output", "w"), fs.openSync("../errors", "w")];
  files = new Map([["/dev/stdin", "../input"]]);
  opened.forEach((descriptor, number) => files.set(number, descriptor));
  files.set("/dev/stdout", opened[1]);
  const stdin = Readable.from([fs.readFileSync("../input")], { objectMode: false });
  const [stdout, stderr] = [1, 2].map(
    (number) =>
      new Writable({
        write(chunk, _, done) {
          fs.writeFileSync(number, chunk);
          done();
        },
      }),
  );
  Object.entries({ stdin, stdout, stderr }).forEach(([name, stream], fd) => {
    Object.defineProperty(process, name, { value: Object.assign(stream, { fd }), configurable: true });
  });
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!globals.has(name)) Reflect.deleteProperty(globalThis, name);
  }
  globalThis.console = new Console(stdout, stderr);
  const module = { exports: {} };
  const own = Object.assign(createRequire(filename), { main: module });
  Object.keys(own.cache).forEach((name) => delete own.cache[name]);
  status = process.exitCode = undefined;
  script.call(module.exports, module.exports, own, module, filename, path.dirname(filename));
}

process.exit = (code) => {
  end(Number(code ?? process.exitCode ?? 0));
  throw new Error("the program has exited");
};
process.on("uncaughtException", (error) => {
  if (status === undefined) console.error(error);
  end(1);
});
// Nothing is left to do, so a process of its own would end here.
process.on("beforeExit", () => {
  end(Number(process.exitCode ?? 0));
  writeSync(1, `${status}\n`);
  if (readSync(0, Buffer.alloc(1)) === 0) exit(0);
  setImmediate(run);
});
