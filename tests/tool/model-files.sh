#!/usr/bin/env bash
# Models as scanners, slicers and optimisers write them. usage: model-files.sh TOOL
# shellcheck disable=SC2317 # The tests are called by name, from run_tests.
set -euo pipefail
# shellcheck source=tests/tool/shell.sh
source "$(dirname "$0")/shell.sh"

lines() { printf '%s\n' "$@"; }
# look FILE X,Y [OPTION...]: the hit straight down the z axis. A warning would spoil it.
look() { "$tool" query "$1" --size 9x9 --eye "$2,50" --target "$2,0" --ortho 0.09 --at 4,4 --json "${@:3}" 2>&1; }
# facts FIELDS FILE X,Y [OPTION...]
facts() { look "${@:2}" | jq -c "[.hits[] | $1]"; }
name() { facts .name "$@"; }
bad() { refused 1 "$1" "$tool" query "$2" --at 1,1 "${@:3}"; }
# warned WORDS FILE
warned() {
    "$tool" query "$2" --at 1,1 2>warnings.txt >/dev/null
    equal "$(grep -c "warning: .*$1" warnings.txt) $(wc -l <warnings.txt)" '1 1'
}

corners=('v 0 0 0' 'v 2 0 0' 'v 0 2 0')

test_an_obj_face_is_whole_whatever_else_its_corners_name() {
    local face
    for face in '1/1/1 2/2/2 3/3/3' '1//1 2//1 3//1' '1/9 2/9 3/9' '-3/-1 -2/-1 -1/-1 # a note' $'1 2 \\\n 3'; do
        lines "${corners[@]}" 'vn 0 0 1' "  f $face" >a.obj
        equal "$(facts '.name, .uv' a.obj 0.5,0.5)" '["defaultobject",null]'
    done
    lines 'v 0 0 0 1 0 0' 'v 4 0 0 2' 'v 0 2,0 0' 'vt 0 0' 'vt 1 0' 'vt 0 1' 'f 1/1 2/2 3/-1' | tr '\n' '\r' >a.obj
    equal "$(facts '.uv[] * 100 | round' a.obj 1,0.5)" '[50,25]'
}

test_an_obj_group_is_always_a_new_object_and_an_o_may_be_gone_back_to() {
    local x=0 start
    for start in 'o left wing' 'o left leg' 'g a b' 'o left wing' 'g c' 'g a b'; do
        lines "$start" "usemtl $x" "v $x 0 0" "v $((x + 1)) 0 0" "v $x 1 0" 'f -3 -2 -1'
        x=$((x + 1))
    done >a.obj
    equal "$(for x in {0..5}; do facts '.id, .name, .primitive' a.obj "$x.2,0.2"; done | tr -d '\n')" \
        '[1,"left wing",0][2,"left leg",0][3,"a b",0][1,"left wing",1][4,"c",0][5,"a b",0]'
}

test_an_obj_polygon_may_be_concave_and_have_hundreds_of_corners() {
    { lines 'v 0 0 0' 'v 2 1 0' && seq -f 'v 4 %g 0' 0 0.01 3 && lines 'v 0 3 0' "f $(seq -s ' ' 304)"; } >a.obj
    equal "$(facts .id a.obj 2,0.5)$(facts .id a.obj 2.1,1.5)$(facts .id a.obj 3.9,0.5)" '[][1][1]'
}

test_an_obj_of_vertices_alone_is_a_cloud_for_each_object() {
    lines 'v 0 0 0' 'o scan' 'v nan nan nan' 'v 1 0 0' 'g far' 'v 2 0 0' >cloud.obj
    equal "$(name cloud.obj 0,0)$(facts '.name, .primitive' cloud.obj 1,0)$(name cloud.obj 2,0)" \
        '["cloud.obj"]["scan",0]["far"]'
}

test_an_obj_says_what_it_leaves_out_and_where_it_is_broken() {
    lines "${corners[@]}" 'f 1 2 3' 's off' 'cstype bezier' 'deg 2' 'curv 0 1 1 2 3' 'curv 0 1 3 2 1' end >a.obj
    warned 'free-form' a.obj
    lines "${corners[@]}" 'f 1 2 4' >a.obj && bad 'line 4: it uses vertex 4, but the file has 3' a.obj
    lines "${corners[@]}" 'f 1 2 -4' >a.obj && bad 'line 4: a corner counts back' a.obj
    lines "${corners[@]}" 'f 1 2 x' >a.obj && bad 'line 4: a corner is not the number' a.obj
}

# A reader whose time grew with the square of this would run out of it.
test_an_obj_may_have_a_hundred_thousand_objects_and_materials() {
    awk 'BEGIN { for (i = 1; i <= 100000; i++)
        printf "o %d\nusemtl %d\nv %d 0 0\nv %d 1 0\nv %d.9 0 0\nf -3 -2 -1\n", i, i, i, i, i }' >many.obj
    equal "$(facts '.id, .name' many.obj 100000.2,0.2)" '[100000,"100000"]'
}

