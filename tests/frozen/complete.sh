#!/usr/bin/env bash
# The frozen programs hold the whole API. They call every function, and a declarations.h fixes the value of every
# enumerator and the place of every field. From v2 on, a program also names each of those.
set -euo pipefail
cd "$(dirname "$0")"
failed=0

complain() {
    echo "$*" >&2
    failed=1
}

# As one line, with no comments or directives.
code_of() {
    cat "$@" | grep -v '^#' | tr '\n' ' ' | sed -E 's,/\*([^*]|\*+[^*/])*\*+/,,g'
}

headers=$(code_of ../../include/underpick/*.h)
programs=$(code_of v*/*.c)
first_pins=$(code_of v1/declarations.h)
pins=$(code_of v*/declarations.h)

functions() {
    grep -oP '(UPK_API|UPK_INLINE_API|static inline) [^;#(]*?\Kupk_\w+(?=\()' <<<"$headers"
}

enumerators() {
    grep -oP 'typedef enum \w+ \{[^}]*' <<<"$headers" | grep -oP '\bUPK_\w+'
}

# A line for each: its struct, then its name. Those of upk_sdl3_functions, which a macro fills in, have capitals and
# are passed over.
fields() {
    local type body
    while read -r _ _ type _ body; do
        sed -E 's/struct \{[^}]*\}//; s/\((SDLCALL )?\*(\w+)\)\([^)]*\)/ \2/g; s/\}.*//' <<<"$body" |
            grep -oP '\w+(?=(\[\w+\])*[,;])' | sed -n "s/^[a-z]/$type &/p"
    done < <(grep -oP 'typedef struct \w+ \{.*?\} upk_\w+;' <<<"$headers")
}

# holds NAME PIN USE: the last two are patterns.
holds() {
    if ! [[ $pins =~ $2 ]]; then
        complain "no declarations.h holds $1"
    elif ! [[ $first_pins =~ $2 || $programs =~ $3 ]]; then
        complain "no frozen program names $1"
    fi
}

for name in $(functions); do
    grep -qw "$name" <<<"$programs" || complain "no frozen program calls $name"
done
for name in $(enumerators); do
    holds "$name" "VALUE\\($name," "$name\\b"
done
while read -r type name; do
    holds "$type.$name" "(FIRST\\($type,|NEXT\\($type, \\w+,) $name\\)" "(\\.|->)$name\\b"
done < <(fields)
exit $failed
