#!/usr/bin/env bash
# The tool as a user meets it. usage: command-line.sh TOOL
# shellcheck disable=SC2317 # The tests are called by name, from run_tests.
set -euo pipefail
# shellcheck source=tests/tool/shell.sh
source "$(dirname "$0")/shell.sh"

# Seen through `camera`, a world unit is 10 pixels and the origin is at (50, 50).
camera=(--size 100x100 --eye '0,0,10' --target '0,0,0' --ortho 10)
printf '%s\n' 'o door' 'v 0 0 1' 'v 2 0 1' 'v 2 2 1' 'v 0 2 1' 'f 1 2 3 4' \
    'o wall' 'v -1 -1 0' 'v 4 -1 0' 'v 4 4 0' 'v -1 4 0' 'f 8 7 6 5' \
    'o wire' 'v -4 -3.05 0' 'v 4 -3.05 0' 'l 9 10' 'o dot' 'v -2.95 2.95 0' 'p 11' >room.obj

ask() { "$tool" query room.obj "${camera[@]}" "$@"; }
names() { jq -c '[.hits[].name]' | tr -d '\n'; }

test_each_shape_finds_its_objects_with_each_method() {
    for method in ids color vulkan; do
        equal "$(printf '%s\n' '--at 60,40' '--at 5,95' '--at 37,40 --radius 5' '--rect 200,0,55,45' \
            '--lasso 75,15,85,15,80,25' '--at 50,80.5' '--at 20.5,20.5' |
            ask --method $method --batch - --json | names)" \
            '["door"][]["wall"]["door","wall"]["wall"]["wire"]["dot"]'
    done
}

test_elements_have_their_numbers_and_places_and_only_all_finds_the_hidden_ones() {
    equal "$(ask --rect 45,25,75,55 --elements vertices --json | jq -c '[.hits[] | .name, .element]')" \
        '["door",0,"door",1,"door",2,"door",3]'
    equal "$(ask --at 70,46 --radius 3 --elements edges --json | jq -c '.hits[] | [.element, .position]')" \
        '[[1,2],[2,1,1]]'
    equal "$(printf '%s\n' '--rect 66,46,68,48' '--rect 66,46,68,48 --all' '--at 67,47' |
        ask --elements faces --batch - --json | names)" '["door"]["door","wall"]["door"]'
    equal "$(ask --method ids --rect 66,46,68,48 --elements faces --json)" \
        "$(ask --rect 66,46,68,48 --elements faces --json)"
    ask --rect 0,0,30,30 --elements vertices | grep -q ' dot$'
}

test_a_snap_takes_the_earliest_kind_and_passes_over_a_flat_diagonal() {
    equal "$(printf '%s\n' '--at 68,32' '--at 68,41' '--at 69,35.5' '--at 57,43' '--at 57,43 --crease 0' \
        '--at 63,44 --snap centre' '--at 5,95' |
        ask --radius 4 --snap surface,edge,midpoint,vertex --batch - --json | jq -c '[.hits[].snap]' |
        tr -d '\n')" '["vertex"]["midpoint"]["edge"]["surface"]["surface"]["centre"][]'
    equal "$(ask --at 68,32 --radius 4 --snap vertex --json | jq -c '.hits[0].position')" '[2,2,1]'
}

test_elements_and_snaps_that_cannot_be_had_are_refused() {
    refused 2 'takes one or more of' ask --at 1,1 --snap ''
    refused 2 'takes one or more of' ask --at 1,1 --snap vertex,,edge
    refused 2 'vertices, edges or faces' ask --at 1,1 --elements corners
    refused 2 'only one --elements or --snap' ask --at 1,1 --elements faces --snap edge
    refused 2 '--snap goes only with --at' ask --rect 1,1,2,2 --snap edge
    refused 2 '--crease goes only with --snap' ask --at 1,1 --crease 5
    refused 2 'from 0 to 180' ask --at 1,1 --snap edge --crease 181
    refused 2 'ray can' ask --method ids --at 1,1 --elements edges
    printf '%s\n' 'v 0 0 0' 'v 1 0 0' 'l 1 2' >wire.obj
    refused 1 'lines have no faces' "$tool" query wire.obj --at 1,1 --elements faces
}

