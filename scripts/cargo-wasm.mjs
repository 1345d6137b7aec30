// Runs cargo with these arguments, for wasm32. The target comes from rustup, or else from conda-forge.
// It builds in target/wasm, so as not to disturb the native build.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { argv, env, exit, stderr } from "node:process";

const TARGET = "wasm32-unknown-unknown";
const root = join(import.meta.dirname, "..");
const tools = resolve(root, env.CARGO_TARGET_DIR ?? "target", "wasm");
const run = (program, args, stdio = "inherit") => spawnSync(program, args, { cwd: root, stdio, encoding: "utf8" });

const library = run("rustc", ["--print", "target-libdir", "--target", TARGET], "pipe").stdout?.trim();
if (library === undefined) {
  stderr.write("This needs Rust, from https://rustup.rs\n");
  exit(2);
}
if (!existsSync(library)) {
  const bin = join(tools, "rust", "bin");
  const conda = ["create", "-qy", "-p", join(tools, "rust"), "-c", "conda-forge", "rust=1.96", `rust-std-${TARGET}=1.96`];
  const adds = () => run("rustup", ["target", "add", TARGET]).status === 0;
  if (!existsSync(bin) && !adds() && run("micromamba", conda).status !== 0) {
    stderr.write(`Rust lacks a target. This command fetches it: rustup target add ${TARGET}\n`);
    exit(2);
  }
  env.PATH = bin + delimiter + env.PATH;
}
env.CARGO_TARGET_DIR = join(tools, "build");
env.CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS = "-C target-feature=+simd128 -D warnings";
env.CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER = `node ${join(root, "scripts", "run-wasm.mjs")}`;
exit(run("cargo", [...argv.slice(2), "--locked", "--target", TARGET]).status ?? 2);
