// Builds the Rust core as WebAssembly, and writes it to web/generated with its JavaScript bindings.
//
// There are two modules: the engine, and the text encodings, which the app fetches only when it
// opens or saves a file. Each goes through cargo, then wasm-bindgen, then wasm-opt. The engine
// is then compressed.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { env, execPath, exit } from "node:process";

import * as zstd from "@bokuweb/zstd-wasm";

const REPOSITORY = join(import.meta.dirname, "../..");
const TARGET_FOLDER = resolve(REPOSITORY, env.CARGO_TARGET_DIR ?? "target");
/** The folder in which scripts/cargo-wasm.mjs leaves the compiled modules. */
const COMPILED_FOLDER = join(TARGET_FOLDER, "wasm/build/wasm32-unknown-unknown/web");
const OUTPUT_FOLDER = "web/generated";

const PACKAGES = ["talchul-wasm", "talchul-encodings"];

const WASM_OPT = "web/node_modules/binaryen/bin/wasm-opt";
const WASM_OPT_PASSES = [
  "--duplicate-function-elimination",
  "--coalesce-locals",
  "--reorder-locals",
  "--vacuum",
  "--remove-unused-module-elements",
  // Functions with similar names have similar code, which compresses better when it lies together.
  "--reorder-functions-by-name",
  "--strip-debug",
];

/** The highest of the ordinary levels. */
const ZSTD_LEVEL = 19;

/**
 * Runs a program in the repository's root, and ends this script if the program fails.
 * @param {string} program
 * @param {string[]} args
 */
function run(program, args) {
  const { status } = spawnSync(program, args, { cwd: REPOSITORY, stdio: "inherit" });
  // There is no status if the program could not start or was killed.
  if (status !== 0) exit(status ?? 2);
}

function compile() {
  const packageFlags = PACKAGES.flatMap((name) => ["-p", name]);
  run(execPath, ["scripts/cargo-wasm.mjs", "build", ...packageFlags, "--profile", "web"]);
}

/** @param {string} moduleName */
function writeBindings(moduleName) {
  const runBindgen = ["run", "--locked", "-p", "talchul-bindgen", "--profile", "tool"];
  run("cargo", [...runBindgen, join(COMPILED_FOLDER, `${moduleName}.wasm`), OUTPUT_FOLDER]);
}

/** @param {string} moduleName */
function optimize(moduleName) {
  const path = `${OUTPUT_FOLDER}/${moduleName}_bg.wasm`;
  run(execPath, [WASM_OPT, ...WASM_OPT_PASSES, path, "-o", path]);
}

/**
 * Every visitor waits for the engine. Many static hosts send it with gzip at best, and Zstandard
 * makes it about a sixth smaller than that. The page decompresses it.
 */
async function compressEngine() {
  const path = join(REPOSITORY, OUTPUT_FOLDER, "talchul_wasm_bg.wasm");
  await zstd.init();
  writeFileSync(`${path}.zst`, zstd.compress(readFileSync(path), ZSTD_LEVEL));
}

compile();
for (const packageName of PACKAGES) {
  const moduleName = packageName.replaceAll("-", "_");
  writeBindings(moduleName);
  optimize(moduleName);
}
await compressEngine();
