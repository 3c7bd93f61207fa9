/* The part to copy. A game needs only one of the three methods.
 *
 * The sprites' ids do most of the work: arms and flags carry their owner's, and trees have none, so
 * picks pass through them. Shadows fall below the alpha cutoff. */
#include "picking.h"

#include "pick_fragment.glsl.h"

const char *const pick_method_names[PICK_METHODS] = {"tile", "pixel", "color"};

/* Tile picking */

static upk_status create_grid(picking_state *picking)
{
    upk_grid_desc desc = {.cell_size = {TILE, TILE}, .cells = {0, 0, LAND_COLUMNS, LAND_ROWS}};
    upk_status status = upk_grid_create(&desc, &picking->grid);
    for (int i = 0; i < LAND_COLUMNS * LAND_ROWS && !status; i++) {
        upk_ivec2 cell = {i % LAND_COLUMNS, i / LAND_COLUMNS};
        for (int corner = 0; corner < 4 && !status; corner++) {
            upk_vec2 at = {(cell.x + (corner == 1 || corner == 2)) * TILE,
                           (cell.y + (corner >= 2)) * TILE};
            status = upk_grid_set_height(picking->grid, cell, corner, land_height(at));
        }
    }
    return status;
}

upk_status picking_follow_things(picking_state *picking)
{
    upk_status status = UPK_OK;
    for (int i = 0; i < picking->world->count && !status; i++) {
        const thing *building = &picking->world->things[i];
        if (building->tiles.width)
            status = upk_grid_place(picking->grid, &(upk_occupant){building->id, building->tiles});
    }
    for (int i = 0; i < picking->world->count && !status; i++) {
        const thing *unit = &picking->world->things[i];
        if (!thing_is_unit(unit))
            continue;
        upk_ivec2 cell;
        status = upk_grid_cell_at(picking->grid, unit->at, &cell);
        if (!status)
            status =
                upk_grid_place(picking->grid, &(upk_occupant){unit->id, {cell.x, cell.y, 1, 1}});
    }
    return status;
}

bool picking_tile_at(picking_state *picking, const upk_view *view, upk_vec2 at, upk_ivec2 *tile)
{
    upk_grid_pick_cells(picking->grid, view, &(upk_query){.at = at}, picking->result);
    const upk_hit *hit = upk_result_hit(picking->result, 0);
    if (hit)
        *tile = hit->cell;
    return hit != NULL;
}

/* The pixel test */

static upk_status create_masks(picking_state *picking, const art_atlas *atlas)
{
    upk_mask_desc desc = {
        .pixels = atlas->pixels, .width = ATLAS_WIDTH, .height = ATLAS_HEIGHT, .cutoff = ART_SOLID};
    upk_status status = upk_masks_create(NULL, &picking->masks);
    for (art_kind kind = 0; kind < ART_KINDS; kind++) {
        for (int frame = 0; frame < art_sheets[kind].frames && !status; frame++) {
            desc.frame = atlas->frames[kind][frame];
            status = upk_masks_add(picking->masks, &desc, &picking->mask_of[kind][frame]);
        }
    }
    return status;
}

static void describe_sprite(void *user, size_t index, upk_sprite *sprite)
{
    const picking_state *picking = user;
    const scene_sprite *drawn = &picking->scene->sprites[index];
    sprite->id = drawn->id;
    sprite->mask = picking->mask_of[drawn->kind][drawn->frame];
    sprite->flips = drawn->flipped ? UPK_FLIP_X : 0;
}

/* The library reads the draw list where it lies. */
static upk_status test_pixels(picking_state *picking, const upk_view *view, const upk_query *query)
{
    upk_sprite_array array = {.bounds = &picking->scene->sprites[0].rect,
                              .count = picking->scene->count,
                              .stride = sizeof(scene_sprite),
                              .get = describe_sprite,
                              .user = picking,
                              .masks = picking->masks};
    return upk_sprite_array_pick(&array, view, query, picking->result);
}

/* Colour picking */

static upk_status create_picker(picking_state *picking, upk_gl_loader loader)
{
    upk_gl_desc desc = {.get_proc_address = loader, .method = UPK_GL_COLOR, .filters = true};
    upk_status status = upk_gl_create(&desc, &picking->gl);
    if (status)
        return status;
    picking->program = renderer_create_program(upk_gl_glsl(picking->gl), pick_fragment_glsl);
    if (!picking->program)
        return UPK_SHADER_FAILED;
    glUseProgram(picking->program);
    glUniform1f(glGetUniformLocation(picking->program, "cutoff"), ART_SOLID);
    return UPK_OK;
}

