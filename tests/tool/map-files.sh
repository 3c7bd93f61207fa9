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

test_hexagons_of_odd_sizes_keep_their_pitch_along_a_long_row() {
    map "$tileset<layer width=\"90\" height=\"1\"><data encoding=\"csv\">$(printf '1,%.0s' {1..90})</data></layer>" \
        'orientation="hexagonal" staggeraxis="x" hexsidelength="5" tilewidth="11" tileheight="8" width="90" height="1"'
    equal "$(ask --method tile --at $((80 * 8 + 5)),4 --json | found)" '["",[80,0]]'
    equal "$(ask --at $((80 * 8)),7 --json | found)" '["",[80,0]]'
}

test_an_oblique_map_takes_areas_and_radii_by_its_outlines() {
    map "$tileset$(csv 1,1)" 'orientation="oblique" skewx="20" width="2" height="1" tilewidth="10" tileheight="10"'
    equal "$(printf '%s\n' '--at 12,8' '--at 12,8 --radius 4' '--rect 0,0,8,9' '--lasso 11,0,40,0,40,10' |
        ask --method tile --batch - --json | found)" '[]["",[0,0]]["",[0,0]]["",[1,0]]'
}

test_what_tiled_does_not_have_gets_one_warning_and_the_rest_gets_none() {
    map "$tileset$(csv 1,1 'mirror="1" mode="multiply" parallaxx="2" class="a"')$(csv 0,0 'mirror="1"')
        <properties><property name=\"a\" odd=\"1\"/></properties><splinelayer/>"
    equal "$(ask --at 0,0 --json 2>warnings.txt | found)" '["",[0,0]]'
    equal "$(grep -o "warning: the [a-z]*'s '[a-z]*'" warnings.txt | xargs -d '\n') $(wc -l <warnings.txt)" \
        "warning: the layer's 'mirror' warning: the map's 'splinelayer' 2"
}

test_an_image_may_be_webp_and_one_that_cannot_be_read_is_named() {
    cwebp -quiet -lossless dot.png -o dot.webp
    map "${tileset/png/webp}$(csv 0,1)"
    equal "$(ask --at 1,0 --json | found)" '["",[1,0]]'
    echo '<svg/>' >dot.svg
    map "${tileset/png/svg}$(csv 0,1)" && bad 'dot.svg: it is an SVG drawing'
}

test_a_missing_or_broken_file_is_named() {
    map "${tileset/dot/lost}$(csv 1,1)" && bad 'map.tmx: line 1: the image lost.png: No such file'
    head -c 45 dot.png >cut.png
    map "${tileset/dot/cut}$(csv 1,1)" && bad 'the image cut.png: it is cut off'
    map "<tileset firstgid=\"1\" source=\"lost.tsx\"/>$(csv 1,1)" && bad 'the tileset lost.tsx'
    map "<tileset firstgid=\"1\" source=\"map.tmx\"/>$(csv 1,1)" && bad 'not a Tiled tileset'
    map '<objectgroup><object template="lost.tx"/></objectgroup>' && bad 'the template lost.tx'
    map "$tileset$(csv 1,2)" && bad 'uses tile 1, but the tileset has no picture'
    map "$(csv 1,1)" && bad 'tile 1 is in no tileset'
    echo 'a map' >map.tmx && bad 'not a Tiled file in XML or JSON'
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
    map '' 'width="1" height="1"' && bad 'tilewidth of the map'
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
