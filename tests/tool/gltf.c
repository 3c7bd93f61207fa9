/* glTF files built on one unit square, loaded and picked with every method. */
#include "method.h"
#include "save.h"

#include <setjmp.h>
#include <stb_image_write.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <webp/encode.h>

#include <cmocka.h>

static char folder[] = "/tmp/underpick-test-XXXXXX";

static const struct {
    float positions[4][3], shift[4][3];
    uint8_t uvs[4][4], joints[4][4], weights[4][4], colors[4][4];
    float bad_weights[4][4];
    int16_t turns[4][4]; /* the second is a quarter turn about z */
} square = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
            {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}},
            {{0, 255}, {255, 255}, {0, 0}, {255, 0}},
            {{0}},
            {{255}, {255}, {255}, {255}},
            {{0, 0, 0, 0}, {0, 0, 0, 255}, {0, 0, 0, 0}, {0, 0, 0, 255}},
            {{1}, {1}, {1.5F, -0.5F}, {1}},
            {{0, 0, 0, 32767}, {0, 0, 23170, 23170}, {0, 0, 0, 32767}, {0, 0, 0, 32767}}};

/* JSON here has single quotes. The accessors follow the arrays above, with the colours twice: the
 * second time without their alpha. The last is sparse, and is (1, 0, 0) and then zeros. */
static const char common[] =
    "'asset': {'version': '2.0'},"
    "'buffers': [{'uri': '.\\\\Square%20Data.BIN', 'byteLength': 256}],"
    "'bufferViews': [{'buffer': 0, 'byteLength': 96},"
    "  {'buffer': 0, 'byteOffset': 96, 'byteLength': 64, 'byteStride': 4},"
    "  {'buffer': 0, 'byteOffset': 160, 'byteLength': 96}],"
    "'accessors': [{'bufferView': 0, 'count': 4, 'componentType': 5126, 'type': 'VEC3'},"
    "  {'bufferView': 0, 'byteOffset': 48, 'count': 4, 'componentType': 5126, 'type': 'VEC3'},"
    "  {'bufferView': 1, 'byteOffset': 0, 'count': 4, 'componentType': 5121, 'type': 'VEC2',"
    "   'normalized': true},"
    "  {'bufferView': 1, 'byteOffset': 16, 'count': 4, 'componentType': 5121, 'type': 'VEC4'},"
    "  {'bufferView': 1, 'byteOffset': 32, 'count': 4, 'componentType': 5121, 'type': 'VEC4',"
    "   'normalized': true},"
    "  {'bufferView': 1, 'byteOffset': 48, 'count': 4, 'componentType': 5121, 'type': 'VEC4',"
    "   'normalized': true},"
    "  {'bufferView': 1, 'byteOffset': 48, 'count': 4, 'componentType': 5121, 'type': 'VEC3',"
    "   'normalized': true},"
    "  {'bufferView': 2, 'count': 4, 'componentType': 5126, 'type': 'VEC4'},"
    "  {'bufferView': 2, 'byteOffset': 64, 'count': 4, 'componentType': 5122, 'type': 'VEC4',"
    "   'normalized': true},"
    "  {'count': 4, 'componentType': 5126, 'type': 'VEC3', 'sparse': {'count': 1,"
    "   'indices': {'bufferView': 0, 'componentType': 5121},"
    "   'values': {'bufferView': 0, 'byteOffset': 48}}}],";

#define SQUARE "{'mode': 5, 'attributes': {'POSITION': 0}}"
#define ONE_NODE "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"

static bool write_webp(void)
{
    static const uint8_t texels[2][2][4] = {{{0, 0, 0, 255}}};
    uint8_t *file = NULL;
    size_t size = WebPEncodeLosslessRGBA((const uint8_t *)texels, 2, 2, sizeof *texels, &file);
    bool written = save_file("corner.webp", file, size, &(failure){0});
    WebPFree(file);
    return written;
}

