/* The least that picks: cc minimal.c $(pkg-config --cflags --libs underpick) */
#include <underpick/underpick.h>

#include <stdio.h>

int main(void)
{
    upk_result *result;
    upk_sprites *sprites;
    if (upk_result_create(NULL, &result) || upk_sprites_create(NULL, &sprites))
        return 1;

    /* A card, and a round token on top of it. */
    upk_sprite card = {.id = 1, .rect = {100, 100, 200, 300}};
    upk_sprite token = {.id = 2, .rect = {150, 150, 50, 50}, .ellipse = true};
    upk_sprites_add(sprites, &card);
    upk_sprites_add(sprites, &token);

    upk_view view = {.width = 800, .height = 600};
    upk_query click = {.at = {175, 160}};
    upk_sprites_pick(sprites, &view, &click, result);
    upk_id id = upk_result_id(result);
    printf("picked %d\n", (int)id);

    upk_sprites_destroy(sprites);
    upk_result_destroy(result);
    return id == 2 ? 0 : 1;
}
