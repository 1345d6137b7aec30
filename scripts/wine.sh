#!/bin/bash
# Builds talchul for Windows on Linux, and has it judge some programs under Wine.
#
# It needs Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32, and one of:
#   - the target, from `rustup target add x86_64-pc-windows-gnu`;
#   - the source of the standard library, from `rustup component add rust-src`;
#   - that source elsewhere, of the same version as rustc, with RUST_LIBRARY naming its `library`
#     folder. The package rust-src of conda-forge has it in lib/rustlib/src/rust.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-gnu
if [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ]; then
    cargo build --target "$target"
else
    if [ -n "${RUST_LIBRARY:-}" ]; then
        export __CARGO_TESTS_ONLY_SRC_ROOT=$RUST_LIBRARY
    fi
    RUSTC_BOOTSTRAP=1 cargo build -Zbuild-std --target "$target"
fi
talchul=$(realpath "${CARGO_TARGET_DIR:-target}/$target/debug/talchul.exe")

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

# expect NAME EDIT FLAGS WORD...: edits the right program for `keys` with sed, judges it, and
# looks for each word in the finding.
expect() {
    local name=$1 edit=$2 flags=$3 finding word
    shift 3
    sed "$edit" tests/programs/keys.c |
        x86_64-w64-mingw32-gcc -O2 -include stdlib.h -x c - -o "$work/$name.exe"
    # shellcheck disable=SC2086 # The flags are several words.
    finding=$(cd "$work" && wine "$talchul" judge keys --json $flags -- "./$name.exe") || true
    for word in "$@"; do
        if [[ $finding != *"\"$word\""* ]]; then
            echo "$name: no $word in: $finding" >&2
            exit 1
        fi
    done
    echo "$name: $*"
}

first='s/int main(void) {/&'
expect right '' '--search 1' AC
expect wrong 's/keys |= /keys ^= /' '' WA second-key-undoes-first
# Wine reports no CPU time for a job, so it is the wall-clock guard that stops this one.
expect endless "$first for (volatile int i;; i = 0);/" '--time-limit 1' TLE
expect greedy "$first for (int i = 0; i < 99999; i++) *(volatile char *) malloc(4000) = 1;/" \
    '--memory-limit 64MiB' MLE
expect crashing "$first *(volatile int *) 0 = 0;/" '' RE out-of-bounds