test_an_obj_keeps_centimetres_in_map_coordinates_wherever_each_object_is() {
    lines 'o plot' 'v 700000.02 6100000.02 0' 'v 700000.12 6100000.02 0' 'v 700000.12 6100000.12 0' \
        'v 700000.02 6100000.12 0' 'f 1 2 3 4' \
        'o fence' 'v 300000.02 4100000 0' 'v 300000.02 4100000.1 0' 'v 300000.02 4100000.2 0' 'l 5 6 7' \
        'o pegs' 'v 0 0 0' 'v 500000.03 5100000.03 0' 'v 500000.13 5100000.13 0' 'p 8 9 10' >survey.obj
    for method in ray ids; do
        equal "$(for at in 700000.03,6100000.11 700000.01,6100000.11 300000.02,4100000.15 \
            300000.04,4100000.15 500000.13,5100000.13; do name survey.obj $at --method $method; done |
            tr -d '\n')" '["plot"][]["fence"][]["pegs"]'
    done
}

# A triangle of 10 cm, which floats would flatten.
far=('600000.02 5100000.02 0' '600000.12 5100000.02 0' '600000.02 5100000.12 0')
# is_exact FILE
is_exact() { equal "$(facts .id "$1" 600000.03,5100000.1)$(facts .id "$1" 600000.03,5100000.13)" '[1][]'; }
ply_header() {
    lines ply "format $1 1.0" 'element vertex 3' 'property uchar red' 'property double '{x,y,z} \
        'element face 1' 'property list uchar uchar vertex_indices' end_header
}
# collada NODE-CONTENT POSITIONS
collada() {
    echo "<COLLADA version=\"1.4.1\"><library_geometries><geometry id=\"g\"><mesh><source id=\"p\">
        <float_array id=\"a\" count=\"9\">$2</float_array><technique_common>
        <accessor source=\"#a\" count=\"3\" stride=\"3\">$(printf '<param name="%s" type="float"/>' X Y Z)</accessor>
        </technique_common></source><vertices id=\"v\"><input semantic=\"POSITION\" source=\"#p\"/></vertices>
        <triangles count=\"1\"><input semantic=\"VERTEX\" source=\"#v\" offset=\"0\"/><p>0 1 2</p></triangles>
        </mesh></geometry></library_geometries><library_visual_scenes><visual_scene id=\"s\">
        <node id=\"n\">$1<instance_geometry url=\"#g\"/></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url=\"#s\"/></scene></COLLADA>"
}

test_other_formats_keep_centimetres_in_map_coordinates() {
    { ply_header ascii && lines "${far[@]/#/7 }" '3 0 1 2'; } >text.ply && is_exact text.ply
    for order in 'little:<' 'big:>'; do
        { ply_header "binary_${order%:*}_endian" &&
            perl -e "print pack('(Cd${order#*:}3)3C4', map({ (10, split) } @ARGV), 3, 0, 1, 2)" "${far[@]}"; } >raw.ply
        is_exact raw.ply
    done
    lines 'solid a' 'facet normal 0 0 1' 'outer loop' "${far[@]/#/vertex }" endloop endfacet endsolid >a.stl
    is_exact a.stl
    lines OFF '# a note' '3 1 0' "${far[@]}" '3 0 1 2' >a.off && is_exact a.off
    collada '' "${far[*]}" >a.dae && is_exact a.dae
    # Assimp turns a DXF so that its y points along -z.
    lines 0 SECTION 2 ENTITIES 0 3DFACE 8 0 10 600000.02 20 5100000.02 30 0 11 600000.12 21 5100000.02 31 0 \
        12 600000.02 22 5100000.12 32 0 13 600000.02 23 5100000.12 33 0 0 ENDSEC 0 EOF >a.dxf
    equal "$("$tool" query a.dxf --eye 600000.03,1,-5100000.1 --target 600000.03,0,-5100000.1 \
        --size 9x9 --ortho 0.09 --batch - --json <<<$'--at 4,4\n--at 4,1' 2>&1 | jq '.hits | length' | xargs)" '1 0'
}

test_a_text_ply_may_end_without_a_line_feed() {
    { ply_header ascii && lines '7 0 0 0' '7 2 0 0' '7 0 2 0' && printf '3 0 1 2'; } >short.ply
    equal "$(facts .id short.ply 0.5,0.5)" '[1]'
}

test_what_floats_have_rounded_far_away_gets_a_warning() {
    collada '<translate>600000.02 5100000.02 0</translate>' '0 0 0 1 0 0 0 1 0' >moved.dae
    warned 'far from the origin' moved.dae
}

