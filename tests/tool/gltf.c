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

#include <cmocka.h>

static char folder[] = "/tmp/underpick-test-XXXXXX";

static const struct {
    float positions[4][3], shift[4][3];
    uint8_t uvs[4][4], joints[4][4], weights[4][4], colors[4][4];
    float bad_weights[4][4];
} square = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
            {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}},
            {{0, 255}, {255, 255}, {0, 0}, {255, 0}},
            {{0}},
            {{255}, {255}, {255}, {255}},
            {{0, 0, 0, 0}, {0, 0, 0, 255}, {0, 0, 0, 0}, {0, 0, 0, 255}},
            {{1}, {1}, {1.5F, -0.5F}, {1}}};

/* JSON here has single quotes. The accessors follow the arrays above, with the colours twice: the
 * second time without their alpha. */
static const char common[] =
    "'asset': {'version': '2.0'}, 'extensionsUsed': ['KHR_texture_transform'],"
    "'buffers': [{'uri': '.\\\\Square%20Data.BIN', 'byteLength': 224}],"
    "'bufferViews': [{'buffer': 0, 'byteLength': 96},"
    "  {'buffer': 0, 'byteOffset': 96, 'byteLength': 64, 'byteStride': 4},"
    "  {'buffer': 0, 'byteOffset': 160, 'byteLength': 64}],"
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
    "  {'bufferView': 2, 'count': 4, 'componentType': 5126, 'type': 'VEC4'}]";

#define SQUARE "{'mode': 5, 'attributes': {'POSITION': 0}}"
#define ONE_NODE "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"

static int make_files(void **state)
{
    (void)state;
    /* Only the top left texel is solid. */
    static const uint8_t texels[] = {0, 255, 0, 0, 0, 0, 0, 0};
    failure why;
    return !(mkdtemp(folder) && !chdir(folder) &&
             save_file("square data.bin", &square, sizeof square, &why) &&
             stbi_write_png("corner.png", 2, 2, 2, texels, 0));
}

static int remove_files(void **state)
{
    (void)state;
    return remove("square data.bin") || remove("corner.png") || remove("model.GLTF") ||
           remove(folder);
}

static bool try_load(tool_document *document, const char *json, failure *why)
{
    size_t size = strlen(json) + sizeof common + 16;
    char *text = allocate(size, 1);
    snprintf(text, size, "\xEF\xBB\xBF{%s,\r\n%s}", common, json);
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
        assert_true(!(hit->exact & UPK_FIELD_PRIMITIVE) || hit->primitive == want.primitive);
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

static void a_negative_weight_is_refused_though_assimp_would_drop_it(void **state)
{
    (void)state;
    assert_refused(SKINNED("'JOINTS_0': 3, 'WEIGHTS_0': 7"), "vertex 2 has a bone weight of -0.5");
}

#define MASK_MESH(attributes)                                                                      \
    "'meshes': [{'primitives': [{'mode': 5, 'material': 0,"                                        \
    "'attributes': {'POSITION': 0," attributes "}}]}],"
#define IMAGE(uri) "'images': [{'uri': '" uri "'}], 'textures': [{'source': 0, 'sampler': 0}],"
#define MASK "'alphaMode': 'MASK', 'alphaCutoff': 0.4,"
#define MATERIAL(colors) "'materials': [{" MASK "'pbrMetallicRoughness': {" colors "}}],"
#define MASKED(attributes, colors, image, sampler)                                                 \
    ONE_NODE MASK_MESH(attributes) IMAGE(image) MATERIAL(colors) "'samplers': [{" sampler "}]"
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
    assert_refused("'extensionsRequired': ['EXT_mesh_gpu_instancing']", "requires EXT_mesh_gpu");
    assert_refused("'scenes': [{'nodes': [0]}], 'nodes': [{}]", "no triangles");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_node_far_away_keeps_what_a_float_would_round),
        cmocka_unit_test(a_node_is_one_object_and_counts_primitives_across_its_meshes),
        cmocka_unit_test(each_node_morphs_then_skins_a_shared_mesh_in_its_own_way),
        cmocka_unit_test(a_joint_far_away_keeps_what_a_float_would_round),
        cmocka_unit_test(a_negative_weight_is_refused_though_assimp_would_drop_it),
        cmocka_unit_test(a_mask_follows_its_texture_through_transform_wrap_and_uv_set),
        cmocka_unit_test(a_mask_multiplies_the_alphas_of_material_and_vertex),
        cmocka_unit_test(a_texture_may_be_missing_unless_it_cuts_out),
        cmocka_unit_test(what_cannot_be_right_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, make_files, remove_files);
}
