#!/usr/bin/env bash
# report.sh REPORT BIN [EXTRA_BIN]: runs the conformance suite and the read rows on this machine's own
# drivers, and writes down what happened. EXTRA_BIN has the programs for WebGPU and SDL3. It fails
# if a test or a row does, or if there is no driver at all; one API that is absent is only noted.
set -uo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
report=$1 bin=$2 extra_bin=${3:-}
limit=${UPK_TIME_LIMIT:-60}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export UPK_HARDWARE=1 CMOCKA_MESSAGE_OUTPUT=stdout SDL_VIDEO_DRIVER=offscreen SDL_ASSERT=abort
export VK_LAYER_SETTINGS_PATH=$root/common/sdl3/vk_layer_settings.txt
unset LIBGL_ALWAYS_SOFTWARE UPK_TEST_DEVICE UPK_TEST_DRIVER
[[ ${GALLIUM_DRIVER:-} != *pipe ]] || unset GALLIUM_DRIVER

declare -A folder=([gl]=$bin [vulkan]=$bin [webgpu]=$extra_bin [sdl3]=$extra_bin) present=()
software=() summary=() failures=0

# Each piece goes to the file at once, so that a machine that locks up leaves the report so far.
write() {
    CHECKOUT=$root NAME=$(id -un 2>/dev/null) MACHINE=$(uname -n) perl -pe '
        s/\Q$ENV{CHECKOUT}\E/./g;
        s/\Q$ENV{HOME}\E/~/g if length $ENV{HOME} > 1;
        s/\b\Q$ENV{MACHINE}\E\b/MACHINE/g if $ENV{MACHINE};
        s/\b\Q$ENV{NAME}\E\b/USER/g if $ENV{NAME};' >>"$report"
}

heading() {
    printf '\n== %s\n' "$*" | write
}

# attempt PROGRAM [ARGUMENT...]: leaves its output in $scratch/log, and how it ended in $outcome.
attempt() {
    local status=0
    # Waiting in the background lets an interrupt through, and keeps the shell's notice of a crash out.
    timeout -k 5 "$limit" "$@" >"$scratch/log" 2>&1 </dev/null &
    running=$!
    wait "$running" 2>/dev/null || status=$?
    case $status in
    0) outcome=passed ;;
    124 | 137) outcome="HUNG, and was stopped after $limit s" ;;
    126 | 127) outcome="FAILED: it was not built" ;;
    129 | 1[3-9]?) outcome="CRASHED with SIG$(kill -l "$status")" ;;
    *) outcome=FAILED ;;
    esac
    # SDL only prints what the validation layer finds.
    [[ $outcome != passed ]] || ! grep -qE 'Validation (Error|Warning)' "$scratch/log" ||
        outcome="FAILED validation"
}
trap 'kill "${running:-}" 2>/dev/null; echo "Interrupted." | write; exit 130' INT TERM

# conclude NAME: notes the latest outcome.
conclude() {
    [[ $outcome == passed ]] || failures=$((failures + 1))
    summary+=("$(printf '%-26s %s' "$1" "$outcome")")
    echo "${summary[-1]}" >&2
}

describe_machine() {
    echo "Underpick on a machine's own drivers"
    echo "date     $(date -u +%F)"
    echo "commit   $(git -C "$root" describe --always --dirty 2>/dev/null || echo unknown)"
    echo "system   $(sed -n 's/^PRETTY_NAME=//p' /etc/os-release | tr -d '"'), $(uname -srm)"
    echo "cpu      $(nproc) x$(grep -m1 '^model name' /proc/cpuinfo | cut -d: -f2)"
    env | grep -E '^(GALLIUM_|MESA_|DRI_PRIME|__EGL_|__NV_|VK_(ICD|DRIVER)_)' | sed 's/^/setting  /'
}

