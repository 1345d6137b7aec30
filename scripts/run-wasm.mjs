// Runs a test binary built for wasm32. It cannot print there, so a failure shows only as a trap.
import { readFile } from "node:fs/promises";
import { argv, exit, stdout } from "node:process";

const { instance } = await WebAssembly.instantiate(await readFile(argv[2]));
const code = instance.exports.main(0, 0);
stdout.write(`exited with ${code}\n`);
exit(code);
