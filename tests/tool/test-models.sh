#!/usr/bin/env bash
# Each of Assimp's test models gives an answer or one line, whatever the loader does with it.
# usage: test-models.sh TOOL [FOLDER...]    (default: the folders with broken files in them)
set -euo pipefail
tool=$(realpath "$1")
shift
(($#)) || set -- /usr/share/assimp/models/{invalid,glTF2/{Inc,Ind,M,R,S,Te,w,d,BoxW}*,STL,PLY}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

find "$@" -type f -print0 >"$work/files"
answered=0 refused=0
while IFS= read -r -d '' file; do
    status=0
    timeout 120 "$tool" query "$file" --size 64x64 --rect 0,0,64,64 --json \
        >"$work/out" 2>"$work/error" || status=$?
    case "$status $(wc -l <"$work/out") $(grep -vc ': warning: ' "$work/error")" in
    '0 1 0') answered=$((answered + 1)) ;;
    '1 0 1') refused=$((refused + 1)) ;;
    *)
        echo "$file: exit $status: $(cat "$work/error")"
        exit 1
        ;;
    esac
done <"$work/files"
echo "$answered answered, $refused refused"
((answered > 0))
