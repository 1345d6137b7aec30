// JavaScript, in this worker's own engine.

import call from "../../../../src/cli/judge/program/harness/call.cjs?raw";
import { KEPT_ERRORS, type Program, type Reply, type Runtime, VALUE_FILE } from "./messages";
import { Exit, Process, compile } from "./node";

/** Typed arrays lie outside the heap that the browser bounds. A run may make this many bytes of them. */
const MOST_ARRAY_BYTES = 2 ** 31;
let arrayBytes = 0;

function boundTypedArrays(): void {
  const types = [
    Int8Array,
    Uint8Array,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    Float32Array,
    Float64Array,
    BigInt64Array,
    ArrayBuffer,
  ];
  for (const type of types) {
    const construct = (_: unknown, args: unknown[]): object => {
      const array: { byteLength: number } = Reflect.construct(type, args);
      if ((arrayBytes += array.byteLength) > MOST_ARRAY_BYTES)
        throw new RangeError("out of memory");
      return array;
    };
    Reflect.set(globalThis, type.name, new Proxy(type, { construct }));
  }
}

/** A module's imports as calls of `require`, each on its own line still. */
function withoutImports(source: string): string {
  return source.replace(
    /^import\s+(?:\*\s+as\s+)?([^;'"]+?)\s+from\s+(['"][\w:/]+['"])/gm,
    (_, names: string, from) => `const ${names.replaceAll(" as ", ": ")} = require(${from})`,
  );
}

/** Resolves once the promises that are due have run. A timer would wait for milliseconds. */
function settle(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

export function javascript({ file, source, callee }: Program): Runtime {
  const script = withoutImports(source);
  const kind = script === source ? "function" : "async function";
  let refusal = "";
  try {
    compile(script, file, [], kind);
  } catch (error) {
    refusal = `${file}: ${error}\n`;
  }
  boundTypedArrays();
  const usual = new Set(Object.keys(globalThis));
  const main = refusal
    ? () => {}
    : callee
      ? compile(call, "call.cjs")
      : compile(script, file, [], kind);
  return {
    refusal,
    async run({ input, copy_to, output }) {
      const files = { [file]: source, ...(copy_to && { [copy_to]: input }) };
      const node = new Process(
        input,
        files,
        ["node", "call.cjs", ...(callee ? [file, ...callee, VALUE_FILE] : [])],
        output,
      );
      const timers: (() => void)[] = [];
      const later = (callback: () => void): number => timers.push(callback);
      let ending: Reply["ending"] | undefined;
      const fail = (error: unknown): void => {
        if (!ending && !(error instanceof Exit)) node.complain(error);
        ending ??= error instanceof Exit ? error.ending : { exit: 1 };
      };
      // What the last run assigned without declaring it must not reach this one.
      for (const name of Object.keys(globalThis))
        if (!usual.has(name)) Reflect.deleteProperty(globalThis, name);
      Object.assign(globalThis, node.globals, { setTimeout: later, setImmediate: later });
      onunhandledrejection = (event) => (event.preventDefault(), fail(event.reason));
      arrayBytes = 0;
      try {
        main();
        await settle();
        if (!ending) await node.feed(settle);
        do await settle().then(timers.shift());
        while (timers.length > 0 && !ending);
        // A rejection is reported a task after it.
        await settle();
        node.process.emit("exit");
      } catch (error) {
        fail(error);
      }
      const { 1: printed, 2: errors, [VALUE_FILE]: value = "" } = node.written;
      const [stdout, stderr] = callee ? [value, printed + errors] : [printed, errors];
      ending ??= { exit: Number(Reflect.get(node.process, "exitCode") ?? 0) };
      return { ending, stdout: stdout.slice(0, output), stderr: stderr.slice(-KEPT_ERRORS) };
    },
  };
}
