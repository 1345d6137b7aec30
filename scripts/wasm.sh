#!/usr/bin/env bash
# Builds the whole core for wasm32, and runs the tests that need no operating system there, under Node.
set -euo pipefail
cd "$(dirname "$0")/.."

node scripts/cargo-wasm.mjs test -p talchul --no-default-features --test library