# identify NAME API [KIND OF GL CONTEXT]
identify() {
    local identity="absent: it needs the packages of ./dev test --extra"
    if [[ ${folder[$2]} ]]; then
        UPK_TEST_DRIVER=${3:-} attempt "${folder[$2]}/identify_$2"
        identity=$(grep -E '^(hardware|software|absent): ' "$scratch/log") ||
            identity="absent: $(tail -n1 "$scratch/log") ($outcome)"
        [[ $outcome == passed || $outcome == FAILED ]] || conclude "opening $1"
    fi
    [[ $identity == absent* ]] || present[$1]=1
    [[ $identity != software* ]] || software+=("$1")
    printf '%-17s %s\n' "$1" "$identity" | write
    printf '%-17s %s\n' "$1" "$identity" >&2
}

verdict() {
    if ((${#present[@]} == 0)); then
        echo "NO DRIVER was found, so nothing was tested."
    elif ((${#software[@]} == ${#present[@]})); then
        echo "Every driver here is SOFTWARE, so this report says nothing about a graphics card."
    elif ((${#software[@]})); then
        echo "These ran on a SOFTWARE driver, and not on the card: ${software[*]}"
    else
        echo "These are hardware drivers."
    fi
}

# A line for each test, and whatever else was printed, once. A test that never ended comes last.
list_tests() {
    awk '/^\[ RUN / { open = $NF; next }
         /^\[ +(OK|FAILED|ERROR) +\] / && $NF == open { open = ""; print; next }
         /^\[(==========|  PASSED  |  FAILED  )\]|^$|FAILED TEST|^failures:/ { next }
         (/^\[/ || !seen[$0]++) && ++others <= 200 { print substr($0, 1, 600) }
         END { if (open) print "[ UNENDED  ] " open }' "$scratch/log"
}

# run_suite NAME API [KIND OF GL CONTEXT [SUFFIX]]
run_suite() {
    [[ ${present[$1]:-} ]] || return 0
    heading "The conformance suite on $1${4:-}"
    UPK_TEST_DRIVER=${3:-} attempt "${folder[$2]}/test_$2_conformance${4:-}"
    list_tests | write
    conclude "$1${4:-}"
}

# run_row NAME API ROW WHAT
run_row() {
    [[ ${present[$1]:-} ]] || return 0
    attempt "${folder[$2]}/bench" --json "$3"
    printf '%s\n%s\n' "$4:" "$(tail -n20 "$scratch/log" | sed 's/, "target": [^}]*//; s/^/  /')" | write
    conclude "$3"
}

: >"$report" || exit 2
describe_machine | write

heading Drivers
identify gl.core gl core
identify gl.compatibility gl compatibility
identify gles gl gles
identify vulkan vulkan
identify webgpu webgpu
identify sdl3 sdl3
verdict | write

heading "underpick doctor"
attempt "$bin/underpick" doctor
write <"$scratch/log"
conclude doctor

run_suite gl.core gl core
run_suite gl.core gl core _reset
run_suite gl.compatibility gl compatibility
run_suite gles gl gles
run_suite vulkan vulkan
run_suite webgpu webgpu
run_suite sdl3 sdl3

heading "What a pick costs the caller. The drivers are those above, whatever a row's name says"
run_row gl.core gl read-zink "OpenGL by capture, against a blocking read"
run_row gl.core gl read-zink-pass "OpenGL by a small pass, against the same"
run_row gl.core gl read-vs-ring "OpenGL by storage, against a ring of pixel buffers"
run_row vulkan vulkan read-vulkan "Vulkan, against waiting for the copy"
run_row webgpu webgpu read-webgpu "WebGPU, against waiting for the map"
run_row sdl3 sdl3 read-sdl "SDL3, against waiting for the fence"

heading Summary
printf '%s\n' "${summary[@]}" "$(verdict)" | write
verdict >&2
echo "The report is $report. It holds no user name or home folder. Please read it, and send it in." >&2
((${#present[@]} && failures == 0))