schemas=http://schemas.microsoft.com/3dmanufacturing
# model_xml ATTRIBUTES CONTENT
model_xml() {
    echo "<model xmlns='$schemas/core/2015/02' xmlns:p='$schemas/production/2015/06'
        xmlns:b='$schemas/beamlattice/2017/02' $1>$2</model>"
}
# package ATTRIBUTES CONTENT: a 3MF with a thumbnail, and with object 1 of /3D/part.model to use.
package() {
    rm -f a.3mf && mkdir -p _rels 3D Metadata
    echo 'not looked at' >Metadata/thumbnail.png
    echo "<Relationships><Relationship Type='thumbnail' Target='/Metadata/thumbnail.png'/>
        <Relationship Type='$schemas/2013/01/3dmodel' Target='/3D/main.model'/></Relationships>" >_rels/.rels
    model_xml '' "<resources><object id='1'><mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='.1' y='0' z='0'/>
        <vertex x='0' y='.1' z='0'/></vertices><triangles><triangle v1='0' v2='1' v3='2'/></triangles></mesh>
        </object></resources><build/>" >3D/part.model
    model_xml "$@" >3D/main.model
    zip -qr a.3mf _rels 3D Metadata
}

test_a_3mf_has_a_thumbnail_and_components_in_other_files() {
    local part="objectid='1' p:path='/3D/part.model'"
    package "requiredextensions='p'" "<resources><object id='1'><components>
        <component $part transform='0 1 0 -1 0 0 0 0 1 0.1 0 0'/></components></object></resources>
        <build><item $part/><item objectid='1' transform='1 0 0 0 1 0 0 0 1 600000.02 5100000.02 0'/></build>"
    equal "$(facts '.id, .name' a.3mf 0.01,0.01)$(facts .id a.3mf 600000.11,5100000.1)" '[1,"Object_1"][2]'
    equal "$(facts .id a.3mf 600000.03,5100000.1)" '[]'
    package '' "<resources><b:beamlattice/></resources><build><item $part/></build>"
    warned beamlattice a.3mf
}

test_a_3mf_that_cannot_be_right_is_refused() {
    package "requiredextensions='p b'" '' && bad "requires the extension 'b'" a.3mf
    package '' "<build><item objectid='4'/></build>" && bad 'uses object 4' a.3mf
    package '' "<build><item objectid='1' p:path='/gone.model'/></build>" && bad 'gone.model: No such file' a.3mf
    package '' "<object id='1'><component objectid='1'/></object><build><item objectid='1'/></build>"
    bad 'form a loop' a.3mf
    package '' "<object id='1'><triangle v1='0' v2='0' v3='0'/></object>" && bad 'line 2: the v1 of a triangle' a.3mf
    truncate -s -30 a.3mf && bad 'cut off' a.3mf
}

test_what_an_optimiser_writes_is_picked_as_its_source_is() {
    local source=/usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb
    depths() {
        printf -- '--at %s\n' {12..52..5},{22..42..5} |
            "$tool" query "$1" --size 64x64 --eye 500,400,900 --target 0,0,0 --batch - --json 2>&1 |
            jq -s 'map(.hits[0].distance // 0)'
    }
    gltfpack -i $source -o packed.gltf -cc -mi
    grep -q EXT_mesh_gpu_instancing packed.gltf
    sed s/EXT_meshopt/KHR_meshopt/g packed.gltf >ratified.json
    equal "$({ depths $source && depths packed.gltf && depths ratified.json; } |
        jq -sc 'transpose | [any(min > 0), all(max - min < 1)]')" '[true,true]'
}

# One triangle, at the place of each of its own corners.
test_each_method_and_each_element_tells_the_instances_apart() {
    perl -e 'print pack("f<9", 0, 0, 0, 2, 0, 0, 0, 2, 0)' >corners.bin
    echo '{"asset": {"version": "2.0"}, "buffers": [{"uri": "corners.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "scenes": [{"nodes": [0]}],
        "accessors": [{"bufferView": 0, "count": 3, "componentType": 5126, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}]}' >three.gltf
    for method in ray ids; do
        equal "$(facts '.id, .instance, .primitive' three.gltf 0.5,2.5 --method $method)" '[1,2,2]'
        equal "$(facts .element three.gltf 2.5,0.5 --method $method --elements faces)" '[1]'
    done
    equal "$(facts '.element, .position' three.gltf 0,4 --elements vertices --radius 2)" '[8,[0,4,0]]'
    equal "$(facts '.element, .instance' three.gltf 0.5,2.5 --snap surface --radius 2)" '[2,2]'
}

test_a_file_that_is_not_read_is_named_as_what_it_is() {
    echo '{"__header__": {"fileType": "LDtk Project JSON"}, "section": [], "layers": []}' | tee a.ldtk >a.json
    bad 'it is an LDtk project' a.ldtk --method tile
    bad 'it is an LDtk project' a.json --size 9x9
    echo '#usda 1.0' >a.USDA && bad 'it is a USD scene' a.USDA
    echo '<tileset/>' >a.tsx && bad 'it is a Tiled tileset' a.tsx
    echo 'version https://git-lfs.example/spec/v1' >a.glb && bad 'it is a Git LFS pointer' a.glb
    lines 'ISO-10303-21;' "FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));" >a.stp && bad 'it is a STEP model' a.stp
    lines '{"section":' '"header"}' >notes.json && bad 'not in a model format' notes.json
}

run_tests
