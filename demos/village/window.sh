#!/usr/bin/env bash
# usage: window.sh VILLAGE
# Plays in a real window. Its places are ones that no patrol ever crosses.
# shellcheck source=tests/window/drive.sh
source "$(dirname "$0")/../../tests/window/drive.sh"
# shellcheck source=common/shell/buttons.sh
source "$(dirname "$0")/../../common/shell/buttons.sh"

pikemen='^selected: 8( pikeman#[0-9]+){8}$'
box_pikemen_and_a_house() { drag 385 80 492 159; }

open_window "$1" --size 640x360
await '^ready'
key h # the hints would cover the pikemen
here=(370 262) there=(370 342) rows=(15 19)
for method in 1 2 3; do
    key $method
    box_pikemen_and_a_house
    expect selected "$pikemen"

    click "${here[@]}"
    expect selected '^selected: 1 (house#[0-9]+)$'
    house=${BASH_REMATCH[1]}
    drag "${here[@]}" "${there[@]}"
    expect move "^move: $house tile=21,${rows[method % 2]}$"
    click "${here[@]}"
    expect selected '^selected: 0$'
    click "${there[@]}"
    expect selected "^selected: 1 $house$"
    swap=("${here[@]}") here=("${there[@]}") there=("${swap[@]}")
done

box_pikemen_and_a_house
expect selected '^selected: 8 (pikeman#[0-9]+)'
first=${BASH_REMATCH[1]}
click 450 100 3
expect order '^order: units=8 '
await '^arrived'
move 400 50
press
move 490 135
screenshot village-box
release
expect selected "$pikemen"

# The first of them now stands on the very tile that was clicked.
click_button 'Tile picking'
expect '(method|pick)' '^method: tile$'
holding alt click 450 100
expect pick "thing=pikeman id=${first#*#}$"
expect selected '^selected: 7 '
key Escape
expect selected '^selected: 0$'
close_window ctrl+q
