#!/usr/bin/env bash
# example.sh COMPILER LIBRARY: the C++ example builds under strict options in each standard, and picks.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for standard in 17 20; do
    "$1" -std=c++$standard -Wall -Wextra -Wconversion -Wshadow -Wpedantic -Werror -fno-exceptions \
        -fno-rtti -I"$root/include" "$root/examples/cpp.cpp" "$2" -Wl,-rpath,"$(dirname "$2")" \
        -o "$scratch/example"
    "$scratch/example"
done
