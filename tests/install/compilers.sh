#!/usr/bin/env bash
# compilers.sh COMPILER [OPTION...]: the library compiles with those options, which are a user's and
# not the project's, and decides no hit by a fused multiply-add, which would let rays through seams.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The tests of boxes and spheres ask for them, since those only cull, and with a margin.
count_fused() {
    objdump -d "$1" | awk '
        /^[0-9a-f]+ </ {
            culls = /upk_(wide|narrow)_(cast_(static|dynamic)|classify_children|list_between)/ ||
                /upk_(wide|narrow)_(code_blocks|sort_centres|sift_rays)/
        }
        !culls && /\t(v?fn?m(add|sub)|fml[as])/ { count++ }
        END { print count + 0 }'
}

fusing=()
[[ $(uname -m) != x86_64 ]] || fusing=(-mfma)

echo 'double f(double a, double b, double c) { return a * b + c; }' >control.c
"$@" "${fusing[@]}" -O2 -c control.c
if (($(count_fused control.o) == 0)); then
    echo "$* fuses nothing, so this test would prove nothing" >&2
    exit 1
fi

cmake -DOUT=underpick -P "$root/cmake/amalgamate.cmake"
"$@" "${fusing[@]}" -I. -c underpick/underpick.c
fused=$(count_fused underpick.o)
if ((fused)); then
    echo "$* left $fused fused multiply-adds in the library" >&2
    exit 1
fi
