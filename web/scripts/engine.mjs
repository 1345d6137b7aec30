// Builds the core as WebAssembly, and writes it with its JavaScript to web/generated.
import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { env, execPath, exit } from "node:process";

const root = join(import.meta.dirname, "../..");
const built = resolve(
  root,
  env.CARGO_TARGET_DIR ?? "target",
  "wasm/build/wasm32-unknown-unknown/web",
);

for (const [program, ...args] of [
  [execPath, "scripts/cargo-wasm.mjs", "build", "-p", "talchul-wasm", "--profile", "web"],
  [
    "cargo",
    "run",
    "--locked",
    "-p",
    "talchul-bindgen",
    "--profile",
    "tool",
    join(built, "talchul_wasm.wasm"),
    "web/generated",
  ],
]) {
  const { status } = spawnSync(program, args, { cwd: root, stdio: "inherit" });
  if (status !== 0) exit(status ?? 2);
}
