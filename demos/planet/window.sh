#!/usr/bin/env bash
# usage: window.sh PLANET
# Plays in a real window: builds a tower in a meadow, and in each mode drags it and selects it.
# shellcheck source=tests/window/drive.sh
source "$(dirname "$0")/../../tests/window/drive.sh"
# shellcheck source=common/shell/buttons.sh
source "$(dirname "$0")/../../common/shell/buttons.sh"

# Two open places at this size, and how far above its foot a tower is grasped.
here=(380 116) there=(462 162) rise=7

box_around() { drag $(($1 + 4)) $(($2 + 3)) $(($1 - 3)) $(($2 - rise)); }
box_the_town() { drag 320 120 372 195; }

open_window "$1" --size 640x360
await '^ready'
key h # the hints would cover the meadows
click "${here[@]}"
expect '(cannot )?place' '^place: model=tower instance=([0-9]+)'
instance=${BASH_REMATCH[1]} tower=tower#${BASH_REMATCH[1]}

for mode in 1 2 3 4; do
    key $mode
    await '^mode'
    drag "${here[0]}" $((here[1] - rise)) "${there[@]}"
    expect '(cannot )?move' "^move: model=tower instance=$instance "
    box_around "${here[@]}"
    expect selected '^selected: 0$'
    box_around "${there[@]}"
    expect selected "^selected: 1 $tower$"
    holding ctrl click "${there[0]}" $((there[1] - rise))
    expect selected '^selected: 0$'

    # The town is the same however it is read.
    box_the_town
    expect selected "^${town:-selected: [0-9][0-9]+ house}"
    town=$line
    swap=("${here[@]}") here=("${there[@]}") there=("${swap[@]}")
done

read -r _ count _ <<<"$town"
holding shift click "${here[0]}" $((here[1] - rise))
expect selected "^selected: $((count + 1)) "
holding alt box_the_town
expect selected "^selected: 1 $tower$"

move "${here[0]}" $((here[1] - rise))
press
move 250 115
screenshot planet-drag
release
expect '(cannot )?move' '^cannot move: in the sea'

# Escape gives up the drag and then the selection, and never the game.
move "${here[0]}" $((here[1] - rise))
press
move "${there[@]}"
key Escape
expect '(cancelled|move|selected)' '^cancelled'
release
key Escape
expect '(move|selected)' '^selected: 0$'

click_button 'Ring of 3'
expect '(mode|pick)' '^mode: ring$'
key KP_1
expect mode '^mode: blocking$'
close_window ctrl+q
