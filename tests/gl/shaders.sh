#!/usr/bin/env bash
# Holds every shader that the tool, the demos and the example give to Mesa, as they put it together,
# to Khronos's reference compiler. usage: shaders.sh FOLDER-OF-PROGRAMS
set -euo pipefail
programs=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# check PROGRAM [ARGUMENT...]
check() {
    rm -rf dump && mkdir dump
    MESA_SHADER_DUMP_PATH=$work/dump "$programs/$1" "${@:2}" >/dev/null
    grep -q upk_write dump/FS_*
    glslangValidator -S vert dump/VS_*
    glslangValidator -S frag dump/FS_*
}

printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >triangle.obj
echo '<map width="1" height="1" tilewidth="8" tileheight="8"/>' >empty.tmx
for method in ids color; do
    check underpick query triangle.obj --method $method --at 1,1
    check underpick query empty.tmx --method $method --at 1,1
done
check example-opengl
for demo in planet range village; do
    check $demo --headless --size 480x270 -o picture.png
done
