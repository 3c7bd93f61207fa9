#!/usr/bin/env bash
# Draws the rows that have a target, from the JSON lines on standard input, as an SVG. A row that
# comes several times is drawn at its median.
#   ./dev bench --json | bench/chart.sh >docs/benchmarks.svg
set -euo pipefail
{
    cat <<'PLOT'
set terminal svg size 760,960 font "sans-serif,13" background "white"
set title "How many times better than its peer"
set logscale x
set xrange [0.1:20000]
set yrange [*:*] reverse
set offsets 0, 0, 0.6, 0.6
set format x "%g"
set grid xtics linecolor "#dddddd" linetype 1
set border 1
set tics nomirror scale 0
set key top right
$rows <<END
PLOT
    jq -rs 'to_entries | group_by(.value.name) | sort_by(.[0].key)[] | map(.value) |
        sort_by(.ratio)[length / 2 | floor] | select(.target > 0) | "\(.name) \(.ratio) \(.target)"'
    cat <<'PLOT'
END
plot $rows using 2:0:(1):2:($0 - 0.33):($0 + 0.33):ytic(1) with boxxyerror fill solid noborder linecolor "#4c8fd6" title "measured", \
     $rows using 3:0 with points pointtype 13 pointsize 0.7 linecolor "#222222" title "target"
PLOT
} | gnuplot
