#!/usr/bin/env bash
# Maps as people have them, and broken ones. usage: map-files.sh TOOL
# shellcheck disable=SC2317 # The tests are called by name, from run_tests.
set -euo pipefail
# shellcheck source=tests/tool/shell.sh
source "$(dirname "$0")/shell.sh"

# One opaque pixel, which is stretched or stands alone in its cell.
dot=iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGP4z8DwHwAFAAH/iZk9HQAAAABJRU5ErkJggg==
base64 -d <<<"$dot" >dot.png
sheet='tilewidth="1" tileheight="1"'
tileset="<tileset firstgid=\"1\" $sheet><image source=\"dot.png\"/></tileset>"

# map BODY [ATTRIBUTES]: by default, two cells of one pixel.
map() { echo "<map ${2:-width=\"2\" height=\"1\" $sheet}>$1</map>" >map.tmx; }
# layer DATA-ATTRIBUTES DATA [LAYER-ATTRIBUTES]
layer() { echo "<layer width=\"2\" height=\"1\" ${3:-}><data $1>$2</data></layer>"; }
csv() { layer 'encoding="csv"' "$@"; }
ask() { "$tool" query map.tmx "$@"; }
found() { jq -c '[.hits[] | .layer, .cell // .object // empty]' | tr -d '\n'; }

capped() { (ulimit -v 2000000 && "$@"); }
# A sanitizer reserves more than that just to start.
capped "$tool" --version >/dev/null 2>&1 || capped() { "$@"; }
bad() { refused 1 "$1" capped ask --at 0,0; }

packed=(zlib:eJxjYGBgYARiAAAMAAI= gzip:H4sIAAAAAAACA2NgYGBgBGIADLie3QgAAAA=
    zstd:KLUv/SAIQQAAAAAAAAEAAAA= :AAAAAAEAAAA=)

test_every_encoding_gives_the_same_cells() {
    local layers each
    layers=$(csv $'\n0,\n1\n')$(layer '' '<tile/><tile gid="1"/>')
    for each in "${packed[@]}"; do
        layers+=$(layer "encoding=\"base64\" compression=\"${each%:*}\"" $'\n  '"${each#*:}"$'\n')
    done
    map "$tileset$layers"
    equal "$(ask --rect 0,0,2,1 --all --json | jq -c '[.hits[].cell] | [length, unique]')" \
        '[6,[[1,0]]]'
}

test_each_method_answers_each_shape() {
    map "$tileset$(csv 1,1 'name="low"')$(csv 0,1 'name="high"')" "width=\"3\" height=\"1\" $sheet"
    for method in pixel ids color tile; do
        equal "$(printf '%s\n' '--at 1,0' '--at 2,0' '--at 2,0 --radius 3' '--rect 9,9,-9,-9' \
            '--lasso 1,-1,3,-1,1,9' | ask --method $method --batch - --json | found)" \
            '["high",[1,0]][]["high",[1,0]]["low",[0,0],"high",[1,0]]["high",[1,0]]'
        ask --method $method --at 0,0 >table.txt
        grep -q 'cell 0,0  *low$' table.txt
        "$tool" ids map.tmx --method $method -o $method.png
        cmp pixel.png $method.png
    done
    for method in pixel ids tile; do
        equal "$(ask --method $method --at 1,0 --all --json | found)" '["high",[1,0],"low",[1,0]]'
    done
}

test_alpha_moves_the_cutoff() {
    map "$tileset$(csv 1,1 'opacity="0.5"')"
    for method in pixel ids color; do
        equal "$(ask --method $method --at 0,0 --alpha 0.5 --json | found)" '[]'
        equal "$(ask --method $method --at 0,0 --alpha 0.49 --json | found)" '["",[0,0]]'
    done
    refused 2 'from 0 to 1' ask --at 0,0 --alpha 2
    refused 2 'only with a map' "$tool" query room.obj --at 0,0 --alpha 0.5
    refused 2 'its own size' ask --at 0,0 --size 9x9
}

test_a_map_may_be_larger_than_any_view() {
    map "$tileset<objectgroup><object id=\"7\" gid=\"1\" x=\"999000\" y=\"70001\"/></objectgroup>" \
        'width="1000" height="1000" tilewidth="1000" tileheight="1000"'
    for method in pixel ids color; do
        equal "$(printf '%s\n' '--at 999000,70000' '--at 999001,70000' \
            '--lasso 998990,69990,999020,69990,998990,70020' |
            ask --method $method --batch - --json | found)" '["",7][]["",7]'
    done
    refused 2 'at most 32768 pixels' ask --rect 0,0,40000,1
}

