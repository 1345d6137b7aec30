#!/usr/bin/env bash
# Checks the core for wasm32, and runs the tests that need no operating system there, under Node.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
tools="$(realpath -m "${CARGO_TARGET_DIR:-target}")/wasm"
if [[ ! -d $(rustc --print target-libdir --target $target) ]] && ! rustup target add $target; then
    echo "rustup has no $target, so the toolchain comes from conda-forge."
    [[ -x $tools/rust/bin/cargo ]] ||
        micromamba create -qy -p "$tools/rust" -c conda-forge rust=1.96 rust-std-$target=1.96
    PATH="$tools/rust/bin:$PATH"
fi

export CARGO_TARGET_DIR="$tools/build"
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS='-C target-feature=+simd128 -D warnings'
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER="node $PWD/scripts/run-wasm.mjs"
options=(--locked --target "$target" --no-default-features)
for features in '' render judge; do
    cargo check "${options[@]}" --features "$features"
done
cargo test "${options[@]}" --features judge --test fronts --test rules --test analyze --test generate
