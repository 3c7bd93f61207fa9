# ./dev lint: gives each file to the formatter and the linter of its language.
# shellcheck shell=bash disable=SC2154 # the lists are in install.sh

# tidy BUILD_FOLDER [OPTION...], with the files on standard input
tidy() {
    xargs -r -P "$(nproc)" -n 4 clang-tidy --quiet --extra-arg=-fno-caret-diagnostics -p "$@"
}

# For code that only emscripten compiles. Its compile commands leave out what emcc adds.
tidy_for_web() {
    local flags
    install "${web_packages[@]}"
    cmake --preset web --log-level=WARNING >/dev/null
    read -ra flags < <(emcc --cflags)
    printf '%s\n' "$@" | tidy build/web "${flags[@]/#/--extra-arg=}"
}

# For code that needs the headers of WebGPU or SDL3.
tidy_for_extra() {
    if [[ ! -d build/conda ]] && ! command -v micromamba >/dev/null; then
        echo "There is no micromamba, so clang-tidy leaves out: $*" >&2
        return
    fi
    install_extra
    build extra extra_tests bench
    # The library's variants are not built here, so they borrow its embedded shaders.
    printf '%s\n' "$@" | tidy build/extra --extra-arg=-isystem"$PWD/build/extra/src/embedded/underpick"
}

lint() {
    local files=("$@") file code=() sources=() scripts=() web_sources=() javascript=()
    local extra_sources=() package=()
    (($#)) || mapfile -t files < <(git ls-files --cached --others --exclude-standard)
    for file in "${files[@]}"; do
        case $file in
        js/*.[ch]) code+=("$file") package+=("$file") ;;
        js/*.ts | js/*.js | js/*.json | js/*.html) package+=("$file") ;;
        common/webgl.c | */web/*.c) code+=("$file") web_sources+=("$file") ;;
        */webgpu*.c | */sdl3*.c) code+=("$file") extra_sources+=("$file") ;;
        *.js | *.mjs) javascript+=("$file") ;;
        # It stands for all that include the vector layer, whose WebAssembly half only emcc sees.
        src/tree/cast.c) code+=("$file") sources+=("$file") web_sources+=("$file") ;;
        *.c | *.cpp) code+=("$file") sources+=("$file") ;;
        *.h | *.hpp) code+=("$file") ;;
        *.sh | dev | .ci/run) scripts+=("$file") ;;
        esac
    done
    ((${#code[@]} == 0)) || clang-format --dry-run --Werror "${code[@]}"
    ((${#scripts[@]} == 0)) || shellcheck -x "${scripts[@]}"
    ((${#sources[@]} == 0)) || printf '%s\n' "${sources[@]}" | tidy build
    ((${#web_sources[@]} == 0)) || tidy_for_web "${web_sources[@]}"
    ((${#extra_sources[@]} == 0)) || tidy_for_extra "${extra_sources[@]}"
    if ((${#javascript[@]})); then
        install_node_modules
        tests/web/node_modules/.bin/eslint -c tests/web/eslint.config.js "${javascript[@]}"
    fi
    ((${#package[@]} == 0)) || npm_package lint
}