test_all_goes_front_to_back_with_normals_that_face_the_viewer() {
    equal "$(ask --method ids --at 60,40 --all --json |
        jq -c '[.hits[] | .name, (.distance, .normal[2] | . * 1000 | round)]')" \
        '["door",9000,1000,"wall",10000,1000]'
}

test_an_area_of_one_pixel_at_a_corner_still_has_a_normal() {
    equal "$(ask --method ids --rect 0,0,41,11 --json | jq -c '[.hits[] | .name, .normal]')" \
        '["wall",[0,0,1]]'
}

test_all_is_whole_when_its_fragments_overflow_the_first_buffer() {
    for i in $(seq 600); do
        printf 'o %s\nv -9 -9 -%s\nv 9 -9 -%s\nv 0 9 -%s\nf -3 -2 -1\n' "$i" "$i" "$i" "$i"
    done >stack.obj
    equal "$("$tool" query stack.obj "${camera[@]}" --method ids --at 50,50 --radius 8 --all --json |
        jq '[.hits[].name | tonumber] == [range(1; 601)]')" true
}

test_the_default_camera_frames_the_model_and_the_table_names_it() {
    "$tool" query room.obj --rect 0,0,1280,720 >table.txt
    equal "$(awk '{print $NF}' table.txt | xargs)" 'name door wall wire dot'
    equal "$("$tool" query room.obj --at 0,0)" 'no hits'
}

test_the_default_near_plane_spares_a_small_thing_on_a_huge_ground() {
    printf '%s\n' 'o pin' 'v -.01 -.01 0' 'v .01 -.01 0' 'v 0 .01 0' 'f 1 2 3' \
        'o board' 'v -1 -1 -.1' 'v 1 -1 -.1' 'v 0 1 -.1' 'f 4 5 6' \
        'o ground' 'v -1e6 -2 -1e6' 'v 1e6 -2 -1e6' 'v 0 -2 1e6' 'f 7 8 9' >plain.obj
    # The second model has all three in one mesh, whose box holds the eye.
    grep -v '^o' plain.obj >merged.obj
    local view=(--size 99x99 --eye '0,0,0.1' --target '0,0,-5000' --json)
    for method in ray ids color vulkan; do
        equal "$(printf '%s\n' '--at 49,49' '--at 80,49' |
            "$tool" query plain.obj "${view[@]}" --method $method --batch - | names)" '["pin"]["board"]'
    done
    equal "$("$tool" query merged.obj "${view[@]}" --at 49,49 | jq '.hits[0].primitive')" 0
    equal "$("$tool" query plain.obj "${view[@]}" --near 0.15 --at 49,49 | names)" '["board"]'
}

test_files_are_taken_as_people_have_them() {
    { printf '\xef\xbb\xbf' && sed 's/$/\r/; 2i mtllib gone\\gone.mtl' room.obj; } >'Salle à manger.OBJ'
    printf '\xef\xbb\xbf# clicks\r\n\r\n--at 60.5,40.5\r\n' >'mes clics.txt'
    equal "$("$tool" query 'Salle à manger.OBJ' "${camera[@]}" --batch 'mes clics.txt' --json |
        names)" '["door"]'
    iconv -t UTF-16 room.obj >wide.obj
    equal "$("$tool" query wide.obj "${camera[@]}" --at 60,40 --json | names)" '["door"]'
}

test_a_binary_ply_may_start_its_data_with_a_line_feed() {
    printf '%s\n' ply 'format binary_little_endian 1.0' 'element vertex 3' 'property uchar '{x,y,z} \
        'element face 1' 'property list uchar uchar vertex_indices' end_header >ten.ply
    printf '\x0a\0\0\0\x0a\0\0\0\0\x03\0\x01\x02' >>ten.ply
    equal "$("$tool" query ten.ply "${camera[@]}" --at 60,40 --json | jq '.hits | length')" 1
}

test_a_loader_that_crashes_is_one_line_like_any_failure() {
    refused 1 ': the loader ' "$tool" query /usr/share/assimp/models/RAW/WithColor.raw --at 1,1
    printf '%s\n' 'v 0 0 0' 'v 1 0 0' 'v 0 nan 0' 'f 1 2 3' >spoilt.obj
    refused 1 'vertex 2 of the object with id 1' "$tool" query spoilt.obj "${camera[@]}" --at 1,1
}

