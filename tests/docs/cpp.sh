#!/usr/bin/env bash
# The manual's C pastes into C++20: it names its fields, in their order, and the examples that it
# quotes compile as that.
set -euo pipefail
cd "$(dirname "$0")/../.."

check() {
    awk -f tests/docs/initialisers.awk include/underpick/*.h "$@"
}

# refuses CODE COMPLAINT
refuses() {
    if ! grep -qF "$2" <(printf '%s\n' '```c' "$1" '```' | check -); then
        echo "the check did not say '$2' of: $1" >&2
        exit 1
    fi
}

refuses 'pick(&(upk_query){.at = mouse});' 'address of a compound literal'
refuses 'upk_query q = {.radius = f(1, 2), .at = {1, 2}};' '.at is out of order'
refuses 'upk_query q = {.ray = {.range = 1, .origin = o}};' '.origin is out of order'
refuses 'upk_view v = {800, 600};' 'unnamed field of upk_view'
refuses 'if (a) { *p = (upk_patch){.ids = {pixels}}; }' 'unnamed field of upk_pixel_plane'
refuses 'VkRect2D r = {offset, .extent = size};' 'named and unnamed'
refuses 'upk_query q = {.ray.range = 1};' 'nested field'
refuses 'float m[16] = {[0] = 1};' 'of an array'
refuses 'upk_query q = {.where = p};' 'no field where'
check README.md docs/*.md

# A compiler also sees narrowing, and the conversions that only C makes unasked.
for name in minimal events grid rays stacking editor worlds layouts sprites; do
    for compiler in g++ clang++; do
        "$compiler" -x c++ -std=c++20 -fsyntax-only -Iinclude -I. -Werror "examples/$name.c"
    done
done
