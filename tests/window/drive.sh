# shellcheck shell=bash
# Drives a program's real window, on an X server of its own. Source it, then:
#
#     open_window "$program" --size 640x360
#     await '^ready'
#     click 320 180
#     await '^selected: ([0-9]+)'; [[ ${BASH_REMATCH[1]} == 7 ]]
#     close_window
#
# Nothing here waits for a fixed time, so a slow machine only makes it slower. $work is an empty
# folder. With UPK_SCREENSHOTS set to a folder, `screenshot NAME` saves NAME.xwd there.
set -euo pipefail
work=$(mktemp -d)
patience=120 # seconds
server='' program_pid=''

clean_up() {
    local pid
    for pid in $program_pid $server; do
        kill "$pid" 2>/dev/null || true
        wait "$pid" 2>/dev/null || true
    done
    rm -rf "$work"
}
trap clean_up EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

start_server() {
    local number
    mkfifo "$work/display"
    Xvfb -displayfd 3 -screen 0 1280x800x24 -fbdir "$work" -nolisten tcp -noreset \
        3>"$work/display" 2>"$work/server.log" &
    server=$!
    read -r -t $patience number <"$work/display" || fail "no X server: $(cat "$work/server.log")"
    export DISPLAY=:$number
    unset WAYLAND_DISPLAY
}

# open_window COMMAND...: returns once its window is up. The pointer starts outside it.
open_window() {
    [[ $server ]] || start_server
    xdotool mousemove 1279 799
    rm -f "$work/output"
    mkfifo "$work/output"
    "$@" >"$work/output" &
    program_pid=$!
    exec {output}<"$work/output"
    local deadline=$((SECONDS + patience))
    until window=$(xdotool search --onlyvisible --limit 1 --pid "$program_pid"); do
        kill -0 "$program_pid" 2>/dev/null || fail "$1 ended before it opened a window"
        ((SECONDS < deadline)) || fail "$1 opened no window"
        sleep 0.05
    done
}

# await REGEX: reads the program's output up to a line that matches. Sets $line and BASH_REMATCH.
await() {
    local deadline=$((SECONDS + patience))
    while ((SECONDS < deadline)) && IFS= read -r -t $patience -u "$output" line; do
        echo "$line"
        [[ $line =~ $1 ]] && return
    done
    fail "no line came that matches: $1"
}

# expect PREFIX REGEX: the next line that starts with PREFIX must match. It fails without waiting.
expect() {
    await "^$1"
    [[ $line =~ $2 ]] || fail "'$line' does not match: $2"
}

# Places are in pixels of the window, and lose any fraction. Buttons: 1 left, 2 middle, 3 right.
move() { xdotool mousemove --window "$window" -- "${1%.*}" "${2%.*}"; }
press() { xdotool mousedown "${1:-1}"; }
release() { xdotool mouseup "${1:-1}"; }

# click X Y [BUTTON]
click() {
    move "$1" "$2"
    press "${3:-1}"
    release "${3:-1}"
}

# drag X Y X Y [X Y...]: presses the left button at the first place, and releases it at the last.
drag() {
    move "$1" "$2"
    press
    while shift 2 && (($#)); do
        move "$1" "$2"
    done
    release
}

# Keys go by xdotool's names: a, 1, Escape, shift, ctrl.
key() { xdotool key "$@"; }

# holding KEY COMMAND...
holding() {
    xdotool keydown "$1"
    "${@:2}"
    xdotool keyup "$1"
}

# For people to look at, so it may take its time to let the next frames be drawn.
screenshot() {
    [[ ${UPK_SCREENSHOTS:-} ]] || return 0
    sleep 2
    cp "$work/Xvfb_screen0" "$UPK_SCREENSHOTS/$1.xwd"
}

# close_window [KEY]: presses the key that quits, Escape by default. The program must end well.
# shellcheck disable=SC2120 # The key is optional.
close_window() {
    key "${1:-Escape}"
    timeout $patience cat <&"$output" || fail "the program did not quit"
    wait "$program_pid" || fail "the program ended with status $?"
    program_pid=''
    exec {output}<&-
}