test_files_from_windows_are_read() {
    mkdir -p 'Mes données/Décor'
    cp dot.png 'Mes données/Décor/un point.PNG'
    printf '<tileset %s>\r\n<image source="Décor\\un point.png"/>\r\n</tileset>\r\n' "$sheet" |
        iconv -f UTF-8 -t UTF-16 >'Mes données/a.tsx'
    map "<tileset firstgid=\"1\" source=\".\\Mes données\\A.TSX\"/>$(csv $'\n0,\n1\n' 'opacity="0.95"')"
    { printf '\xEF\xBB\xBF' && sed 's/$/\r/' map.tmx; } >'LA FORÊT.TMX'
    equal "$(LC_ALL=de_DE.UTF-8 "$tool" query 'LA FORÊT.TMX' --at 1.5,0.5 --json | found)" '["",[1,0]]'
}

test_a_layers_name_stays_text() {
    map "$tileset$(csv 1,1 'name="é&quot;\&#10;&#x9b;2J"')"
    equal "$(ask --at 0,0 --json)" \
        '{"hits": [{"id": 1, "layer": "é\"\\\u000a\u009b2J", "cell": [0, 0]}]}'
    equal "$(ask --at 0,0 | awk 'NR == 2 { print $NF }')" 'é"\\u000a\u009b2J'
}

test_what_is_not_drawn_may_be_missing_and_an_image_may_be_embedded() {
    map "<tileset firstgid=\"1\" source=\"lost.tsx\"/>$(csv 1,1 'visible="0"')
        <imagelayer name=\"sky\"><image><data encoding=\"base64\">$dot</data></image></imagelayer>"
    equal "$(ask --at 0,0 --json)" '{"hits": [{"id": 1, "layer": "sky"}]}'
}

test_a_missing_or_broken_file_is_named() {
    map "${tileset/dot/lost}$(csv 1,1)" && bad 'map.tmx: line 1: the image lost.png: No such file'
    head -c 45 dot.png >cut.png
    map "${tileset/dot/cut}$(csv 1,1)" && bad 'the image cut.png: it is cut off'
    map "<tileset firstgid=\"1\" source=\"lost.tsx\"/>$(csv 1,1)" && bad 'the tileset lost.tsx'
    map "<tileset firstgid=\"1\" source=\"map.tmx\"/>$(csv 1,1)" && bad 'not <tileset>'
    map '<objectgroup><object template="lost.tx"/></objectgroup>' && bad 'the template lost.tx'
    map "$tileset$(csv 1,2)" && bad 'uses tile 1, but the tileset has no picture'
    map "$(csv 1,1)" && bad 'tile 1 is in no tileset'
    echo '{"type": "map"}' >map.tmx && bad 'not a Tiled file in XML'
}

test_broken_data_is_refused() {
    local each
    for each in "${packed[@]}"; do
        map "$tileset$(layer "encoding=\"base64\" compression=\"${each%:*}\"" \
            "$(base64 -d <<<"${each#*:}" | head -c -2 | base64)")" && bad 'cut off'
    done
    map "$tileset$(csv 1,)" && bad 'cut off: it has 1 tiles, not 2x1'
    map "$tileset$(csv 1,1,1)" && bad 'too long'
    map "$tileset$(csv 1,4294967297)" && bad 'where a tile should be'
    map "$tileset$(layer 'encoding="base64"' '!!')" && bad 'not base64'
    map "$tileset$(csv 1,1 'opacity="0,5"')" && bad "with a point for decimals, not '0,5'"
    map '' 'orientation="round"' && bad "orientation 'round' is not supported"
    map '' 'width="1" height="1"' && bad 'tilewidth of <map>'
    map "$tileset$(csv 1,1)" && truncate -s -20 map.tmx && bad 'cut off or damaged'
}

test_past_a_limit_the_refusal_says_which() {
    map '' 'width="2000" height="1" tilewidth="1000" tileheight="1"' && bad 'the limit is 1048576'
    map '<layer width="99999" height="99999"><data/></layer>' && bad 'a layer may have 67108864'
    map "$(printf '<group>%.0s' {1..300})" && bad 'nested more than 256 deep'
    echo '<template><object template="./loop.tx"/></template>' >loop.tx
    map '<objectgroup><object template="loop.tx"/></objectgroup>' && bad 'nested more than 16 deep'
    map "$tileset$(csv 1,200000000)" && bad 'beyond the 4194304'
    printf 'P5 20000 1 255 ' >wide.pgm
    map '<imagelayer><image source="wide.pgm"/></imagelayer>' && bad 'to 16384 pixels each way'
    map '<imagelayer repeatx="1" repeaty="1"><image source="dot.png"/></imagelayer>' \
        "width=\"9999\" height=\"9999\" $sheet" && bad 'draws more than 4194304'
    echo '<!DOCTYPE map [<!ENTITY a "b">]><map/>' >map.tmx && bad 'within a DOCTYPE'
    truncate -s 300M map.tmx && bad 'larger than 256 MB'
}

run_tests
