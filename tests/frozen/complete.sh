#!/usr/bin/env bash
# Every public function is called by a frozen program.
set -euo pipefail
cd "$(dirname "$0")"
headers=$(cat ../../include/underpick/*.h | grep -v '^#' | tr '\n' ' ')
failed=0
while read -r name; do
    if ! grep -qw "$name" v*/*.c; then
        echo "no frozen program calls $name" >&2
        failed=1
    fi
done < <(grep -oP '(UPK_API|UPK_INLINE_API|static inline) [^;#(]*?\Kupk_\w+(?=\()' <<<"$headers")
exit $failed
