// Runs a Rust test program that was built for wasm32. Cargo calls this script with the program's
// path, because `cargo-wasm.mjs` names it as the target's runner.
//
// A program for this target cannot print, so a failed test shows only as a WebAssembly trap.

import { readFile } from "node:fs/promises";
import { argv, exit, stdout } from "node:process";

const programPath = argv[2];
const { instance } = await WebAssembly.instantiate(await readFile(programPath));

// The two zeros are C's `argc` and `argv`. Without arguments, the program runs all of its tests.
const exitCode = instance.exports.main(0, 0);
stdout.write(`exited with ${exitCode}\n`);
exit(exitCode);
