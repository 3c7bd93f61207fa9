#!/usr/bin/env bash
# compiles.sh WEBGPU_HEADERS: the header compiles alone, as C99 and as C++, and so does the
# amalgamation with the back end in it.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

options=(-fsyntax-only -Werror -isystem "$1")
strict=(-Wall -Wextra -Wconversion -pedantic -I"$root/include")
cc "${options[@]}" "${strict[@]}" -std=c99 -x c - <<<'#include <underpick/webgpu.h>'
c++ "${options[@]}" "${strict[@]}" -std=c++11 -x c++ - <<<'#include <underpick/webgpu.h>'

cmake -DOUT="$scratch" -P "$root/cmake/amalgamate.cmake"
cc "${options[@]}" -DUPK_WITH_WEBGPU -DUPK_WITH_VULKAN "$scratch/underpick.c"
