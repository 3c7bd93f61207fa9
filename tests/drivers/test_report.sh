#!/usr/bin/env bash
# test_report.sh BIN: the hardware report tells what happened, whatever the programs that it runs do.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
report=$scratch/report.txt
export HOME=$scratch/home LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=softpipe

fail() {
    cat "$report" >&2
    echo "$case: $*" >&2
    exit 1
}

# program NAME CODE: a stand-in.
program() {
    printf '#!/bin/sh\n%s\n' "$2" >"$scratch/$1"
    chmod +x "$scratch/$1"
}

# A card on which all is well, unless something is forcing a software driver.
start() {
    case=$1
    local api
    for api in gl vulkan webgpu sdl3; do
        program "identify_$api" 'env | grep -E "^(LIBGL|GALLIUM)_" || echo "hardware: Card 9, Maker 1.2"'
        program "test_${api}_conformance" 'env | grep -q ^UPK_HARDWARE= && echo "[ RUN      ] first
[       OK ] first"'
    done
    cp "$scratch"/test_gl_conformance{,_reset}
    program underpick 'echo "renderer Card 9"'
    program bench 'echo "{$*}"'
}

# run STATUS [EXTRA_BIN]
run() {
    local status=0
    "$here/report.sh" "$report" "$scratch" "${@:2}" 2>/dev/null || status=$?
    ((status == $1)) || fail "the status is $status"
}

says() {
    for pattern in "$@"; do
        grep -qE "$pattern" "$report" || fail "the report lacks: $pattern"
    done
}

omits() {
    ! grep -qwF "$1" "$report" || fail "the report holds: $1"
}

start "a card that passes has its drivers, the doctor, each test and the rows written down"
run 0 "$scratch"
says '^sdl3 +hardware: Card 9, Maker 1.2' '^These are hardware' '^renderer Card 9' 'OK \] first' \
    '\{--json read-sdl\}' '^webgpu +passed'
omits SOFTWARE

start "an absent API is noted, and the others run"
program identify_vulkan 'echo "absent: no Vulkan driver"; exit 1'
run 0
says '^vulkan +absent: no Vulkan driver' '^webgpu +absent: .*--extra' '^gles +passed'
omits read-vulkan

start "a failure, a crash, a hang and a missing program are each named, and the rest still runs"
program test_gl_conformance_reset 'printf "[ RUN      ] second\n1 != 2\n[  FAILED  ] second\n"; exit 1'
program test_vulkan_conformance 'echo "[ RUN      ] third"; exec sleep 1000'
program test_webgpu_conformance 'kill -SEGV $$'
program test_sdl3_conformance 'echo "Validation Error: a hazard"'
rm "$scratch/underpick"
UPK_TIME_LIMIT=3 run 1 "$scratch"
says '^1 != 2' 'FAILED +\] second' '^gl.core_reset +FAILED' 'UNENDED +\] third' '^vulkan +HUNG' \
    '^webgpu +CRASHED with SIGSEGV' '^sdl3 +FAILED validation' '^doctor +FAILED: it was not built' \
    '^read-sdl +passed'

start "the user, the home folder and the checkout are not named"
program underpick "echo 'cache $HOME/.cache of $(id -un) at $here/gl.c'"
run 0
says '^cache ~/.cache of USER at ./tests/drivers/gl.c'
omits "$(id -un)"

start "one software driver among others is pointed out"
program identify_vulkan 'echo "software: llvmpipe"'
run 0
says 'SOFTWARE driver.*: vulkan$'

start "no driver at all is a failure"
program identify_gl 'exit 1'
program identify_vulkan 'exit 1'
run 1
says '^NO DRIVER'

start "real software drivers are called so"
cp "$1"/{identify_gl,identify_vulkan,underpick} "$scratch"
mesa=(/usr/share/glvnd/egl_vendor.d/*mesa.json) lavapipe=(/usr/share/vulkan/icd.d/lvp_icd*.json)
__EGL_VENDOR_LIBRARY_FILENAMES=${mesa[0]} MESA_LOADER_DRIVER_OVERRIDE=swrast \
    VK_DRIVER_FILES=${lavapipe[0]} run 0
says '^gles +software: llvmpipe.*OpenGL ES' '^vulkan +software: llvmpipe.*Mesa [0-9]' \
    '^Every driver here is SOFTWARE' '^capture +pbo +yes'
