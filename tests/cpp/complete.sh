#!/usr/bin/env bash
# complete.sh BACK_END[=ITS API'S HEADERS]...: underpick.hpp has a handle for each object and an
# overload for each call that reads a struct, and brings in no back end by itself.
set -euo pipefail
cd "$(dirname "$0")/../../include"
options=(-x c++ -std=c++17 -Wall -Wextra -Wconversion -Wpedantic -Werror -I.)

if g++ "${options[@]}" -M underpick/underpick.hpp | grep -Ei '/(gl|vulkan|webgpu|sdl3)\.h'; then
    echo "underpick.hpp includes a back end" >&2
    exit 1
fi

mapfile -t headers < <(printf '%s\n' underpick/*.h | grep -Ev '/(gl|vulkan|webgpu|sdl3)\.h')
for back_end in "$@"; do
    headers+=("underpick/${back_end%%=*}.h")
    [[ $back_end != *=* ]] || options+=(-idirafter "${back_end#*=}")
done

# A caller of each function, with references for its structs. What is named in the plural is an
# array, and a pass or a read is the library's own, so those stay pointers.
write_callers() {
    local text structs
    text=$(grep -hv '^#' "${headers[@]}" | tr -s '\n ' ' ')
    structs=$(grep -oP 'typedef struct \K\w+(?= \{)' <<<"$text" | grep -Ev '_(pass|read)$' | paste -sd'|')
    grep -oP 'UPK_API [^;(]*?\Kupk_\w+\([^;]*\)(?=;)' <<<"$text" |
        sed -E "s/const ($structs) \*(\w*[a-rt-z])\b/const \1 \&\2/g; s/\(void\)/()/" |
        while IFS='()' read -r name parameters; do
            echo "void call_$name($parameters) {"
            echo "    $name($(sed -E 's/\[\w*\]//g; s/[^,]*\b(\w+)(,|$)/\1\2/g' <<<"$parameters"));"
            [[ ! $name =~ ^upk_(.*)_destroy$ ]] || echo "    upk::${BASH_REMATCH[1]} owned;"
            echo "}"
        done
}

callers=$(write_callers)
grep -qF 'const upk_view &view, const upk_gl_source &source' <<<"$callers"
includes=$(printf '#include <%s>\n' "${headers[@]}")
cpp='#include <underpick/underpick.hpp>'
for compiler in g++ clang++; do
    printf '%s\n' "$cpp" "$includes" "$callers" | "$compiler" "${options[@]}" -fsyntax-only -
    printf '%s\n' "$includes" "$cpp" "$callers" | "$compiler" "${options[@]}" -fsyntax-only -
done
