#include "player.h"

#include "scenery.h"

#define TOP_SPEED 3.5F
#define MOST_SWAY 0.014F

player_state player_default(void)
{
    return (player_state){.eye = XYZ(0, 1.6, 0)};
}

static void look(player_state *player, const app_frame *frame, float seconds)
{
    const bool *held = frame->keys;
    player->look.x += (float)(held[APP_ARROW_RIGHT] - held[APP_ARROW_LEFT]) * seconds;
    player->look.y += (float)(held[APP_ARROW_UP] - held[APP_ARROW_DOWN]) * seconds;
    for (size_t i = 0; i < frame->event_count && frame->pointer_captured; i++) {
        if (frame->events[i].type == APP_MOVE) {
            player->look.x += PLAYER_TURN * (float)frame->events[i].delta.x;
            player->look.y -= PLAYER_TURN * (float)frame->events[i].delta.y;
        }
    }
    player->look.y = glm_clamp(player->look.y, -1.2F, 1.4F);
}

static void walk(player_state *player, const bool *held, float seconds)
{
    vec3s wish = glms_normalize(XYZ(held['D'] - held['A'], 0, held['S'] - held['W']));
    wish = glms_vec3_scale(glms_vec3_rotate(wish, -player->look.x, GLMS_YUP), TOP_SPEED);
    player->velocity = glms_vec3_lerp(wish, player->velocity, expf(-10 * seconds));
    player->eye = glms_vec3_muladds(player->velocity, seconds, player->eye);
    player->eye.x = glm_clamp(player->eye.x, -10, 10);
    player->eye.z = glm_clamp(player->eye.z, FENCE_Z + 2, 6);

    /* A figure of eight, as wide as the shooter is fast. */
    float speed = glms_vec3_norm(player->velocity), width = MOST_SWAY * speed / TOP_SPEED;
    player->stride += 1.6F * speed * seconds;
    player->sway = (vec2s){{width * sinf(player->stride), width * sinf(2 * player->stride) / 2}};
}

void player_update(player_state *player, const app_frame *frame, float seconds)
{
    look(player, frame, seconds);
    walk(player, frame->keys, seconds);
    player->recoil *= expf(-12 * seconds);

    vec2s aim = glms_vec2_add(player->look, player->sway);
    mat4s head = glms_rotate_x(glms_rotate_y(glms_translate_make(player->eye), -aim.x), aim.y);
    player->gun = glms_translate(
        head, XYZ(0.22 - player->sway.x, -0.19 - player->sway.y, -0.98 + 0.07 * player->recoil));
    player->view_matrix = glms_mat4_inv(head);
    player->projection =
        glms_perspective(glm_rad(48), (float)frame->width / (float)frame->height, 0.1F, 500);
    player->view = (upk_view){frame->width,
                              frame->height,
                              frame->window,
                              .view_matrix = player->view_matrix.raw[0],
                              .projection = player->projection.raw[0],
                              .clip = UPK_CLIP_GL};
}
