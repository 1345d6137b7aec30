// JavaScript, in this worker's own engine.

import call from "../../../../crates/runner/src/program/harness/call.cjs?raw";
import { type Program, type Runtime, VALUE_FILE } from "./messages";
import { SHARED, compile } from "./node/library";
import type { Loop } from "./node/loop";
import { NodeProcess } from "./node/process";
import { Realm } from "./node/realm";
import { Outcome } from "./outcome";

/** Shows `loop` each error before a promise's `catch` gets it, as `script.ts` does for `try`. */
function watchRejections(loop: Loop): void {
  const plainCatch = Promise.prototype.catch;
  Promise.prototype.catch = function (this: Promise<unknown>, handler) {
    return plainCatch.call(this, (error) => {
      loop.watch(error);
      loop.stopIfEnded();
      return handler ? handler(error) : Promise.reject(error);
    });
  } as typeof plainCatch;
}

function compileMain({ file, source, isModule, callee }: Program): () => unknown {
  if (callee) return compile(call, "call.cjs");
  return isModule
    ? compile(`"use strict";${source}`, file, "async function ()")
    : compile(source, file);
}

export function javascript(program: Program): Runtime {
  const { file, source, callee } = program;
  // The source has been parsed already, so only an old browser refuses it here.
  const main = compileMain(program);
  let loop: Loop | undefined;
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    loop?.fail(event.reason);
  });
  const realm = new Realm(SHARED);
  return {
    refusal: "",
    async run({ input, copy_to, output }) {
      const files: Record<string, string> = { "/dev/stdin": input };
      if (copy_to) files[copy_to] = input;
      if (callee) files[file] = source;
      const outcome = new Outcome(output);
      const node = new NodeProcess(
        program,
        outcome,
        files,
        callee ? [file, ...callee, VALUE_FILE] : [],
      );
      loop = node.loop;
      watchRejections(loop);
      await node.run(main);
      const isClean = realm.restore();
      const value = callee ? (node.disk.contents(VALUE_FILE)?.toString() ?? "") : null;
      return outcome.reply(value, !isClean);
    },
  };
}
