# shellcheck shell=bash
# For tests of a real window. Source it after tests/window/drive.sh.

# click_button NAME: asks the program where that button is, and clicks in its middle.
click_button() {
    local number='([0-9]+)\.[0-9]'
    key F2
    await "^shows: button $number $number $number $number $1\$"
    click $((BASH_REMATCH[1] + BASH_REMATCH[3] / 2)) $((BASH_REMATCH[2] + BASH_REMATCH[4] / 2))
}
