# The packages that each of ./dev's commands needs, and how to install them.
# shellcheck shell=bash disable=SC2034 # ./dev reads the lists

# Debian's names.
build_packages=(
    gcc g++ libc6-dev cmake ninja-build pkg-config
    libassimp-dev libglfw3-dev libepoxy-dev libcglm-dev libstb-dev libcjson-dev libcmocka-dev
    libembree-dev libexpat1-dev zlib1g-dev libzstd-dev libsdl2-dev
    libdraco-dev libmeshoptimizer-dev libtinyobjloader-dev libwebp-dev libyajl-dev libzip-dev
    libvulkan-dev mesa-vulkan-drivers glslang-tools
    libegl1 libegl-mesa0 libgl1 libgles2 libglx-mesa0 libgl1-mesa-dri fonts-dejavu-core
)
test_packages=(
    git dpkg-dev file clang vulkan-validationlayers xvfb xauth xdotool assimp-testmodels jq
    gltfpack webp zip
)
bench_packages=(gnuplot-nox jq assimp-testmodels widelands-data)
web_packages=(
    emscripten cmake ninja-build libcglm-dev libstb-dev libcmocka-dev fonts-dejavu-core python3
    libharfbuzz-bin
)
browser_packages=(
    chromium firefox-esr xvfb libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 libegl-mesa0 libpci3
)
sanitize_packages=(clang libclang-rt-dev llvm)
cross_packages=(
    gcc-mingw-w64-x86-64-win32 wine wine64 gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    cmake ninja-build pkg-config dpkg-dev
)
lint_packages=(git clang-format clang-tidy shellcheck)

# conda-forge's names, for what Debian lacks.
extra_packages=(wgpu-native=27.0.4.0 webgpu-headers sdl3)
mesa_packages=(mesalib=26.2)

# Progress goes to standard error, so that `./dev bench --json` prints only JSON.
install() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. This needs what Debian calls: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# A Node.js from elsewhere brings its own npm, which Debian's would conflict with.
install_node_modules() {
    command -v npm >/dev/null || install npm
    [[ tests/web/node_modules/.package-lock.json -nt tests/web/package-lock.json ]] ||
        npm ci --prefix tests/web --ignore-scripts --no-audit --no-fund >&2
}

# npm_package COMMAND [WORD...]
npm_package() {
    install "${web_packages[@]}"
    command -v npm >/dev/null || install npm
    js/run.sh "$@"
}

# install_conda FOLDER PACKAGE... The prefix is absolute, because the packages' files repeat it.
install_conda() {
    local folder=$1 record=$1/underpick-packages
    shift
    [[ ! -f $record || $(<"$record") != "$*" ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba, to install from conda-forge: $*" >&2
        exit 1
    fi
    echo "Installing in $folder: $*" >&2
    rm -rf "$folder"
    micromamba create -q -y -p "$PWD/$folder" -c conda-forge "$@" >&2
    echo "$*" >"$record"
}

install_extra() {
    install chromium # for its SwiftShader
    install_conda build/conda "${extra_packages[@]}"
}