static bool is_in_pass(const upk_gl_pass *pass, const upk_view *view, upk_rect rect)
{
    double across = view->zoom * view->width / view->window.x;
    double down = view->zoom * view->height / view->window.y;
    double x = (rect.x - view->origin.x) * across - pass->rect.x;
    double y = (rect.y - view->origin.y) * down - pass->rect.y;
    return x < pass->rect.width && y < pass->rect.height && x + rect.width * across > 0 &&
           y + rect.height * down > 0;
}

static void draw_passes(picking_state *picking, const upk_view *view)
{
    for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(picking->gl, view));) {
        for (size_t i = 0; i < picking->scene->count; i++) {
            const scene_sprite *sprite = &picking->scene->sprites[i];
            float color[3];
            /* A colour that is refused ends the ticket, which cancels its press. */
            if (sprite->id != UPK_NONE && sprite->id != pass->query->ignore &&
                is_in_pass(pass, view, sprite->rect) &&
                upk_gl_color(picking->gl, sprite->id, color) == UPK_OK)
                renderer_add(picking->renderer, sprite, color);
        }
        renderer_flush(picking->renderer, picking->program, view);
    }
}

/* All three */

/* The left button drags a building, and from elsewhere in the scene or with a modifier draws a box.
 */
static upk_gesture choose_gesture(void *user, const upk_event *press)
{
    const picking_state *picking = user;
    const thing *it = world_find(picking->world, press->hit.id);
    if (press->button != APP_LEFT || panel_owns(press))
        return UPK_GESTURE_NONE;
    return it && !thing_is_unit(it) && !press->modifiers ? UPK_GESTURE_DRAG : UPK_GESTURE_RECT;
}

upk_status picking_create(picking_state *picking, upk_gl_loader loader)
{
    upk_pointer_desc desc = {
        .choose = choose_gesture, .user = picking, .forgive_time = FORGIVE_TIME};
    upk_status status = upk_pointer_create(&desc, &picking->pointer);
    if (!status)
        status = upk_result_create(NULL, &picking->result);
    if (!status)
        status = panel_create(&picking->panel);
    if (!status)
        status = create_grid(picking);
    if (!status)
        status = create_masks(picking, picking->renderer->atlas);
    return status ? status : create_picker(picking, loader);
}

void picking_destroy(picking_state *picking)
{
    glDeleteProgram(picking->program);
    upk_gl_destroy(picking->gl);
    upk_masks_destroy(picking->masks);
    upk_grid_destroy(picking->grid);
    upk_result_destroy(picking->result);
    panel_destroy(&picking->panel);
    upk_pointer_destroy(picking->pointer);
}

/* A near miss that lands on a house was meant for the unit before it, and a box for the units
 * in it. */
static int units_first(void *user, upk_id id)
{
    const picking_state *picking = user;
    return thing_is_unit(world_find(picking->world, id));
}

static void add_intent(picking_state *picking, upk_query *query)
{
    query->priority = units_first;
    query->user = picking;
    query->top_priority = true;
}

static upk_status pick_at_once(picking_state *picking, pick_method method, const upk_view *view,
                               const upk_query *query)
{
    return method == PICK_TILE ? upk_grid_pick(picking->grid, view, query, picking->result)
                               : test_pixels(picking, view, query);
}

void picking_answer(picking_state *picking, pick_method method, const upk_view *view, double radius)
{
    upk_pointer *pointer = picking->pointer;
    upk_queue *queue = upk_gl_queue(picking->gl);
    while (upk_queue_poll(queue, picking->result) == UPK_OK)
        upk_pointer_answer(pointer, upk_result_ending(picking->result)->ticket, picking->result);

    for (upk_question *question; (question = upk_pointer_next_question(pointer));) {
        if (panel_answer(&picking->panel, pointer, question))
            continue;
        add_intent(picking, &question->query);
        if (question->query.shape == UPK_SHAPE_POINT)
            question->query.radius = radius;
        if (method == PICK_COLOR) {
            upk_pointer_send(pointer, queue);
        } else {
            pick_at_once(picking, method, view, &question->query);
            upk_pointer_answer(pointer, 0, picking->result);
        }
    }
    draw_passes(picking, view);
}

upk_status picking_wait(picking_state *picking, pick_method method, const upk_view *view,
                        upk_query query)
{
    add_intent(picking, &query);
    if (method != PICK_COLOR)
        return pick_at_once(picking, method, view, &query);
    upk_queue *queue = upk_gl_queue(picking->gl);
    upk_status status = upk_queue_request(queue, &query, NULL);
    draw_passes(picking, view);
    if (!status)
        status = upk_queue_wait(queue, picking->result);
    return status ? status : upk_result_ending(picking->result)->cause;
}
