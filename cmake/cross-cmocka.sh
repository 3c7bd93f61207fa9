#!/usr/bin/env bash
# usage: cmake/cross-cmocka.sh PRESET
# Debian packages cmocka for neither cross compiler, so this builds its source package into
# build/cmocka/PRESET. apt gets lists of its own there, and the system's are left alone.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$PWD/build/cmocka
prefix=$folder/$1

fetch_source() {
    local suite apt=(apt-get -qq -o Dir::Etc::SourceList="$folder/sources.list"
        -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder"
        -o APT::Sandbox::User="$(id -un)")
    suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    mkdir -p "$folder/lists/partial"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
        "Release: $suite" "Component: main" | sort -u >"$folder/sources.list"
    "${apt[@]}" update
    (cd "$folder" && "${apt[@]}" source --download-only cmocka)
    # apt has checked the files against the signed index.
    dpkg-source -q --no-check -x "$folder"/cmocka_*.dsc "$folder/source"
    rm -r "$folder/lists"
}

[[ ! -f $prefix/lib/pkgconfig/cmocka.pc ]] || exit 0
[[ -d $folder/source ]] || fetch_source
cmake -S "$folder/source" -B "$prefix/build" -G Ninja --toolchain "$PWD/cmake/$1.cmake" \
    --install-prefix "$prefix" -DWITH_EXAMPLES=OFF >/dev/null
cmake --build "$prefix/build" --target install >/dev/null
