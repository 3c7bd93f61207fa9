/* Meshes in Assimp's form, posed as the loader poses them. */
#include "model/deform.h"

#include <underpick/scene.h>

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum {
    BONES = 17
};

/* Two vertices, of which only the first has weights. Bone b's joint is at (b, 0, 0), and the
 * mesh's own node is at (0, 0, 7). */
static struct puppet {
    struct aiVector3D rest[2];
    struct aiVertexWeight weights[BONES];
    struct aiBone bones[BONES], *bone_list[BONES];
    struct aiNode joints[BONES];
    posed_node nodes[BONES], owner;
    const posed_node *by_name[BONES];
    struct aiMesh mesh;
    gltf_file gltf;
    upk_vec3 posed[2];
    warning_list warnings;
    failure why;
} it;

static int make_puppet(void **state)
{
    (void)state;
    static cJSON root;
    memset(&it, 0, sizeof it);
    it.rest[0].y = 1;
    it.rest[1].y = 2;
    for (int b = 0; b < BONES; b++) {
        it.bones[b] = (struct aiBone){.mName = {1, {(char)('a' + b)}},
                                      .mNumWeights = 1,
                                      .mWeights = &it.weights[b],
                                      .mOffsetMatrix = {.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1}};
        it.bone_list[b] = &it.bones[b];
        it.joints[b].mName = it.bones[b].mName;
        it.nodes[b] = (posed_node){&it.joints[b], "", matrix_translation((upk_vec3){b, 0, 0})};
        it.by_name[b] = &it.nodes[b];
    }
    it.owner.to_world = matrix_translation((upk_vec3){0, 0, 7});
    it.mesh = (struct aiMesh){
        .mNumVertices = 2, .mVertices = it.rest, .mNumBones = BONES, .mBones = it.bone_list};
    it.gltf.root = &root;
    return 0;
}

static bool deform(void)
{
    scene_pose pose = {it.nodes, it.by_name, BONES, &it.gltf};
    return deform_vertices(&pose, &it.mesh, &it.owner, it.posed, &it.warnings, &it.why);
}

static void assert_posed(int vertex, double x, double y, double z)
{
    if (!deform())
        fail_msg("%s", it.why.text);
    upk_vec3 at = it.posed[vertex];
    if (!(vec3_length(vec3_sub(at, (upk_vec3){x, y, z})) < 1e-5))
        fail_msg("vertex %d is at %.6f, %.6f, %.6f", vertex, at.x, at.y, at.z);
}

static void assert_refused(const char *cause)
{
    assert_false(deform());
    if (!strstr(it.why.text, cause))
        fail_msg("%s", it.why.text);
}

static void weights_are_scaled_and_a_vertex_with_none_stays_with_its_node(void **state)
{
    (void)state;
    it.weights[0].mWeight = 1;
    it.weights[4].mWeight = 3;
    assert_posed(0, 3, 1, 0);
    assert_posed(1, 0, 2, 7);
}

static void a_bone_whose_joint_is_missing_stays_with_the_node(void **state)
{
    (void)state;
    it.weights[2].mWeight = it.weights[4].mWeight = 0.5F;
    it.bones[4].mName.data[0] = '?';
    assert_posed(0, 1, 1, 3.5);
}

static void every_weight_counts_however_many_a_vertex_has(void **state)
{
    (void)state;
    for (int b = 1; b < BONES; b++)
        it.weights[b].mWeight = 1;
    assert_posed(0, 8.5, 1, 0);
    it.weights[0].mWeight = 1;
    assert_posed(0, 8, 1, 0);
}

static void a_bad_weight_counts_as_none_with_one_warning_that_a_trace_is_spared(void **state)
{
    (void)state;
    const float bad[] = {-0.5F, NAN, INFINITY};
    it.weights[2].mWeight = 1;
    it.weights[3] = (struct aiVertexWeight){1, -1e-7F};
    assert_posed(1, 0, 2, 7);
    assert_int_equal(it.warnings.count, 0);
    for (size_t i = 0; i < 3; i++) {
        it.weights[3].mWeight = bad[i];
        it.warnings.count = 0;
        assert_posed(1, 0, 2, 7);
        assert_int_equal(it.warnings.count, 1);
    }
}

static void a_bone_that_is_not_finite_is_refused_only_if_it_has_weight(void **state)
{
    (void)state;
    it.weights[2].mWeight = 1;
    it.bones[3].mOffsetMatrix.a1 = NAN;
    assert_posed(0, 2, 1, 0);
    it.weights[3].mWeight = 1;
    assert_refused("cannot be posed");
}

static void a_mesh_that_rests_far_away_is_turned_without_loss(void **state)
{
    (void)state;
    it.rest[0].x = it.rest[1].x = 1e6F;
    it.weights[0] = (struct aiVertexWeight){0, 1};
    it.weights[1] = (struct aiVertexWeight){1, 1};
    for (int b = 0; b < 2; b++) {
        it.bones[b].mOffsetMatrix.a4 = -1e6F;
        it.nodes[b].to_world =
            (matrix){{0.6, 0.8, 0, 0, -0.8, 0.6, 0, 0, 0, 0, 1, 0, 0, 0, 1e9 + 0.25, 1}};
    }
    assert_posed(1, -1.6, 1.2, 1e9 + 0.25);
}

static void morph_targets_are_positions_and_count_only_in_gltf(void **state)
{
    (void)state;
    static struct aiVector3D wide[2] = {{4, 1, 0}, {8, 2, 0}}, tall[2] = {{0, 1, 0}, {0, 3, 0}};
    static struct aiAnimMesh targets[] = {{.mVertices = wide, .mNumVertices = 2, .mWeight = 0.25F},
                                          {.mVertices = wide, .mNumVertices = 2},
                                          {.mVertices = tall, .mNumVertices = 2, .mWeight = -1}};
    static struct aiAnimMesh *list[] = {targets, targets + 1, targets + 2};
    it.mesh.mAnimMeshes = list;
    it.mesh.mNumAnimMeshes = 3;
    assert_posed(1, 2, 1, 7);
    it.mesh.mNumBones = 0;
    assert_posed(1, 2, 1, 0);
    it.gltf.root = NULL;
    assert_posed(1, 0, 2, 0);
}

static void a_vertex_that_no_face_names_need_not_be_finite(void **state)
{
    (void)state;
    static unsigned second = 1;
    static struct aiFace point = {1, &second};
    it.mesh.mFaces = &point;
    it.mesh.mNumFaces = 1;
    it.rest[0].x = NAN;
    assert_posed(1, 0, 2, 7);
}

#define TEST(name) cmocka_unit_test_setup(name, make_puppet)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(weights_are_scaled_and_a_vertex_with_none_stays_with_its_node),
        TEST(a_bone_whose_joint_is_missing_stays_with_the_node),
        TEST(every_weight_counts_however_many_a_vertex_has),
        TEST(a_bad_weight_counts_as_none_with_one_warning_that_a_trace_is_spared),
        TEST(a_bone_that_is_not_finite_is_refused_only_if_it_has_weight),
        TEST(a_mesh_that_rests_far_away_is_turned_without_loss),
        TEST(morph_targets_are_positions_and_count_only_in_gltf),
        TEST(a_vertex_that_no_face_names_need_not_be_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
