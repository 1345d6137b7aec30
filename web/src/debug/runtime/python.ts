// Python, as Pyodide. The sandbox allows no request, so its files are handed in.

import { loadPyodide } from "pyodide";

import call from "../../../../src/cli/judge/program/harness/call.py?raw";
import harness from "./harness.py?raw";
import { KEPT_ERRORS, type Program, type Runtime, type Setup, VALUE_FILE } from "./messages";

export async function python(
  { file, source, callee }: Program,
  files: NonNullable<Setup["python"]>,
): Promise<Runtime> {
  const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
  globalThis.fetch = async (url) =>
    new Response(String(url).endsWith(".wasm") ? files.wasm : files.stdlib, {
      headers: { "Content-Type": "application/wasm" },
    });
  const asm = await import(
    /* @vite-ignore */ `data:text/javascript,${encodeURIComponent(decoder.decode(files.asm))}`
  );
  const pyodide = await loadPyodide({
    indexURL: "https://pyodide.invalid/",
    packageBaseUrl: "https://pyodide.invalid/",
    lockFileContents: decoder.decode(files.lock),
    createPyodideModule: asm.default,
  });

  // Where memory is refused, Python raises MemoryError.
  let mostMemory = Infinity;
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number): number {
    if (this.buffer.byteLength + pages * 65536 > mostMemory) throw new RangeError("over the limit");
    return grow.call(this, pages);
  };

  pyodide.FS.writeFile(file, source);
  pyodide.FS.writeFile("talchul_call.py", call);
  const scope = pyodide.toPy({});
  pyodide.runPython(harness, { globals: scope, filename: "harness" });
  const argv = pyodide.toPy(callee ? ["talchul_call.py", file, ...callee, VALUE_FILE] : [file]);
  const [check, run] = [scope.get("check"), scope.get("run")];
  const read = (path: string): string => decoder.decode(pyodide.FS.readFile(path));
  return {
    refusal: check(file, source),
    async run({ input, copy_to, memory, output }) {
      mostMemory = memory;
      for (const path of copy_to ? ["/input", copy_to] : ["/input"])
        pyodide.FS.writeFile(path, encoder.encode(input));
      pyodide.FS.writeFile(VALUE_FILE, "");
      try {
        const exit: number = run(argv, output);
        const [printed, errors] = [read("/output"), read("/errors")];
        const [stdout, stderr] = callee ? [read(VALUE_FILE), printed + errors] : [printed, errors];
        return {
          ending: printed.length > output ? "output" : { exit },
          stdout: stdout.slice(0, output),
          stderr: stderr.slice(-KEPT_ERRORS),
        };
      } catch (error) {
        // Only what ends Pyodide itself comes out here, such as running out of the browser's stack.
        return { ending: "stack", stdout: "", stderr: String(error).slice(-KEPT_ERRORS) };
      }
    },
  };
}
