#!/usr/bin/env bash
# usage: check.sh VILLAGE [OPTION...]
# Plays the script, and holds each click against what it was aimed at.
set -euo pipefail
log=$(mktemp)
trap 'rm -f "$log" "$log.png"' EXIT
"$@" --headless -o "$log.png" | tee "$log"

# For each click: the method, the trial, what showed under the pointer, and what was selected.
outcomes() {
    awk -F '[ =]' '
        $1 == "aim:" {trial = $3; shows = $5; meant = $7}
        $1 == "pick:" && trial {print $3, trial, shows, ($7 == meant ? "unit" : $5); trial = ""}
    ' "$log"
}

expected() {
    # Tile picking has the faults that the other two cure.
    echo "tile head pikeman nothing"
    echo "tile shadow shadow unit"
    echo "tile walking pikeman nothing"
    echo "tile trees oak nothing"
    echo "tile arms arms nothing"
    for method in pixel color; do
        echo "$method head pikeman unit"     # a click on a head selects the soldier
        echo "$method shadow shadow nothing" # shadows select nothing
        echo "$method walking pikeman unit"  # a walking unit is picked where it is drawn
        echo "$method trees oak unit"        # trees do not hide units
        echo "$method arms arms unit"        # arms select their serf
    done
}

diff <(expected) <(outcomes)
[[ -s $log.png ]]
