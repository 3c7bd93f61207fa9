#!/usr/bin/env bash
# usage: window.sh RANGE
# Plays in a real window, with the targets paused where they start.
# shellcheck source=tests/window/drive.sh
source "$(dirname "$0")/../../tests/window/drive.sh"

turn() { xdotool mousemove_relative -- "$1" "$2"; }

# fire rifle|beam WHAT_IT_HITS. A beam pulses while it is held, so its last lines may still come.
fire() {
    if [[ $1 == rifle ]]; then xdotool click 1; else xdotool click 3; fi
    expect "$1:" "method=$method hit=\"$2\""
}

restart() {
    key r
    await '^restart'
}

open_window "$1" --size 640x360
click 320 180
await '^playing'
key p
for method in ids rays; do
    restart
    fire rifle 'robot 1' # through a gap
    turn 19 0
    fire rifle fence
    fire beam 'robot 1'
    restart
    turn 19 -126 # just over a drone
    fire rifle nothing
    screenshot "range-$method"
    fire beam 'drone 1'
    key Tab
done
key Escape
await '^pointer freed'
close_window