static int make_files(void **state)
{
    (void)state;
    /* Only the top left texel is solid. */
    static const uint8_t texels[] = {0, 255, 0, 0, 0, 0, 0, 0};
    failure why;
    return !(mkdtemp(folder) && !chdir(folder) &&
             save_file("square data.bin", &square, sizeof square, &why) &&
             stbi_write_png("corner.png", 2, 2, 2, texels, 0) && write_webp());
}

static int remove_files(void **state)
{
    (void)state;
    return remove("square data.bin") || remove("corner.png") || remove("corner.webp") ||
           remove("model.GLTF") || remove(folder);
}

/* JSON that has an asset of its own is the whole file. */
static bool try_load(tool_document *document, const char *json, failure *why)
{
    size_t size = strlen(json) + sizeof common + 16;
    char *text = allocate(size, 1);
    snprintf(text, size, "\xEF\xBB\xBF{%s\r\n%s}", strstr(json, "'asset'") ? "" : common, json);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    assert_true(save_file("model.GLTF", text, strlen(text), why));
    free(text);
    return document_load(document, "model.GLTF", NULL, why);
}

static void assert_refused(const char *json, const char *cause)
{
    tool_document document;
    failure why;
    assert_false(try_load(&document, json, &why));
    if (!strstr(why.text, cause))
        fail_msg("%s", why.text);
    document_close(&document);
}

/* `warning` is the only one, or NULL for none. */
static void assert_warned(const char *json, const char *warning)
{
    tool_document document;
    failure why;
    if (!try_load(&document, json, &why))
        fail_msg("%s", why.text);
    assert_int_equal(document.model.warnings.count, warning != NULL);
    assert_true(!warning || strstr(document.model.warnings.lines[0], warning));
    document_close(&document);
}

/* What is seen straight down the z axis at (x, y). */
typedef struct sight {
    double x, y;
    upk_id id;
    const char *name;
    uint32_t primitive;
} sight;

static void assert_sight(const tool_document *document, const tool_method *method, void *picker,
                         sight want)
{
    camera_options options = {9, 9, {true, {want.x, want.y, 5}}, {true, {want.x, want.y, 0}}};
    options.fov = (optional_number){true, 5};
    tool_camera camera;
    failure why;
    upk_result *result;
    assert_int_equal(upk_result_create(NULL, &result), UPK_OK);
    assert_true(document_frame(document, &options, &camera, &why));
    if (!method->answer(picker, &camera.view, &(upk_query){.at = {4.5, 4.5}}, result, &why))
        fail_msg("%s", why.text);
    const upk_hit *hit = upk_result_hit(result, 0);
    if ((hit ? hit->id : UPK_NONE) != want.id)
        fail_msg("%s finds the wrong thing at %g, %g", method->name, want.x, want.y);
    if (hit && want.name) {
        assert_string_equal(model_name(&document->model, hit->id), want.name);
        assert_true(vec3_length(vec3_sub(hit->position, (upk_vec3){want.x, want.y, 0})) < 1e-3);
        assert_true(hit->normal.z > 0.999);
        assert_true(!(hit->exact & UPK_FIELD_PRIMITIVE) ||
                    method_number_hit(method, picker, *hit).primitive == want.primitive);
    }
    upk_result_destroy(result);
}

static void assert_sights(const char *json, const sight *sights, size_t count)
{
    tool_document document;
    failure why;
    if (!try_load(&document, json, &why))
        fail_msg("%s", why.text);
    const tool_method *method;
    for (size_t m = 0; (method = method_at(DOCUMENT_MODEL, m)); m++) {
        void *picker = method->open(&(method_desc){&document}, &why);
        assert_non_null(picker);
        for (size_t i = 0; i < count; i++)
            assert_sight(&document, method, picker, sights[i]);
        method->close(picker);
    }
    document_close(&document);
}

#define ASSERT_SIGHTS(json, ...)                                                                   \
    assert_sights(json, (sight[]){__VA_ARGS__}, sizeof((sight[]){__VA_ARGS__}) / sizeof(sight))