test_a_name_cannot_steer_the_terminal() {
    sed 's/door/\x1b[2Jd\xe9/' room.obj >odd.obj
    "$tool" query odd.obj "${camera[@]}" --at 60,40 >table.txt
    grep -qF '\u001b[2Jd'$'\xef\xbf\xbd' table.txt
}

test_a_pipe_gets_each_answer_before_it_sends_the_next_query() {
    coproc ask --batch - --json
    local input=${COPROC[1]} output=${COPROC[0]} pid=$COPROC_PID answer
    echo '--at 60,40' >&"$input"
    read -r -t 60 answer <&"$output"
    exec {input}>&-
    wait "$pid"
    equal "$(names <<<"$answer")" '["door"]'
}

test_a_bad_call_is_exit_2_and_one_line() {
    refused 2 'no command' "$tool"
    refused 2 'no query' ask
    refused 2 'not '\''psychic'\' ask --at 1,1 --method psychic
    refused 2 'cannot answer --all' ask --at 1,1 --all --method color
    refused 2 '1 to 16384' ask --at 1,1 --size 99999x1
    refused 2 '--far must be greater' ask --at 1,1 --near 2 --far 1
    refused 2 '--up lies along' ask --at 1,1 --up 0,0,1
    refused 2 'line 2: --at takes' ask --batch - <<<$'\n--at 1;2'
}

test_a_bad_file_is_exit_1_and_one_line() {
    echo 'dear diary' >notes.txt
    mkfifo pipe.obj
    refused 1 'gone.glb: No such file' "$tool" query gone.glb --at 1,1
    refused 1 'not in a model format' "$tool" query notes.txt --at 1,1
    refused 1 'not a regular file' "$tool" query pipe.obj --at 1,1
    refused 1 'gone.txt: No such file' ask --batch gone.txt
}

to_full_disk() { "$@" >/dev/full; }
with_small_files() { (ulimit -f 1 && MESA_SHADER_CACHE_DISABLE=true "$@"); }

test_a_failed_write_is_an_error_and_leaves_the_old_file() {
    refused 1 'standard output' to_full_disk ask --at 1,1
    mkdir out && echo old >out/ids.png
    refused 1 'cannot write out/ids.png' with_small_files "$tool" ids room.obj -o out/ids.png
    equal "$(ls -A out) $(cat out/ids.png)" 'ids.png old'
}

test_the_picture_is_the_same_by_each_method_and_shows_the_query() {
    "$tool" ids room.obj "${camera[@]}" --method ids -o ids.png
    "$tool" ids room.obj "${camera[@]}" --method color -o color.png
    equal "$("$tool" ids room.obj "${camera[@]}" --at 60,40 --json -o marked.png | names)" '["door"]'
    equal "$(od -An -tu1 -j16 -N8 ids.png | xargs)" '0 0 0 100 0 0 0 100'
    cmp ids.png color.png
    if cmp -s ids.png marked.png; then return 1; fi
}

# The two have different rules for the last pixel of a line, which agree from this camera.
test_vulkan_draws_the_picture_that_opengl_does() {
    for method in ids vulkan; do
        "$tool" ids room.obj --size 100x100 --eye 0.07,0,10 --target 0.07,0,0 --ortho 10 \
            --method $method -o $method.png
    done
    cmp ids.png vulkan.png
}

test_doctor_names_the_driver_and_a_route_that_works() {
    "$tool" doctor --json >doctor.json
    equal "$(jq -c '[(.renderer | length > 0), .routes[0].works, (.routes[0].points_wait | type)]' \
        doctor.json)" '[true,true,"boolean"]'
    "$tool" doctor >doctor.txt
    grep -qF "$(jq -r .renderer doctor.json)" doctor.txt
}

test_doctor_tries_vulkan_and_says_when_it_has_no_driver() {
    equal "$("$tool" doctor --json | jq -c '.vulkan | [.works, (.device | length > 0)]')" '[true,true]'
    equal "$(VK_ICD_FILENAMES=none.json "$tool" doctor --json | jq -r .vulkan.cause)" \
        'this method needs Vulkan 1.1, but no Vulkan driver is installed'
    VK_ICD_FILENAMES=none.json refused 1 'no Vulkan driver' ask --at 1,1 --method vulkan
}

run_tests
