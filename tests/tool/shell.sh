# shellcheck shell=bash
# What the tests of the command line share. It moves to an empty folder, and sets `tool` from $1.
# shellcheck disable=SC2034 # The scripts that source this use it.
tool=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

equal() {
    [[ $1 == "$2" ]] || { echo "got '$1', not '$2'" >&2 && return 1; }
}

# refused STATUS WORDS COMMAND...
refused() {
    local status=0
    "${@:3}" 2>error.txt || status=$?
    equal "$status $(wc -l <error.txt)" "$1 1"
    grep -qF -- "$2" error.txt || equal "$(cat error.txt)" "...$2..."
}

run_tests() {
    for name in $(compgen -A function test_); do
        echo "${name#test_}"
        "$name"
    done
}