static void a_mirrored_node_far_away_keeps_what_a_float_would_round(void **state)
{
    (void)state;
    ASSERT_SIGHTS("'scenes': [{'nodes': [0]}], 'meshes': [{'primitives': [" SQUARE "]}],"
                  "'nodes': [{'translation': [100000003.25, 0, 0], 'children': [1]},"
                  "  {'name': 'hut', 'mesh': 0, 'scale': [-1, 1, 1]}]",
                  {100000003.2, 0.2, 1, "hut"}, {100000003.3, 0.2}, {100000002.2, 0.2});
}

static void a_node_is_one_object_and_counts_primitives_across_its_meshes(void **state)
{
    (void)state;
    ASSERT_SIGHTS("'scenes': [{'nodes': [0, 1]}], 'nodes': [{'name': 'twin', 'mesh': 0},"
                  "  {'name': 'twin', 'mesh': 0, 'translation': [0, 2, 0]}],"
                  "'meshes': [{'weights': [2], 'primitives': [" SQUARE ","
                  "  {'mode': 5, 'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}]}]}]",
                  {0.8, 0.8, 1, "twin", 1}, {2.2, 0.2, 1, "twin", 2}, {2.8, 2.8, 2, "twin", 3});
}

/* The joints have no names, the weights are bytes, and the skins have no inverse bind matrices. */
static void each_node_morphs_then_skins_a_shared_mesh_in_its_own_way(void **state)
{
    (void)state;
    ASSERT_SIGHTS(
        "'scenes': [{'nodes': [0, 1, 2, 3]}], 'skins': [{'joints': [2]}, {'joints': [3]}],"
        "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [50, 0, 0]},"
        "  {'name': 'b', 'mesh': 0, 'skin': 1, 'weights': [3]},"
        "  {'rotation': [0, 0, 0.70710678, 0.70710678]}, {'translation': [0, 5, 0]}],"
        "'meshes': [{'weights': [1], 'primitives': [{'mode': 5, 'targets': [{'POSITION': 1}],"
        "  'attributes': {'POSITION': 0, 'JOINTS_0': 3, 'WEIGHTS_0': 4}}]}]",
        {-0.2, 1.2, 1, ""}, {3.2, 5.2, 2, "b"}, {0.5, 0.5}, {1.5, 5.5});
}

#define SKINNED(weights)                                                                           \
    "'scenes': [{'nodes': [0, 1]}], 'skins': [{'joints': [1]}],"                                   \
    "'nodes': [{'name': 'far', 'mesh': 0, 'skin': 0}, {'translation': [100000003.25, 0, 0]}],"     \
    "'meshes': [{'primitives': [{'mode': 5, 'attributes': {'POSITION': 0," weights "}}]}]"

static void a_joint_far_away_keeps_what_a_float_would_round(void **state)
{
    (void)state;
    ASSERT_SIGHTS(SKINNED("'JOINTS_0': 3, 'WEIGHTS_0': 4"), {100000003.3, 0.2, 1, "far"},
                  {100000003.2, 0.2}, {100000004.3, 0.2});
}

static void a_negative_weight_counts_as_none_with_a_warning(void **state)
{
    (void)state;
    assert_warned(SKINNED("'JOINTS_0': 3, 'WEIGHTS_0': 7"), "bone weights");
    ASSERT_SIGHTS(SKINNED("'JOINTS_0': 3, 'WEIGHTS_0': 7"), {100000003.3, 0.9, 1, "far"});
}

#define ONE_MESH "'meshes': [{'primitives': [" SQUARE "]}],"
#define INSTANCES(attributes)                                                                      \
    "'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {" attributes "}}}"
#define VISIBLE(value) "'KHR_node_visibility': {'visible': " value "}"

