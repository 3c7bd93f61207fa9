#!/usr/bin/env bash
# Builds, checks and measures the npm package. It needs Node.js 20, emscripten, CMake and Ninja.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
    cat <<'TEXT'
usage: js/run.sh package                   leave build/underpick-VERSION.tgz
       js/run.sh test [NAME...]            install that elsewhere, and run test/NAME.test.js on it
       js/run.sh lint                      run clang-tidy, the type checker, ESLint and Prettier
       js/run.sh bench [--json] [NAME...]  run the benchmarks
       js/run.sh page                      leave the glTF page at build/web/bin/gltf.html
TEXT
}

PATH=$PWD/node_modules/.bin:$PATH

# Progress goes to standard error, so that `bench --json` prints only JSON.
build() {
    [[ node_modules/.package-lock.json -nt package-lock.json ]] ||
        npm ci --ignore-scripts --no-audit --no-fund >&2
    # Debian's emscripten finds its own modules there.
    NODE_PATH=/usr/share/nodejs node tools/build.js
}

package() {
    build
    tsc -p tsconfig.types.json
    local staged=../build/js/package
    rm -rf $staged ../build/underpick-*.tgz
    mkdir -p $staged
    cp package.json README.md ../LICENSE $staged
    # Of the declarations, only those that the entry points reach.
    tsc --listFilesOnly --module nodenext --noLib dist/types/{,three/}index.d.ts |
        grep -o 'dist/types/.*' | xargs cp --parents -t $staged dist/*.js
    (cd $staged && npm pkg delete devDependencies prettier && npm pack --silent --pack-destination ../..)
}

# With an empty tsconfig, `underpick` is the built package and not its sources.
bundle() {
    esbuild --bundle --format=esm --target=es2022 --tsconfig-raw='{}' --log-level=warning "$@"
}

page() {
    bundle page/main.ts --minify --outfile=../build/web/bin/gltf.js
    cp page/index.html ../build/web/bin/gltf.html
    local libs=node_modules/three/examples/jsm/libs
    mkdir -p ../build/web/bin/decoders
    cp $libs/draco/gltf/draco_{decoder.wasm,wasm_wrapper.js} $libs/basis/basis_transcoder.{js,wasm} \
        ../build/web/bin/decoders
}

# The tests run in a project outside the checkout, where only the tarball can supply the package.
run_tests() {
    local name files=() root
    root=$(cd .. && pwd)
    package
    page
    project=$(mktemp -d)
    trap 'rm -rf "$project"' EXIT
    echo '{"private": true, "type": "module"}' >"$project/package.json"
    npm install --prefix "$project" --offline --silent --no-audit --no-fund "$root"/build/underpick-*.tgz
    cp -r test "$project"
    cp -r node_modules/three "$project/node_modules"
    for name in @types playwright-core three-mesh-bvh typescript vite; do
        ln -s "$PWD/node_modules/$name" "$project/node_modules"
    done
    for name in "$@"; do files+=("test/$name.test.js"); done
    cd "$project"
    (($#)) || files=(test/*.test.js)
    UPK_PAGES=$root/build/web node --expose-gc --test --test-reporter=spec "${files[@]}"
}

command=${1:-}
shift || true
case $command in
package) package ;;
test) run_tests "$@" ;;
lint)
    build
    read -ra flags < <(NODE_PATH=/usr/share/nodejs emcc --cflags)
    clang-tidy --quiet wasm/glue.c -- "${flags[@]}" -I../include
    tsc
    eslint --max-warnings 0 .
    prettier --check --log-level warn --ignore-path ../.gitignore '**/*.{ts,js,html}'
    ;;
bench)
    build
    bundle bench/main.ts --platform=node --outfile=../build/js/bench.mjs
    exec node ../build/js/bench.mjs "$@"
    ;;
page)
    build
    page
    ;;
help | -h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
