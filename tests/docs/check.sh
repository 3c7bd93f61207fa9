#!/usr/bin/env bash
# Each C or C++ block of the manual is an excerpt of a file that is compiled, and each link leads somewhere.
set -euo pipefail
cd "$(dirname "$0")/../.."
failed=0

complain() {
    echo "$*" >&2
    failed=1
}

unindented() {
    sed 's/^ *//' "$@"
}

check_excerpts() {
    local page=$1 line before="" from="" block="" inside=false
    while IFS= read -r line; do
        if $inside && [[ $line == '```' ]]; then
            inside=false
            [[ $(unindented "$from") == *"$(unindented <<<"$block")"* ]] ||
                complain "$page: this is not in $from: ${block%%$'\n'*}"
        elif $inside; then
            block+=$line$'\n'
        elif [[ $line =~ ^'```c'(pp)?$ && $before =~ ^'<!-- from '([^ ]+)' -->'$ ]]; then
            from=${BASH_REMATCH[1]} block="" inside=true
        elif [[ $line =~ ^'```c'(pp)?$ && $before != '<!-- recipe -->' ]]; then
            complain "$page: a C block does not say where it is from"
        fi
        before=$line
    done <"$page"
}

check_links() {
    local link
    while IFS= read -r link; do
        [[ -e $(dirname "$1")/$link ]] || complain "$1: there is no $link"
    done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$1")
}

for page in README.md docs/*.md; do
    check_excerpts "$page"
    check_links "$page"
done
exit $failed