/* The square's own corners serve as translations. */
static void instances_are_one_object_and_count_primitives_one_after_another(void **state)
{
    (void)state;
    ASSERT_SIGHTS(ONE_MESH "'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'tiles', 'mesh': 0,"
                           "'translation': [10, 0, 0], 'scale': [2, 2, 2]," INSTANCES(
                               "'TRANSLATION': 0") "}]",
                  {10.2, 0.2, 1, "tiles"}, {12.2, 0.2, 1, "tiles", 2}, {13.8, 3.8, 1, "tiles", 7},
                  {0.5, 0.5});
}

static void instances_may_be_quantised_or_sparse(void **state)
{
    (void)state;
    ASSERT_SIGHTS(ONE_MESH "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0," INSTANCES(
                      "'TRANSLATION': 9, 'ROTATION': 8") "}]",
                  {1.2, 0.2, 1, ""}, {-0.2, 0.2, 1, "", 2}, {0.2, 0.2, 1}, {-0.2, -0.2});
    assert_refused(ONE_MESH
                   "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0," INSTANCES("'SCALE': 8") "}]",
                   "the SCALE of a node's instances");
}

static void instances_of_a_skinned_mesh_are_moved_after_the_skin(void **state)
{
    (void)state;
    ASSERT_SIGHTS("'scenes': [{'nodes': [0, 1]}], 'skins': [{'joints': [1]}],"
                  "'meshes': [{'primitives': [{'mode': 5,"
                  "  'attributes': {'POSITION': 0, 'JOINTS_0': 3, 'WEIGHTS_0': 4}}]}],"
                  "'nodes': [{'mesh': 0, 'skin': 0," INSTANCES(
                      "'ROTATION': 8") "}, {'translation': [0, 5, 0]}]",
                  {0.2, 5.2, 1}, {-5.2, 0.2, 1, "", 2}, {-0.2, 5.2});
}

static void a_hidden_node_hides_all_below_it_and_each_keeps_its_id(void **state)
{
    (void)state;
    ASSERT_SIGHTS(
        ONE_MESH "'scenes': [{'nodes': [0, 3]}],"
                 "'nodes': [{'children': [1, 2], 'extensions': {" VISIBLE(
                     "false") "}},"
                              "  {'mesh': 0, 'translation': [0, 0, 1], 'extensions': {" VISIBLE(
                                  "true") "}},"
                                          "  {'mesh': 0," INSTANCES(
                                              "'TRANSLATION': 0") "}, {'name': 'seen', 'mesh': 0}]",
        {0.2, 0.2, 3, "seen"}, {1.5, 1.5});
    ASSERT_SIGHTS(ONE_MESH "'scenes': [{'nodes': [0]}],"
                           "'nodes': [{'mesh': 0, 'extensions': {" VISIBLE("false") "}}]",
                  {0.2, 0.2});
}

static void an_unknown_extension_is_refused_if_required_and_else_warned_of_once(void **state)
{
    (void)state;
    assert_refused(ONE_NODE ONE_MESH "'extensionsRequired': ['ACME_bend']",
                   "requires the extension ACME_bend");
    assert_warned(ONE_NODE ONE_MESH "'extensionsUsed': ['ACME_bend', 'ACME_bend']", "ACME_bend");
    assert_warned(ONE_NODE ONE_MESH
                  "'extensionsUsed': ['KHR_lights_punctual', 'KHR_texture_basisu'],"
                  "'extensionsRequired': ['KHR_materials_unlit', 'KHR_texture_basisu']",
                  NULL);
}

/* The square, in integers that Draco does not flag as normalized. */
static void quantised_positions_in_draco_are_scaled_as_their_accessor_says(void **state)
{
    (void)state;
    ASSERT_SIGHTS(
        ONE_NODE
        "'asset': {'version': '2.0'}, 'bufferViews': [{'buffer': 0, 'byteLength': 58}],"
        "'buffers': [{'byteLength': 58, 'uri': 'data:;base64,"
        "RFJBQ08CAgEBAAAABAIAAgAAAR//AREB/wAAAQADAwAAAQEBAQADAwEwARADACSCSgQAAAAA/38AAA=='}],"
        "'accessors': [{'count': 4, 'componentType': 5122, 'type': 'VEC3', 'normalized': true}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'extensions':"
        "  {'KHR_draco_mesh_compression': {'bufferView': 0, 'attributes': {'POSITION': 0}}}}]}]",
        {0.1, 0.1, 1}, {0.9, 0.9, 1}, {1.1, 0.5});
}

