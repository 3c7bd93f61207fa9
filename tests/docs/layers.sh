#!/usr/bin/env bash
# Includes run only the way that docs/architecture.md draws them.
set -euo pipefail
cd "$(dirname "$0")/../.."

declare -A may_include=(
    [base]=""
    [masks]="base"
    [simd]="base"
    [view]="simd base"
    [tree]="simd base"
    [region]="view base"
    [result]="region view base"
    [patch]="result region view simd base"
    [queue]="patch base"
    [grid]="result view base"
    [sprites]="masks result view simd base"
    [raster]="region view simd base"
    [shapes]="raster tree view simd base"
    [scene]="shapes raster tree result region simd base"
    # These reach the rest through the public headers alone.
    [gpu]="base"
    [gl]="gpu base"
    [vulkan]="gpu base"
    [webgpu]="gpu base"
    [sdl3]="gpu base"
    [pointer]="base"
    [selection]="base"
)

failed=0
for path in src/*/; do
    folder=$(basename "$path")
    while read -r other; do
        if [[ " $folder ${may_include[$folder]} " != *" $other "* ]]; then
            echo "src/$folder includes src/$other" >&2
            failed=1
        fi
    done < <(grep -hoP '#include "\K\w+(?=/)' "$path"*.[ch] | sort -u)
done
exit $failed
