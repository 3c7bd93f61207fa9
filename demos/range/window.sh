#!/usr/bin/env bash
# usage: window.sh RANGE
# Plays in a real window, with the targets paused where they start.
# shellcheck source=tests/window/drive.sh
source "$(dirname "$0")/../../tests/window/drive.sh"
# shellcheck source=common/shell/buttons.sh
source "$(dirname "$0")/../../common/shell/buttons.sh"

turn() { xdotool mousemove_relative -- "$1" "$2"; }

# fire rifle|beam WHAT_IT_HITS. A beam pulses while it is held, so its last lines may still come.
fire() {
    if [[ $1 == rifle ]]; then xdotool click 1; else xdotool click 3; fi
    expect "$1:" "method=$method hit=\"$2\""
}

# from LEAST MOST: how far away the last hit must have been, in centimetres.
from() {
    [[ $line =~ distance=([0-9]+)\.([0-9]{2}) ]] || fail "'$line' has no distance"
    local distance=$((10#${BASH_REMATCH[1]}${BASH_REMATCH[2]}))
    (($1 <= distance && distance <= $2)) || fail "'$line' is not from $1 to $2 cm away"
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
    restart
    turn 96 -44 # a raised forearm
    fire rifle 'dancer 1'
    from 2848 2854
    turn -10 16 # where it hangs at rest
    fire rifle hills
    from 3217 3223
    turn 34 18
    fire rifle hills
    from 3102 3108
    fire rifle hills # into the first shot's crater
    from 3226 3236
    screenshot "range-crater-$method"
    key Tab
done
key Escape
await '^pointer freed'
click_button 'CPU rays'
expect '(playing|sight: method=rays)' '^sight'
close_window