#define MASK_MESH(attributes)                                                                      \
    "'meshes': [{'primitives': [{'mode': 5, 'material': 0,"                                        \
    "'attributes': {'POSITION': 0," attributes "}}]}],"
#define IMAGE(uri) "'images': [{'uri': '" uri "'}], 'textures': [{'source': 0, 'sampler': 0}],"
#define MASK "'alphaMode': 'MASK', 'alphaCutoff': 0.4,"
#define MATERIAL(colors) "'materials': [{" MASK "'pbrMetallicRoughness': {" colors "}}],"
#define MASKED(attributes, colors, image, sampler)                                                 \
    ONE_NODE MASK_MESH(attributes) IMAGE(image)                                                    \
        MATERIAL(colors) "'extensionsUsed': ['KHR_texture_transform'], 'samplers': [{" sampler     \
                         "}]"
#define TEXTURE(transform)                                                                         \
    "'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform': {" transform "}}}"

static void a_mask_follows_its_texture_through_transform_wrap_and_uv_set(void **state)
{
    (void)state;
    ASSERT_SIGHTS(MASKED("'TEXCOORD_0': 2", TEXTURE(""), "corner.png", ""), {0.25, 0.75, 1},
                  {0.75, 0.75}, {0.25, 0.25});
    ASSERT_SIGHTS(MASKED("'TEXCOORD_0': 2", TEXTURE("'scale': [2, 2]"), "corner.png",
                         "'wrapS': 33648, 'wrapT': 33071"),
                  {0.1, 0.9, 1}, {0.9, 0.9, 1}, {0.6, 0.9}, {0.1, 0.4});
    /* A quarter turn takes (u, v) to (v, -u), so this is (v + 0.25, 1 - u). */
    ASSERT_SIGHTS(MASKED("'TEXCOORD_0': 1, 'TEXCOORD_1': 2",
                         TEXTURE("'rotation': 1.5707963, 'offset': [0.25, 1], 'texCoord': 1"),
                         "corner.png", ""),
                  {0.75, 0.9, 1}, {0.75, 0.1, 1}, {0.75, 0.6}, {0.25, 0.9});
}

static void a_mask_multiplies_the_alphas_of_material_and_vertex(void **state)
{
    (void)state;
    ASSERT_SIGHTS(MASKED("'COLOR_0': 5", "'baseColorFactor': [1, 1, 1, 0.5]", "gone.png", ""),
                  {0.85, 0.5, 1}, {0.75, 0.5});
    ASSERT_SIGHTS(MASKED("'COLOR_0': 6", "", "gone.png", ""), {0.1, 0.5, 1});
}

static void a_specular_glossiness_mask_goes_by_its_diffuse_alpha(void **state)
{
    (void)state;
#define GLOSSY(colors)                                                                             \
    ONE_NODE MASK_MESH("'TEXCOORD_0': 2")                                                          \
        IMAGE("corner.png") "'samplers': [{}],"                                                    \
                            "'materials': [{" MASK                                                 \
                            "'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.45]},"        \
                            "'extensions': {'KHR_materials_pbrSpecularGlossiness': {" colors       \
                            "}}}]"
    ASSERT_SIGHTS(GLOSSY("'diffuseTexture': {'index': 0}"), {0.25, 0.75, 1}, {0.75, 0.75});
    ASSERT_SIGHTS(GLOSSY("'diffuseFactor': [1, 1, 1, 0.3]"), {0.25, 0.75});
}

#define SOURCED(extension, image, fallback)                                                        \
    ONE_NODE MASK_MESH("'TEXCOORD_0': 2")                                                          \
        MATERIAL(TEXTURE("")) "'images': [{'uri': '" image                                         \
                              "'}, {'uri': 'corner.png'}, {'uri': 'solid.jpg'}],"                  \
                              "'textures': [{" fallback "'extensions': {'" extension               \
                              "': {'source': 0}}}]"
