#!/usr/bin/env bash
# usage: check_accuracy.sh VILLAGE
set -euo pipefail
table=$("$1" --accuracy)
echo "$table"

# shares METHOD RADIUS: the row's three figures, in tenths of a percent
shares() {
    grep "^| $1 | $2 |" <<<"$table" | cut -d '|' -f 4- | tr -d '|%.'
}

read -r tile_exact _ < <(shares tile 0)
read -r exact _ missing < <(shares pixel 0)
read -r _ _ forgiven < <(shares pixel 6)
((exact == 1000 && tile_exact > 0 && tile_exact < 500 && forgiven > missing))
diff <(shares pixel 0) <(shares color 0)
diff <(shares pixel 6) <(shares color 6)

# late FORGIVE_TIME: walkers selected, other units, and ground taken, at 150 ms with no radius
late() {
    grep "^| 150 ms | 0 | $1 |" <<<"$table" | cut -d '|' -f 5- | tr -d '|%.'
}

read -r strict _ strict_taken _ < <(late 0)
read -r lenient _ lenient_taken _ < <(late 0.15)
((strict < exact && lenient_taken > strict_taken))
((lenient - strict > lenient_taken - strict_taken))
