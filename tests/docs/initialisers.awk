# awk -f initialisers.awk HEADER... PAGE...: prints each initialiser in a page's C blocks that C++20
# would refuse, or that leaves a field of one of the library's structs unnamed.

function complain(what) {
    printf "%s, the block at line %d: %s\n", FILENAME, block_line, what
    failed = 1
}

function without_comments(text,    start, rest) {
    while ((start = index(text, "/*"))) {
        rest = substr(text, start + 2)
        text = substr(text, 1, start - 1) " " substr(rest, index(rest, "*/") + 2)
    }
    return text
}

# Notes the place and the type of each field.
function learn_struct(name, body,    lines, names, i, j, count, field, type) {
    body = without_comments(body)
    gsub(/[{][^}]*[}]/, "", body)
    for (i = 1; i <= split(body, lines, ";"); i++) {
        type = match(lines[i], /upk_[a-z0-9_]+/) ? substr(lines[i], RSTART, RLENGTH) : ""
        if (match(lines[i], /\(\*[a-z_]+\)/))
            lines[i] = substr(lines[i], RSTART + 2, RLENGTH - 3)
        gsub(/\[[^]]*\]/, "", lines[i])
        for (j = 1; j <= split(lines[i], names, ","); j++) {
            if (!match(names[j], /[A-Za-z0-9_]+ *$/))
                continue
            field = substr(names[j], RSTART, RLENGTH)
            place[name, field] = ++count
            type_of[name, field] = type
        }
    }
    # Coordinates read best as they are.
    needs_names[name] = name !~ /^upk_i?(vec[23]|rect)$/
}

# One entry of the innermost list starts `text`.
function check_entry(text,    type, field) {
    sub(/^ +/, "", text)
    if (text ~ /^}/)
        return
    type = list_type[depth]
    if (text ~ /^\[/ || text ~ /^\.[a-z_A-Z0-9]+[.[]/)
        complain("a designator of an array or of a nested field")
    field = match(text, /^\.[A-Za-z_][A-Za-z0-9_]*/) ? substr(text, 2, RLENGTH - 1) : ""
    if (entries[depth]++ && (field != "") != named[depth])
        complain("named and unnamed fields in one list")
    named[depth] = field != ""
    entry_type[depth] = (type, field) in place ? type_of[type, field] : ""
    if (!needs_names[type] || text ~ /^0 *}/)
        return
    if (field == "")
        complain("an unnamed field of " type)
    else if (!((type, field) in place))
        complain(type " has no field " field)
    else if (place[type, field] <= last_place[depth])
        complain("." field " is out of order in " type)
    else
        last_place[depth] = place[type, field]
}

# Opens a list if the brace that follows `before` starts one, and not a block.
function open_list(before,    type) {
    if (depth)
        type = entry_type[depth]
    if (match(before, /\([A-Za-z_][][A-Za-z0-9_ ]*\)$/)) {
        type = substr(before, RSTART + 1, RLENGTH - 2)
        if (substr(before, RSTART - 1, 1) == "&")
            complain("the address of a compound literal")
    } else if (!depth && before !~ /= *$/) {
        return 0
    } else if (!depth && match(before, /upk_[a-z0-9_]+ [a-z0-9_]+ = *$/)) {
        type = substr(before, RSTART)
        sub(/ .*/, "", type)
    }
    list_type[++depth] = type
    entries[depth] = last_place[depth] = brackets[depth] = 0
    return 1
}

function check_block(text,    i, c) {
    text = without_comments(text)
    gsub(/"[^"]*"/, "0", text)
    for (i = 1; i <= length(text); i++) {
        c = substr(text, i, 1)
        if (c == "{" ? open_list(substr(text, 1, i - 1)) : c == "," && depth && !brackets[depth])
            check_entry(substr(text, i + 1))
        else if (c == "}" && depth)
            depth--
        else
            brackets[depth] += (c == "(") - (c == ")")
    }
    depth = 0
}

FILENAME ~ /\.h$/ && /^typedef struct [a-z0-9_]+ [{]/ { struct = $3; text = ""; next }
struct && /^}/ { learn_struct(struct, text); struct = "" }
/^```c$/ { block_line = FNR; text = ""; next }
block_line && /^```$/ { check_block(text); block_line = 0 }
struct || block_line { text = text " " $0 }
END { exit failed }
