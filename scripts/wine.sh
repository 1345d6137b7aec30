#!/bin/bash
# Builds the program and the wheel for Windows on Linux, and has each judge some programs under Wine.
# The wheel is left in target/wine/dist.
#
# It needs Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32, and micromamba, which fetches
# Python and a JDK for Windows from conda-forge. If rustup has not added the target
# x86_64-pc-windows-gnu, it also fetches the source of the standard library.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-gnu
tools=$(realpath -m "${CARGO_TARGET_DIR:-target}")/wine
if [ ! -d "$(rustc --print sysroot)/lib/rustlib/$target" ]; then
    [ -d "$tools/rust" ] ||
        micromamba create -qy -p "$tools/rust" -c conda-forge --no-deps "rust-src=$(rustc -V | cut -d' ' -f2)"
    export __CARGO_TESTS_ONLY_SRC_ROOT=$tools/rust/lib/rustlib/src/rust/library RUSTC_BOOTSTRAP=1
    export CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
fi
[ -d "$tools/windows" ] ||
    micromamba create -qy -p "$tools/windows" --platform win-64 -c conda-forge python=3.12 openjdk=17
[ -d "$tools/venv" ] || { python3 -m venv "$tools/venv" && "$tools/venv/bin/pip" install -q maturin; }
cargo build --locked --target "$target"
rm -rf "$tools/dist"
"$tools/venv/bin/maturin" build --locked --target "$target" --profile "${WHEEL_PROFILE:-release}" --out "$tools/dist"
talchul=("$(realpath "${CARGO_TARGET_DIR:-target}/$target/debug/talchul.exe")")

work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all
# Only the server of this prefix is stopped.
trap 'wineserver -k || true; wineserver -w; rm -rf "$work"' EXIT
wine wineboot --init 2>/dev/null

# Rust's standard library takes its random numbers from a library that Wine 8.0 lacks.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -x c - -o "$library" -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return RtlGenRandom(data, size);
}
C

WINEPATH=$(winepath -w "$tools/windows") JAVA_HOME=$(winepath -w "$tools/windows/Library/lib/jvm")
export WINEPATH JAVA_HOME

# Under Wine, Python starts only if its streams are pipes.
piped() { : | wine "$@" 2>&1 | cat; }

# expect NAME SOURCE EDIT FLAGS WORD...: edits a right program for `keys` with sed, judges it, and
# looks for each word in the finding. C is built beforehand, and the rest by the judge.
expect() {
    local name=$1 source=$2 edit=$3 flags=$4 program finding word
    shift 4
    sed "$edit" "tests/programs/$source" >"$work/$source"
    program=("$source")
    if [[ $source == *.c ]]; then
        x86_64-w64-mingw32-gcc -O2 -include stdlib.h "$work/$source" -o "$work/$name.exe"
        program=(-- "./$name.exe")
    fi
    # shellcheck disable=SC2086 # The flags are several words.
    finding=$(cd "$work" && piped "${talchul[@]}" judge keys --json $flags "${program[@]}") || true
    for word in "$@"; do
        if [[ $finding != *"\"$word\""* ]]; then
            echo "$name: no $word in: $finding" >&2
            exit 1
        fi
    done
    echo "$name: $* $(grep -o '"warm":[a-z]*' <<<"$finding" | head -1)"
}

first='s/int main(void) {/&'
expect right keys.c '' '--search 1' AC
expect wrong keys.c 's/keys |= /keys ^= /' '' WA second-key-undoes-first
# Wine reports no CPU time for a job, so it is the wall-clock guard that stops this one.
expect endless keys.c "$first for (volatile int i;; i = 0);/" '--time-limit 1' TLE
expect greedy keys.c "$first for (int i = 0; i < 99999; i++) *(volatile char *) malloc(4000) = 1;/" \
    '--memory-limit 64MiB' MLE
expect crashing keys.c "$first *(volatile int *) 0 = 0;/" '' RE out-of-bounds
expect right-python keys.py '' '--search 1' AC
expect wrong-python keys.py 's/maze\[nx\]\[ny\] == "#"/maze[nx][ny] in "#0"/' '' WA start-is-wall
expect right-java Keys.java '' '--search 1' AC
expect wrong-java Keys.java 's/\[c\]\[keys\]/[c][Integer.bitCount(keys)]/' '' WA visited-counts-keys

# The wheel, in an environment of its own.
python=$work/venv/Scripts/python.exe
piped "$tools/windows/python.exe" -m venv "$(winepath -w "$work/venv")"
piped "$python" -m pip install -q --no-index "$(winepath -w "$tools"/dist/*.whl)"
piped "$python" -c 'import talchul; print(talchul.solve(talchul.Level("a.@A>")))' | grep 'solved in 6'
talchul=("$work/venv/Scripts/talchul.exe")
expect wrong-python-by-the-wheel keys.py 's/maze\[nx\]\[ny\] == "#"/maze[nx][ny] in "#0"/' '' WA start-is-wall
