#!/usr/bin/env bash
# check.sh BUILD WAY: gets the library in one way, outside the checkout, and picks with it.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$root/tests/install/CMakeLists.txt" "$root"/examples/{minimal.c,cpp.cpp,expect.h} \
    "$root/tests/frozen/v2/binding.c" .

fail() {
    echo "$*" >&2
    exit 1
}

picks() {
    [[ $("$1") == "picked 2" ]] || fail "$1 did not pick"
}

# With pkg-config out of reach, so that anything beyond the library would fail to configure.
build_user() {
    cmake -S . -B out -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON "$@" >/dev/null
    cmake --build out >/dev/null
    picks out/minimal
}

# Every function that the installed headers declare, and nothing else.
check_exports() {
    cat "$1"/include/underpick/*.h | grep -v '^#' | tr '\n' ' ' |
        grep -oP 'UPK_(INLINE_)?API [^;#(]*?\Kupk_\w+(?=\()' | sort -u >declared
    nm -D --defined-only "$2/libunderpick.so" | awk '{print $3}' | sort | diff - declared
    ! nm -g --defined-only "$2/libunderpick.a" | awk 'NF == 3 {print $3}' | grep -v '^upk_' ||
        fail "the static library has names without the prefix"
    ! readelf -d "$2/libunderpick.so" | grep NEEDED | grep -Ev 'lib[cm]\.so' ||
        fail "the library needs more than libc and libm"
}

case $2 in
installed)
    cmake --install "$build" --prefix "$scratch/first" >/dev/null
    mv first prefix
    libraries=$(dirname "$(find "$scratch/prefix" -name libunderpick.a)")
    check_exports prefix "$libraries"
    build_user -DWAY=package -DCMAKE_PREFIX_PATH="$scratch/prefix"
    picks out/minimal_shared
    read -ra flags <<<"$(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs underpick)"
    cc minimal.c "${flags[@]}" -o dynamic
    LD_LIBRARY_PATH=$libraries picks ./dynamic
    cc -static minimal.c "${flags[@]}" -o static
    picks ./static
    cc binding.c "${flags[@]}" -o binding
    c++ -std=c++17 cpp.cpp "${flags[@]}" -o cpp
    LD_LIBRARY_PATH=$libraries ./binding
    LD_LIBRARY_PATH=$libraries ./cpp
    ;;
subdirectory)
    build_user -DWAY=subdirectory -DFROM="$root"
    ;;
fetched)
    # The working tree, in a repository of its own, since the checkout may be on any branch.
    mkdir origin
    cp -r "$root"/{CMakeLists.txt,LICENSE,cmake,include,src} origin
    git -C origin init -q -b main
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid commit -qm test
    build_user -DWAY=fetched -DFROM="file://$scratch/origin"
    ;;
amalgamated)
    cmake -DOUT=underpick -P "$root/cmake/amalgamate.cmake"
    cc -std=c11 -Wall -Wextra -Wconversion -Wno-missing-field-initializers -Werror -I. \
        -c minimal.c underpick/underpick.c
    cc minimal.o underpick.o -lm -o minimal
    picks ./minimal
    cc binding.c underpick.o -lm -o binding
    ./binding
    sed -i 's|<underpick/result.h>|<underpick/underpick.h>|' expect.h
    c++ -std=c++17 -I. cpp.cpp underpick.o -o cpp
    ./cpp
    cc -fsyntax-only -Werror -DUPK_WITH_VULKAN underpick/underpick.c
    ;;
conformance)
    cp -r "$root/examples/backend" .
    cmake -S backend -B out -G Ninja -DUNDERPICK="$root" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON >/dev/null
    cmake --build out >/dev/null
    ctest --test-dir out --output-on-failure --no-tests=error

    # A rig may be C++, as Direct3D's would be.
    printf '#include "tests/conformance/rig.h"\nvoid rig_close() {}\n' >rig.cpp
    c++ -I"$root" -I"$root/include" -c rig.cpp
    nm rig.o | grep -q ' rig_close$' || fail "a rig in C++ would not link"

    # The suite must be able to fail: here the back end believes a buffer that was never written.
    sed -i 's/slot->pixels->stamp != read->ticket/false/' backend/picker.c
    cmake --build out >/dev/null
    ! out/example-backend >log 2>&1 || fail "the suite passed a broken back end"
    grep -q 'FAILED.*lost_work' log || fail "the suite did not name the fault"
    ;;
debian)
    cpack --config "$build/CPackConfig.cmake" -B packages >/dev/null
    dpkg-deb -f packages/*.deb Depends | grep -q libassimp || fail "the package does not ask for Assimp"
    dpkg-deb -x packages/*.deb unpacked
    printf 'o sign\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n' >sign.obj
    unpacked/usr/bin/underpick query sign.obj --at 640,360 --json | grep -q '"name": "sign"' ||
        fail "the packaged tool did not pick"
    for option in $(unpacked/usr/bin/underpick --help | grep -oP -- '--\K[a-z]+' | sort -u); do
        grep -qF -- "\\-\\-$option" unpacked/usr/share/man/man1/underpick.1 ||
            fail "the manual page lacks --$option"
    done
    ;;
*) fail "no such way: $2" ;;
esac
