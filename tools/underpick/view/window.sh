#!/usr/bin/env bash
# usage: window.sh UNDERPICK model|map
# Makes a file, picks in it in a real window, and checks what got selected.
# shellcheck source=tests/window/drive.sh
source "$(dirname "$0")/../../../tests/window/drive.sh"
# shellcheck source=common/shell/buttons.sh
source "$(dirname "$0")/../../../common/shell/buttons.sh"
tool=$1

selected() { expect selected: "^selected: $1\$"; }

use() {
    key "$1"
    expect method: "^method: $2\$"
}

# slide BUTTON X Y X Y
slide() {
    move "$2" "$3"
    press "$1"
    move "$4" "$5"
    release "$1"
}

# refused STATUS WORDS ARGUMENT...: with no display.
refused() {
    local status=0
    env -u DISPLAY -u WAYLAND_DISPLAY "$tool" view "${@:3}" 2>"$work/error" || status=$?
    [[ $status == "$1" && $(wc -l <"$work/error") == 1 && $(<"$work/error") == *"$2"* ]] ||
        fail "view ${*:3} gave status $status and: $(<"$work/error")"
}

# square NAME X Z HALF_SIDE
square() {
    echo "o $1"
    printf "v %d %d $3\n" $(($2 - $4)) $((-$4)) $(($2 + $4)) $((-$4)) $(($2 + $4)) "$4" $(($2 - $4)) "$4"
    echo 'f -4 -3 -2 -1'
}

# In test_model's window, with the lasso chosen.
test_editing() {
    key l v
    expect mode: vertices
    drag 100 100 540 380
    selected '8 vertices'
    key x
    drag 100 100 540 380
    selected '12 vertices'
    key x e
    click 284 200
    selected '1 edges'
    key b
    drag 380 190 500 190
    selected '5 edges'
    screenshot viewer-edges
    holding ctrl drag 290 200 295 200
    selected '4 edges'
    key b a
    drag 420 200 540 380
    selected '2 faces'
    key t
    click 284 163
    expect snapped: vertex
    click 403 243
    expect tape: '^tape: 3.74166$'
    key o l
    expect mode: objects
}

# A unit is 40 pixels. "front" is around (200, 240) and hides "back", and "side" is around (440, 240).
test_model() {
    { square front -3 1 2 && square back -3 -1 1 && square side 3 0 1; } >"$work/model.obj"
    refused 1 'no display' "$work/model.obj"
    refused 1 absent.obj "$work/absent.obj"
    refused 2 'takes no query' "$work/model.obj" --at 1,1
    open_window "$tool" view "$work/model.obj" --size 640x480 --eye 0,0,10 --ortho 12 --target 0,0,0
    expect method: ray
    move 440 240
    expect hover: 'side$'

    for method in ids color vulkan ray; do
        use m $method
        click 482 240 # a near miss
        selected '1: side'
        drag 100 100 540 380
        selected '2: front; side'
    done
    key x
    for method in '2 ids' '1 ray'; do
        use "${method% *}" "${method#* }"
        drag 540 380 100 100
        selected '3: front; back; side'
        for name in front back front back; do
            click 200 240
            selected "1: $name"
        done
    done
    screenshot viewer-model
    use 3 color
    drag 100 100 540 380
    expect refused: 'only what is visible'
    click_button ray
    expect '(method|selected):' '^method: ray$'

    holding shift click 440 240
    selected '2: back; side'
    holding ctrl click 130 240
    selected '3: back; side; front'
    holding shift holding ctrl drag 100 100 300 380
    selected '1: side'
    key x l
    drag 100 100 540 100 540 140 300 140 300 380 540 380 540 400 100 400 # around "side"
    selected '1: front'
    key Escape
    selected 0

    test_editing
    slide 3 50 240 574 240 # half a turn
    click 440 240
    selected '1: back'
    key f
    slide 2 320 240 320 400
    click 440 400
    selected '1: side'
    key c
    click 320 240
    selected '1: side'
    close_window q

    # In perspective, "side" reaches from x = 416 to 512, until the wheel draws back from it.
    open_window "$tool" view "$work/model.obj" --size 640x480 --eye 0,0,5 --fov 90 --target 0,0,0
    click 500 240
    selected '1: side'
    move 320 240
    xdotool click --repeat 4 --delay 0 5
    click 500 240
    selected 0
    click 395 240
    selected '1: side'
    close_window q
}

# Two tiles of 16 x 16 in a TGA: a solid one, and one whose right half is clear.
make_tiles() {
    printf '\0\0\2\0\0\0\0\0\0\0\0\0\40\0\20\0\40\50'
    for _ in {1..16}; do
        printf '\100\240\120\377%.0s' {1..16}
        printf '\60\100\340\377%.0s' {1..8}
        printf '\0\0\0\0%.0s' {1..8}
    done
}

# A tile is 128 pixels, and the map starts at (64, 48).
test_map() {
    make_tiles >"$work/tiles.tga"
    cat >"$work/map.tmx" <<'MAP'
<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2" columns="2">
  <image source="tiles.tga" width="32" height="16"/>
 </tileset>
 <layer name="Grass" width="4" height="3"><data encoding="csv">1,1,1,1,1,1,1,1,1,1,1,1</data></layer>
 <objectgroup name="Props"><object id="7" gid="2" x="16" y="32" width="16" height="16"/></objectgroup>
</map>
MAP
    open_window "$tool" view "$work/map.tmx" --size 640x480 --method tile
    expect method: tile
    click 210 200
    selected '1: Grass cell 1,1'
    for method in pixel ids color; do
        use m $method
        click 290 240 # the object's clear half
        selected '1: Grass cell 1,1'
        click 220 240
        selected '1: Props object 7'
        drag 200 200 240 280
        selected '1: Props object 7'
    done
    use 1 pixel
    key x i
    drag 200 200 240 280
    selected '2: Grass cell 1,1; Props object 7'
    screenshot viewer-map
    key l
    drag 400 100 500 100 400 200 # its box would hold four cells
    selected '3: Grass cell 2,0; Grass cell 3,0; Grass cell 2,1'

    slide 3 400 240 272 240
    click 400 240
    selected '1: Grass cell 3,1'
    key f
    move 64 48
    xdotool click --repeat 5 --delay 0 4 # the wheel makes a tile 288 pixels
    click 330 310
    selected '1: Grass cell 0,0'
    close_window q
}

"test_$2"