#define KTX2 "data:image/ktx2;base64,q0tUWCAyMLsNChoK"

static void a_mask_takes_webp_before_its_fallback_and_is_never_left_solid(void **state)
{
    (void)state;
    static const char *const cut_out[] = {
        SOURCED("EXT_texture_webp", "corner.webp", ""),
        SOURCED("EXT_texture_webp", "corner.webp", "'source': 2,"),
        SOURCED("EXT_texture_webp", "gone.webp", "'source': 1,"),
        SOURCED("KHR_texture_basisu", KTX2, "'source': 1,")};
    for (size_t i = 0; i < sizeof cut_out / sizeof *cut_out; i++)
        ASSERT_SIGHTS(cut_out[i], {0.25, 0.75, 1}, {0.75, 0.75});
    assert_refused(SOURCED("KHR_texture_basisu", KTX2, ""), "it is a KTX2 texture");
    assert_refused(SOURCED("EXT_texture_webp", "gone.webp", ""), "texture: gone.webp: ");
}

static void a_texture_may_be_missing_unless_it_cuts_out(void **state)
{
    (void)state;
    ASSERT_SIGHTS(ONE_NODE "'meshes': [{'primitives': [{'mode': 5, 'material': 0, 'attributes':"
                           "  {'POSITION': 0}}]}], 'images': [{'uri': 'gone.png'}],"
                           "'textures': [{'source': 0}],"
                           "'materials': [{'pbrMetallicRoughness': {" TEXTURE("") "}}]",
                  {0.5, 0.2, 1});
    assert_refused(MASKED("'TEXCOORD_0': 2", TEXTURE(""), "gone.png", ""), "texture: gone.png: ");
}

static void what_cannot_be_right_is_refused_with_its_cause(void **state)
{
    (void)state;
    assert_refused("'nodes': [{'children': [1]}, {'children': [0]}]", "loop");
    assert_refused("'nodes': [{'scale': [1, 2]}]", "node 0 has a malformed transform");
    assert_refused("'nodes': [", "JSON is malformed");
    assert_refused(ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 10}}]}]",
                   "POSITION names an accessor that is not there");
    assert_refused("'scenes': [{'nodes': [0]}], 'nodes': [{}]", "no triangles");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_node_far_away_keeps_what_a_float_would_round),
        cmocka_unit_test(a_node_is_one_object_and_counts_primitives_across_its_meshes),
        cmocka_unit_test(each_node_morphs_then_skins_a_shared_mesh_in_its_own_way),
        cmocka_unit_test(a_joint_far_away_keeps_what_a_float_would_round),
        cmocka_unit_test(a_negative_weight_counts_as_none_with_a_warning),
        cmocka_unit_test(a_mask_follows_its_texture_through_transform_wrap_and_uv_set),
        cmocka_unit_test(a_mask_multiplies_the_alphas_of_material_and_vertex),
        cmocka_unit_test(instances_are_one_object_and_count_primitives_one_after_another),
        cmocka_unit_test(instances_may_be_quantised_or_sparse),
        cmocka_unit_test(instances_of_a_skinned_mesh_are_moved_after_the_skin),
        cmocka_unit_test(a_hidden_node_hides_all_below_it_and_each_keeps_its_id),
        cmocka_unit_test(an_unknown_extension_is_refused_if_required_and_else_warned_of_once),
        cmocka_unit_test(quantised_positions_in_draco_are_scaled_as_their_accessor_says),
        cmocka_unit_test(a_specular_glossiness_mask_goes_by_its_diffuse_alpha),
        cmocka_unit_test(a_mask_takes_webp_before_its_fallback_and_is_never_left_solid),
        cmocka_unit_test(a_texture_may_be_missing_unless_it_cuts_out),
        cmocka_unit_test(what_cannot_be_right_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, make_files, remove_files);
}
