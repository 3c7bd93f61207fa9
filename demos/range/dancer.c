#include "dancer.h"

/* Where the joints are at rest: heights, and the limbs' distances from the middle. */
#define KNEE 0.5F
#define HIP 0.98F
#define WAIST 1.25F
#define ELBOW 1.28F
#define SHOULDER 1.7F
#define NECK 1.85F
#define ARM_X 0.5F
#define LEG_X 0.17F

#define PALE 0xF3EFE6FFU
#define STEEL 0x39425AFFU
#define PAINT 0U

enum {
    SIDES = 6
};

typedef struct tube_ring {
    float height, radius;
    uint32_t tint; /* 0xRRGGBBAA */
    uint8_t share; /* of 255: how much it follows the second bone, and not the first */
} tube_ring;

/* The rings go from the bottom up, around an upright line through `foot`. */
static void add_tube(shape_set *shapes, vec3s foot, int first_bone, const tube_ring *rings,
                     int count)
{
    shape_mesh *mesh = &shapes->meshes[SHAPE_DANCER];
    int start = mesh->vertex_count;
    for (const tube_ring *ring = rings; ring < rings + count; ring++) {
        for (int i = 0; i < SIDES; i++) {
            float angle = 2 * GLM_PIf * ((float)i + 0.5F) / SIDES;
            vec3s out = XYZ(ring->radius * sinf(angle), ring->height, ring->radius * cosf(angle));
            shape_vertex vertex = {glms_vec3_add(foot, out),
                                   .joints = {(uint8_t)first_bone, (uint8_t)(first_bone + 1)},
                                   .weights = {(uint8_t)(255 - ring->share), ring->share}};
            for (int channel = 0; channel < 4; channel++)
                vertex.tint[channel] = (uint8_t)(ring->tint >> (24 - 8 * channel));
            shapes_add_vertex(shapes, mesh, vertex);
        }
    }
    for (int low = start; low + SIDES < mesh->vertex_count; low += SIDES) {
        for (int i = 0; i < SIDES; i++) {
            int next = (i + 1) % SIDES;
            shapes_add_quad(shapes, mesh,
                            (int[]){low + i, low + next, low + SIDES + next, low + SIDES + i});
        }
    }
}

#define ADD_TUBE(shapes, foot, bone, rings)                                                        \
    add_tube(shapes, foot, bone, rings, sizeof(rings) / sizeof *(rings))

void dancer_build(shape_set *shapes)
{
    static const tube_ring trunk[] = {{0.85F, 0, STEEL},          {0.92F, 0.33F, STEEL},
                                      {1.1F, 0.3F, PAINT, 40},    {WAIST, 0.29F, PAINT, 128},
                                      {1.72F, 0.45F, PAINT, 255}, {NECK, 0, PAINT, 255}};
    static const tube_ring head[] = {{1.8F, 0, PALE},
                                     {1.95F, 0.27F, PALE, 255},
                                     {2.27F, 0.29F, PALE, 255},
                                     {2.28F, 0.44F, PAINT, 255},
                                     {2.35F, 0.22F, PAINT, 255},
                                     {2.6F, 0, PAINT, 255}};
    static const tube_ring eye[] = {
        {2.03F, 0, STEEL, 255}, {2.12F, 0.07F, STEEL, 255}, {2.21F, 0, STEEL, 255}};
    static const tube_ring arm[] = {{0.64F, 0, PALE, 255},
                                    {0.78F, 0.16F, PALE, 255},
                                    {0.9F, DANCER_ARM_RADIUS, PAINT, 255},
                                    {1.18F, DANCER_ARM_RADIUS, PAINT, 255},
                                    {ELBOW, 0.13F, PAINT, 128},
                                    {1.38F, DANCER_ARM_RADIUS, PAINT},
                                    {1.72F, 0.16F, PAINT},
                                    {1.84F, 0, PAINT}};
    static const tube_ring leg[] = {{-0.08F, 0, PALE, 255},     {-0.08F, 0.19F, PALE, 255},
                                    {0.18F, 0.11F, STEEL, 255}, {0.4F, 0.12F, STEEL, 255},
                                    {KNEE, 0.14F, STEEL, 128},  {0.6F, 0.13F, STEEL},
                                    {HIP, 0.16F, STEEL},        {1.05F, 0, STEEL}};
    shapes_begin(shapes, SHAPE_DANCER);
    ADD_TUBE(shapes, GLMS_VEC3_ZERO, BONE_HIPS, trunk);
    ADD_TUBE(shapes, GLMS_VEC3_ZERO, BONE_CHEST, head);
    for (int side = -1; side <= 1; side += 2) {
        ADD_TUBE(shapes, XYZ(0.1 * side, 0, 0.23), BONE_CHEST, eye);
        ADD_TUBE(shapes, XYZ(ARM_X * (float)side, 0, 0), side > 0 ? BONE_LEFT_ARM : BONE_RIGHT_ARM,
                 arm);
        ADD_TUBE(shapes, XYZ(LEG_X * (float)side, 0, 0),
                 side > 0 ? BONE_LEFT_THIGH : BONE_RIGHT_THIGH, leg);
    }
}

/* A bone that turns from its parent about a joint: backwards by `bend`, then towards its left. */
static mat4s jointed(mat4s parent, float x, float y, float bend, float spread)
{
    mat4s turned = glms_rotate_x(glms_rotate_z(glms_translate(parent, XYZ(x, y, 0)), spread), bend);
    return glms_translate(turned, XYZ(-x, -y, 0));
}

/* The dances are a cheer, a wave with each arm in turn, and a march. A leg that is not lifted stays
 * at rest, so one foot is always on the ground. */
void dancer_pose(mat4s bones[DANCER_BONES], int dance, float beat)
{
    static const struct {
        float raise, swing, lag, kick, knee;
    } dances[] = {{2, 0.6F, 0, 0.5F, 0.3F},
                  {1.5F, 1.1F, GLM_PIf, 0.25F, 0.7F},
                  {0.9F, 0.5F, GLM_PIf, 0.1F, 1.3F}};
    dance %= (int)(sizeof dances / sizeof *dances);
    bones[BONE_HIPS] = GLMS_MAT4_IDENTITY;
    bones[BONE_CHEST] = jointed(bones[BONE_HIPS], 0, WAIST, 0, 0.25F * sinf(beat));
    bones[BONE_HEAD] =
        jointed(bones[BONE_CHEST], 0, NECK, 0.15F * sinf(2 * beat), -0.2F * sinf(beat));
    for (int right = 0; right < 2; right++) {
        float side = right ? -1 : 1, own = beat + (right ? dances[dance].lag : 0);
        mat4s *arm = &bones[right ? BONE_RIGHT_ARM : BONE_LEFT_ARM];
        arm[0] = jointed(bones[BONE_CHEST], side * ARM_X, SHOULDER, 0,
                         side * (dances[dance].raise + dances[dance].swing * sinf(own)));
        arm[1] = jointed(arm[0], side * ARM_X, ELBOW, 0, side * (0.6F - 0.5F * cosf(own)));

        float lift = fmaxf(side * sinf(beat), 0), knee = dances[dance].knee * lift;
        mat4s *leg = &bones[right ? BONE_RIGHT_THIGH : BONE_LEFT_THIGH];
        leg[0] =
            jointed(bones[BONE_HIPS], side * LEG_X, HIP, -knee, side * dances[dance].kick * lift);
        leg[1] = jointed(leg[0], side * LEG_X, KNEE, 1.2F * knee, 0);
    }
}
