#!/usr/bin/env bash
# Tiled's JSON, which must give what its XML does. usage: json-maps.sh TOOL
# shellcheck disable=SC2317 # The tests are called by name, from run_tests.
set -euo pipefail
# shellcheck source=tests/tool/shell.sh
source "$(dirname "$0")/shell.sh"

# Two tiles of two pixels each. With grey 0x61 as the colour key, each loses one of them.
printf 'P5 4 1 255 azza' >sheet.pgm
size='"width": 2, "height": 1, "tilewidth": 2, "tileheight": 1'
sheet='"tilewidth": 2, "tileheight": 1, "image": "sheet.pgm"'
tileset="{\"firstgid\": 1, $sheet}"

# map LAYERS [TILESETS [MEMBERS]]. Tiled sorts its keys, so a type comes after what it explains.
map() { echo "{\"layers\": [$1], \"tilesets\": [${2:-$tileset}], ${3:-$size}, \"type\": \"map\"}" >map.tmj; }
layer() { echo "{$1, \"height\": 1, \"type\": \"tilelayer\", \"width\": 2}"; }
found() { jq -c '[.hits[] | .cell // .object // .layer]' | tr -d '\n'; }
# What is at each of the first four pixels. A warning would spoil it.
row() { printf -- '--at %s,0\n' 0 1 2 3 | "$tool" query "${1:-map.tmj}" --batch - --json 2>&1 | found; }
bad() { refused 1 "$1" "$tool" query map.tmj --at 0,0; }

test_every_encoding_gives_the_same_cells() {
    local each
    map "$(layer '"data": [0, 1]')"
    equal "$(row)" '[][][[1,0]][[1,0]]'
    for each in zlib:eJxjYGBgYARiAAAMAAI= gzip:H4sIAAAAAAACA2NgYGBgBGIADLie3QgAAAA= \
        'zstd:KLUv\/SAIQQAAAAAAAAEAAAA=' :AAAAAAEAAAA=; do
        map "$(layer "\"compression\": \"${each%:*}\", \"data\": \"${each#*:}\", \"encoding\": \"base64\"")"
        equal "$(row)" '[][][[1,0]][[1,0]]'
    done
}

test_an_infinite_map_has_chunks_or_data_that_starts_elsewhere() {
    local data
    for data in '"chunks": [{"data": [0, 1], "height": 1, "width": 2, "x": -16, "y": 16}]' \
        '"chunks": [{"data": "AAAAAAEAAAA=", "height": 1, "width": 2, "x": -16, "y": 16}], "encoding": "base64"' \
        '"data": [0, 1]'; do
        map "$(layer '"chunks": []'), $(layer "$data, \"startx\": -16, \"starty\": 16")" '' \
            "$size, \"infinite\": true"
        equal "$(row)" '[][][[-15,16]][[-15,16]]'
    done
}

test_a_tileset_has_keys_offsets_and_animations_in_the_new_form_and_the_old() {
    local tiles frames='"animation": [{"duration": 9, "tileid": 1}]'
    for tiles in "[{$frames, \"id\": 0}]" "{\"0\": {$frames}}"; do
        map "$(layer '"data": [1, 0]')" "{\"firstgid\": 1, $sheet, \"transparentcolor\": \"#616161\",
            \"tileoffset\": {\"x\": 2, \"y\": 0}, \"tiles\": $tiles, \"wangsets\": [{\"tile\": -1}]}"
        equal "$(row)" '[][][[0,0]][]'
    done
}

test_groups_hold_images_and_objects_and_may_be_hidden() {
    map '{"image": "sheet.pgm", "name": "sky", "transparentcolor": "#7a7a7a", "type": "imagelayer"},
        {"image": "", "type": "imagelayer"},
        {"layers": [{"objects": [{"gid": 2147483649, "id": 7, "x": 0, "y": 1, "type": "tilelayer"},
            {"gid": 1, "id": 8, "opacity": 0.5, "x": 0, "y": 1},
            {"id": 9, "polygon": [{"x": 0, "y": 0}], "text": {"text": "a"}}], "type": "objectgroup"}],
         "offsetx": 1, "properties": [{"name": "visible", "value": {"visible": false}}], "type": "group"},
        {"layers": ['"$(layer '"data": [1, 1]')"'], "type": "group", "visible": false}'
    equal "$(row)" '["sky"][7][7]["sky"]'
}

