// Python, as Pyodide. The sandbox allows no request, so its files are handed in.
//
// Pyodide takes seconds to start, so all the runs share one. Each begins with a copy of the memory
// that the interpreter had before the first, and with an empty working folder. So nothing that a
// run does can reach the next.

import { type PyodideAPI, loadPyodide } from "pyodide";

import call from "../../../../crates/runner/src/program/harness/call.py?raw";
import harness from "./harness.py?raw";
import {
  type Ending,
  type Program,
  type Reply,
  type Request,
  type Runtime,
  type Setup,
  VALUE_FILE,
} from "./messages";
import { exhaustion } from "./node/errors";
import { Outcome } from "./outcome";
import { PythonDisk } from "./python-disk";

type Files = NonNullable<Setup["python"]>;

/** The functions of `harness.py`. */
interface Harness {
  check(path: string, source: string): string;
  prepare(path: string, source: string): void;
  preload(names: string): void;
  run(args: string): number;
  standard_modules(): string;
  lacking(errors: string): string;
}

/** What is used of the Emscripten module under Pyodide. */
interface Heap {
  HEAPU8: Uint8Array;
  /** With 0, gives the end of the memory that has been in use. */
  _sbrk(more: number): number;
}

const CALLER = "talchul_call.py";
const PAGE_BYTES = 1 << 16;
/** Objects take up to this many times the memory on a judge, where a pointer has 64 bits and not 32. */
const WIDENING = 2;

async function load(files: Files): Promise<PyodideAPI> {
  const decoder = new TextDecoder();
  globalThis.fetch = async (url) =>
    new Response(String(url).endsWith(".wasm") ? files.wasm : files.stdlib, {
      headers: { "Content-Type": "application/wasm" },
    });
  const asm = await import(
    /* @vite-ignore */ `data:text/javascript,${encodeURIComponent(decoder.decode(files.asm))}`
  );
  return loadPyodide({
    indexURL: "https://pyodide.invalid/",
    packageBaseUrl: "https://pyodide.invalid/",
    lockFileContents: decoder.decode(files.lock),
    createPyodideModule: asm.default,
  });
}

function loadHarness(pyodide: PyodideAPI): Harness {
  const scope = pyodide.toPy({ __name__: "harness" });
  pyodide.runPython(harness, { globals: scope, filename: "harness" });
  // Each proxy is made once, since one made after the copy of the memory would not outlive a run.
  const names = ["check", "prepare", "preload", "run", "standard_modules", "lacking"];
  return Object.fromEntries(names.map((name) => [name, scope.get(name)])) as unknown as Harness;
}

/** The source is text already, so a comment that names its encoding would only mislead Python. */
function withoutCodingComment(source: string): string {
  return source.replace(/^((?:.*\n)?[ \t]*)#.*?coding[:=].*/, "$1#");
}

class Python implements Runtime {
  readonly refusal: string;
  private readonly harness: Harness;
  private readonly heap: Heap;
  private readonly disk: PythonDisk;
  private cleanMemory = new Uint8Array();
  /** The standard modules that a run has imported, or that are in the clean memory. */
  private readonly modules = new Set<string>();
  private mostMemory = Infinity;
  /** Whether the browser has refused memory that the problem allows. */
  private wasRefused = false;

  constructor(
    pyodide: PyodideAPI,
    private readonly program: Program,
  ) {
    const { file, source, callee } = program;
    this.harness = loadHarness(pyodide);
    this.heap = (pyodide as unknown as { _module: Heap })._module;
    this.disk = new PythonDisk(pyodide.FS);
    this.refusal = this.harness.check(file, source);
    if (this.refusal) return;
    this.harness.prepare(callee ? CALLER : file, callee ? call : source);
    this.boundMemory();
    this.keepMemory();
  }

  async run({ input, copy_to, memory, output }: Request): Promise<Reply> {
    const { file, source, callee } = this.program;
    const files = { [file]: withoutCodingComment(source) };
    if (copy_to) files[copy_to] = input;
    this.mostMemory = this.cleanMemory.length + memory;
    this.wasRefused = false;
    const outcome = new Outcome(output);
    this.disk.lay(input, files, outcome);
    try {
      const exit = this.harness.run(
        (callee ? [CALLER, file, ...callee, VALUE_FILE] : [file]).join("\n"),
      );
      this.mostMemory = Infinity;
      const library = outcome.errors && this.harness.lacking(outcome.errors);
      if (library) outcome.lack(library);
      outcome.end(this.ending(exit, outcome.errors, memory));
      const value = callee ? this.disk.read(VALUE_FILE) : null;
      this.restoreMemory();
      return outcome.reply(value, false);
    } catch (error) {
      // Only what ends Pyodide itself comes out here, such as running out of the browser's stack.
      const ending = outcome.ending ?? exhaustion(error);
      if (ending) outcome.end(ending);
      else outcome.lack(`Pyodide: ${String(error).split("\n")[0]}`);
      return outcome.reply(null, true);
    }
  }

  private ending(exit: number, errors: string, memory: number): Ending {
    // At the program's own limit, Python says that the recursion depth is exceeded.
    if (/^RecursionError: Stack overflow/m.test(errors)) return { hindered: "stack" };
    if (this.wasRefused) return { hindered: "memory" };
    const used = this.heap._sbrk(0) - this.cleanMemory.length;
    const isClean = exit === 0 && !errors.includes("MemoryError");
    return isClean && used * WIDENING > memory ? { doubtful: "memory" } : { exit };
  }

  /** Where memory is refused, Python raises MemoryError. */
  private boundMemory(): void {
    const { grow } = WebAssembly.Memory.prototype;
    const growWithin = (memory: WebAssembly.Memory, pages: number): number => {
      const wanted = memory.buffer.byteLength + pages * PAGE_BYTES;
      if (wanted > this.mostMemory) throw new RangeError("over the limit");
      this.wasRefused = true;
      const before = grow.call(memory, pages);
      this.wasRefused = false;
      return before;
    };
    WebAssembly.Memory.prototype.grow = function (pages: number): number {
      return growWithin(this, pages);
    };
  }

  private keepMemory(): void {
    for (const name of this.harness.standard_modules().split(" ")) this.modules.add(name);
    this.cleanMemory = this.heap.HEAPU8.slice(0, this.heap._sbrk(0));
  }

  /** The modules that the run has imported become part of the clean memory, to save the next the time. */
  private restoreMemory(): void {
    const loaded = this.harness.standard_modules().split(" ");
    const fresh = loaded.filter((name) => !this.modules.has(name));
    this.heap.HEAPU8.set(this.cleanMemory);
    if (fresh.length === 0) return;
    for (const name of fresh) this.modules.add(name);
    this.disk.lay("", {}, new Outcome(Infinity));
    this.harness.preload(fresh.join(" "));
    this.keepMemory();
  }
}

export async function python(program: Program, files: Files): Promise<Runtime> {
  return new Python(await load(files), program);
}
