// Runs cargo for WebAssembly, with the arguments that this script is given.
//
// If Rust's wasm32 target is missing, the script installs it with rustup. Without rustup, it
// installs a separate toolchain from conda-forge. It builds in target/wasm, so that the native
// build and this one do not invalidate each other.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { argv, env, exit, stderr } from "node:process";

const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST_VERSION = "1.96";
/** The exit code when cargo could not be run at all. */
const EXIT_CANNOT_RUN = 2;

const ROOT = join(import.meta.dirname, "..");
const WASM_FOLDER = resolve(ROOT, env.CARGO_TARGET_DIR ?? "target", "wasm");
const CONDA_TOOLCHAIN = join(WASM_FOLDER, "rust");

/** Runs a program in the repository's root. Returns its exit code, or null if it has none. */
function run(program, args) {
  return spawnSync(program, args, { cwd: ROOT, stdio: "inherit" }).status;
}

function fail(message) {
  stderr.write(`${message}\n`);
  exit(EXIT_CANNOT_RUN);
}

/** Whether the Rust on the PATH has the standard library for the target. */
function isTargetInstalled() {
  const args = ["--print", "target-libdir", "--target", TARGET];
  const libraryFolder = spawnSync("rustc", args, { cwd: ROOT, encoding: "utf8" }).stdout?.trim();
  if (libraryFolder === undefined) fail("This needs Rust, from https://rustup.rs");
  return existsSync(libraryFolder);
}

/** Adds the target to the user's toolchain. Returns whether that succeeded. */
function installWithRustup() {
  return run("rustup", ["target", "add", TARGET]) === 0;
}

/** Installs a whole toolchain in `CONDA_TOOLCHAIN`. Returns whether that succeeded. */
function installWithConda() {
  const packages = [`rust=${CONDA_RUST_VERSION}`, `rust-std-${TARGET}=${CONDA_RUST_VERSION}`];
  const args = ["create", "-qy", "-p", CONDA_TOOLCHAIN, "-c", "conda-forge", ...packages];
  return run("micromamba", args) === 0;
}

/** Makes sure that the Rust on the PATH can build for the target. */
function provideTarget() {
  if (isTargetInstalled()) return;

  const condaPrograms = join(CONDA_TOOLCHAIN, "bin");
  if (!existsSync(condaPrograms)) {
    if (installWithRustup()) return;
    if (!installWithConda()) {
      fail(`Rust lacks a target. This command fetches it: rustup target add ${TARGET}`);
    }
  }
  env.PATH = condaPrograms + delimiter + env.PATH;
}

provideTarget();

env.CARGO_TARGET_DIR = join(WASM_FOLDER, "build");
env.CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS = "-C target-feature=+simd128 -D warnings";
env.CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER = `node ${join(ROOT, "scripts", "run-wasm.mjs")}`;

const cargoArgs = [...argv.slice(2), "--locked", "--target", TARGET];
exit(run("cargo", cargoArgs) ?? EXIT_CANNOT_RUN);
