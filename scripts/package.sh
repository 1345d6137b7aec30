#!/usr/bin/env bash
# Packages every crate, and checks that the program builds from the packages alone. This fails if a
# crate embeds a file from outside its own folder.
set -euo pipefail
cd "$(dirname "$0")/.."

CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR
rm -rf "$CARGO_TARGET_DIR/package"
# Cargo's own verification would compile each crate in full, which takes several times as long.
cargo package --locked --no-verify --allow-dirty

unpacked=$(mktemp -d)
trap 'rm -r "$unpacked"' EXIT
for archive in "$CARGO_TARGET_DIR"/package/*.crate; do
    tar -xf "$archive" -C "$unpacked"
done

# The packages are not in a registry, so each is patched in from its unpacked folder.
patches=()
for crate in crates/*; do
    name=talchul-${crate#crates/}
    folder=("$unpacked/$name"-[0-9]*)
    patches+=(--config "patch.crates-io.$name.path='${folder[0]}'")
done
program=("$unpacked"/talchul-[0-9]*)
cargo check --manifest-path "${program[0]}/Cargo.toml" "${patches[@]}"
