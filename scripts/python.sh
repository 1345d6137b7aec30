#!/usr/bin/env bash
# Builds the sdist and from it the wheel, and checks the wheel where there is no Rust.
set -euo pipefail
cd "$(dirname "$0")/.."

CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR
work=$CARGO_TARGET_DIR/python
rm -rf "$work"
python3 -m venv "$work/venv"
bin=$work/venv/bin
"$bin/pip" install -q --upgrade 'pip>=25.1'
"$bin/pip" install -q --group dev
"$bin/ruff" format --check
"$bin/ruff" check
# The dev profile shares the dependencies that the tests have built. Optimising talchul itself would
# take longer than it saves in these tests.
unoptimised=()
for crate in crates/*; do
    unoptimised+=(--config "profile.dev.package.talchul-${crate#crates/}.opt-level=0")
done
"$bin/maturin" build --locked --sdist --profile dev "${unoptimised[@]}" \
    --interpreter "$bin/python" --out "$work/dist"

mkdir "$work/path"
without_rust() { PATH=$work/path "$@"; }
wheel=("$work"/dist/*.whl)
without_rust "$bin/pip" install -q --no-index "${wheel[0]}"
without_rust "$bin/talchul" solve levels/01-first-key.toml
without_rust "$bin/pip" install -q "${wheel[0]}[gym]"
"$bin/mypy" --strict --cache-dir /dev/null bindings/python/talchul bindings/python/benches
without_rust "$bin/pytest" -q -p no:cacheprovider