test_xml_and_json_may_name_each_other() {
    mkdir -p parts
    echo "{${sheet/sheet/..\\/sheet}, \"type\": \"tileset\"}" >parts/set.tsj
    echo '<tileset tilewidth="2" tileheight="1"><image source="../sheet.pgm"/></tileset>' >parts/set.tsx
    echo '{"object": {"gid": 5}, "tileset": {"firstgid": 5, "source": "set.tsx"}, "type": "template"}' >parts/a.tj
    echo '<template><tileset firstgid="3" source="set.tsj"/><object gid="3"/></template>' >parts/b.tx
    map '{"objects": [{"id": 1, "template": "parts/a.tj", "x": 0, "y": 1},
        {"id": 2, "template": "parts/b.tx", "x": 2, "y": 1}], "type": "objectgroup"}'
    equal "$(row)" '[1][1][2][2]'
    echo '<map width="2" height="1" tilewidth="2" tileheight="1"><tileset firstgid="1" source="parts/set.tsj"/>
        <objectgroup><object id="1" gid="1" y="1"/><object id="2" template="parts/a.tj" x="2" y="1"/></objectgroup>
        </map>' >map.xml
    equal "$(row map.xml)" '[1][1][2][2]'
}

test_a_map_may_end_in_json_and_have_a_byte_order_mark_or_be_utf_16() {
    map "$(layer '"data": [0, 1]')"
    { printf '\xEF\xBB\xBF' && sed 's/$/\r/' map.tmj; } >marked.JSON
    iconv -t UTF-16 map.tmj >wide.json
    equal "$(row marked.JSON) $(row wide.json)" '[][][[1,0]][[1,0]] [][][[1,0]][[1,0]]'
}

test_a_member_that_tiled_does_not_have_gets_a_warning() {
    map "$(layer '"data": [1, 1], "warp": {"by": 2}'), {\"type\": \"splinelayer\"}"
    "$tool" query map.tmj --at 0,0 2>warnings.txt >/dev/null
    equal "$(grep -c "warning: .*'\(warp\|splinelayer\)'" warnings.txt)" 2
}

test_a_broken_map_is_refused_with_its_line() {
    map $'\n\n'"$(layer '"data": [1]')" && bad 'line 3: the layer'\''s data is cut off'
    map "$(layer '"data": [1, -1]')" && bad 'where a tile should be'
    map "$(layer '"data": [1, 1]')" && truncate -s -9 map.tmj && bad 'cut off or damaged'
    echo "{$sheet, \"type\": \"tileset\"}" >map.tmj && bad "it is a 'tileset', not a Tiled map"
    echo '{"name": "left-pad"}' >map.tmj && bad 'it is not a Tiled map'
}

test_the_limits_are_those_of_xml() {
    local groups
    groups=$(printf '{"type": "group", "layers": [%.0s' {1..250})
    map "$groups$(layer '"data": [0, 1]')$(printf ']}%.0s' {1..250})"
    equal "$(row)" '[][][[1,0]][[1,0]]'
    map "$groups$groups" && bad 'nested more than 256 deep'
    map "$(printf '[%.0s' {1..600})" && bad 'nested more than 256 deep'
    map '{"type": "tilelayer", "width": 99999, "height": 99999, "data": [1]}' && bad 'a layer may have 67108864'
    echo '{"object": {"template": "./loop.tj"}, "type": "template"}' >loop.tj
    map '{"objects": [{"template": "loop.tj"}], "type": "objectgroup"}' && bad 'nested more than 16 deep'
    { echo '{"properties": [' && head -c 4194400 /dev/zero | sed 's/\x0/{},/g'; } >map.tmj
    bad 'more than 4194304 elements'
    truncate -s 300M map.tmj && bad 'larger than 256 MB'
}

run_tests
