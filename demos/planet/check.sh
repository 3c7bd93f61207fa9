#!/usr/bin/env bash
# usage: check.sh PLANET [OPTION...]
# Plays the script, and compares what each mode picked with what the script aimed at.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
"$@" --headless -o "$folder/planet.png" | tee "$folder/log"

# clicks aim|pick MODE: the model and instance of the mode's three clicks
clicks() {
    awk -v verb="$1:" -v mode="mode=$2" '$1 == verb && $2 == mode && n++ < 3 {print $3, $4}' \
        "$folder/log"
}

for mode in blocking ring capture pass; do
    diff <(clicks aim $mode) <(clicks pick $mode)
    [[ $(clicks pick $mode | grep -cv model=ground) == 2 ]]
done
[[ $(grep -c '^place: ' "$folder/log") == 4 && -s $folder/planet.png ]]
