/* Small maps, picked at every pixel with every method. */
#include "map/window.h"
#include "save.h"

#include <setjmp.h>
#include <stb_image_write.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static char folder[] = "/tmp/underpick-test-XXXXXX";

/* # is opaque, + has an alpha of 230, - of 229, and k is opaque magenta. */
static const struct {
    const char *name, *rows;
} images[] = {
    {"block.png", "####|####|####|####|"},
    {"hook.png", "###|#..|"},
    {"sheet.png", "#######|##k#k##|#kk#k##|#######|"},
    {"fade.png", "#+-.|"},
};

/* In every map, tile 1 is the block, 2 the hook, 3 the fade, and 4 the block animated as the hook.
 */
static const struct {
    const char *name, *text;
} files[] = {
    {"tiles.tsx", "<tileset tilewidth='4' tileheight='4'>"
                  "<tile id='0'><image source='block.png'/></tile>"
                  "<tile id='1'><image source='hook.png'/></tile>"
                  "<tile id='2'><image source='fade.png'/></tile>"
                  "<tile id='3'><image source='block.png'/>"
                  "<animation><frame tileid='1' duration='9'/></animation></tile></tileset>"},
    {"hook.tx", "<template><tileset firstgid='7' source='tiles.tsx'/>"
                "<object gid='8' width='6' height='2' rotation='180'/></template>"},
    {"faint.tx", "<template><tileset firstgid='1' source='tiles.tsx'/>"
                 "<object gid='3' opacity='0.5'/></template>"},
};

static void write_image(const char *name, const char *rows)
{
    uint8_t pixels[32][4];
    int width = (int)strcspn(rows, "|"), count = 0;
    for (; *rows; rows++) {
        static const uint8_t alphas[128] = {['#'] = 255, ['k'] = 255, ['+'] = 230, ['-'] = 229};
        uint8_t alpha = alphas[(unsigned char)*rows];
        if (*rows != '|')
            memcpy(pixels[count++], (uint8_t[]){255, *rows == 'k' ? 0 : 255, 255, alpha}, 4);
    }
    stbi_write_png(name, width, count / width, 4, pixels, 0);
}

static int set_up(void **state)
{
    (void)state;
    failure why;
    if (!mkdtemp(folder) || chdir(folder))
        return 1;
    for (size_t i = 0; i < sizeof images / sizeof *images; i++)
        write_image(images[i].name, images[i].rows);
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        if (!save_file(files[i].name, files[i].text, strlen(files[i].text), &why))
            return 1;
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof images / sizeof *images; i++)
        unlink(images[i].name);
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        unlink(files[i].name);
    return rmdir(folder);
}

/* An object's id, an image layer's name, or a letter for a cell: "abcd" in row 0, "efgh" in row 1,
 * and capitals where the layer has a name. */
static char sign_of(const tool_map *map, const upk_hit *hit)
{
    if (!hit)
        return '.';
    const map_draw *draw = map_draw_of(map, hit->id);
    const map_layer *layer = &map->layers[draw->layer];
    if (layer->kind == MAP_IMAGE)
        return layer->name[0];
    if (layer->kind == MAP_OBJECTS)
        return (char)('0' + draw->object);
    return (char)((*layer->name ? 'A' : 'a') + (draw->cell.x & 3) + 4 * (draw->cell.y & 3));
}

static void expect_by(const tool_method *method, const char *text, const char *rows)
{
    tool_document document = {DOCUMENT_MAP};
    const tool_map *map = &document.map;
    failure why;
    void *picker = NULL;
    if (!map_parse(&document.map, "map.tmx", (bytes){(uint8_t *)text, strlen(text)}, &why) ||
        !(picker = method->open(&(method_desc){&document}, &why)))
        fail_msg("%s", why.text);
    upk_result *result;
    assert_int_equal(upk_result_create(NULL, &result), UPK_OK);

    char seen[1024] = "", *end = seen;
    assert_in_range((map->width + 1) * map->height, 1, sizeof seen - 1);
    for (int y = 0; y < map->height; y++, *end++ = '|') {
        for (int x = 0; x < map->width; x++) {
            upk_query query = {.at = {x + 0.5, y + 0.5}};
            assert_true(map_window_answer(map, method, picker, query, result, &why));
            *end++ = sign_of(map, upk_result_hit(result, 0));
        }
    }
    upk_result_destroy(result);
    method->close(picker);
    document_close(&document);
    if (strcmp(seen, rows) != 0)
        fail_msg("%s sees %s", method->name, seen);
}

/* Each row ends with a bar. */
static void expect(const char *text, const char *rows)
{
    expect_by(&map_pixel_method, text, rows);
    expect_by(&map_ids_method, text, rows);
    expect_by(&map_color_method, text, rows);
}

/* The text lasts until the next call. */
__attribute__((format(printf, 2, 3))) static const char *map_of(const char *attributes,
                                                                const char *format, ...)
{
    static char text[2048];
    char body[1024];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): lost track of after the first file
    vsnprintf(body, sizeof body, format, arguments);
    va_end(arguments);
    snprintf(text, sizeof text, "<map %s><tileset firstgid='1' source='tiles.tsx'/>%s</map>",
             attributes, body);
    return text;
}

static void a_tile_stands_on_the_bottom_left_of_its_cell_however_it_is_flipped(void **state)
{
    (void)state;
    const char *map = map_of("width='4' height='2' tilewidth='4' tileheight='4'",
                             "<layer width='4' height='2'>"
                             "<data "
                             "encoding='csv'>2,2147483650,1073741826,3221225474,536870914,"
                             "2684354562,1610612738,3758096386"
                             "</data></layer>");
    expect(map, "................|"
                "................|"
                "aaa.bbb.c.....d.|"
                "a.....b.ccc.ddd.|"
                "................|"
                "ee..ff..g....h..|"
                "e....f..g....h..|"
                "e....f..gg..hh..|");
}

static void the_render_order_says_which_oversized_tile_is_in_front(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"right-down", "ef|ef|"},
                                           {"left-down", "ee|ee|"},
                                           {"right-up", "ab|ef|"},
                                           {"left-up", "aa|ee|"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char head[128];
        snprintf(head, sizeof head,
                 "renderorder='%s' width='2' height='2' tilewidth='1' tileheight='1'", cases[i][0]);
        expect(
            map_of(head, "<layer width='2' height='2'><data encoding='csv'>1,1,1,1</data></layer>"),
            cases[i][1]);
    }
}

static void a_sheet_is_cut_by_its_margin_and_spacing_and_keyed_and_offset(void **state)
{
    (void)state;
    const char *map =
        map_of("width='2' height='1' tilewidth='4' tileheight='4'",
               "<tileset firstgid='5' tilewidth='2' tileheight='2' margin='1' spacing='1'>"
               "<tileoffset x='1' y='-2'/><image source='sheet.png' trans='ff00ff'/>"
               "</tileset><layer width='2' height='1'><data encoding='csv'>5,6</data>"
               "</layer>");
    expect(map, ".a....b.|"
                "......b.|"
                "........|"
                "........|");
}

static void alpha_counts_through_the_opacity_and_tint_of_groups(void **state)
{
    (void)state;
    static const char size[] = "width='1' height='1' tilewidth='4' tileheight='1'";
    static const char body[] =
        "<group %s><layer %s width='1' height='1'><data encoding='csv'>3</data>"
        "</layer></group>";
    expect(map_of(size, body, "", ""), "aa..|");
    expect(map_of(size, body, "opacity='0.95'", "tintcolor='#000000'"), "a...|");
    expect(map_of(size, body, "opacity='0.9'", ""), "....|");
    expect(map_of(size, body, "tintcolor='#f0ffffff'", "opacity='0.95'"), "....|");
    expect(map_of(size, body, "visible='0'", ""), "....|");
}

static void offsets_of_tile_layers_add_up_and_widen_the_image_even_when_hidden(void **state)
{
    (void)state;
    const char *map = map_of("width='1' height='1' tilewidth='4' tileheight='4'",
                             "<layer width='1' height='1'><data encoding='csv'>1</data></layer>"
                             "<group offsetx='-1' offsety='1'>"
                             "<layer name='top' offsetx='-0.6' parallaxx='2' width='1' height='1'>"
                             "<data encoding='csv'>2</data></layer></group>"
                             "<layer visible='0' offsetx='1'/><objectgroup offsetx='-9'/>");
    expect(map, "..aaaa.|"
                "..aaaa.|"
                "..aaaa.|"
                "AAAaaa.|"
                "A......|");
}

static void an_infinite_map_shows_the_chunks_that_have_tiles(void **state)
{
    (void)state;
    const char *map = map_of("infinite='1' width='9' height='9' tilewidth='1' tileheight='1'",
                             "<layer><data encoding='csv'/></layer><layer><data encoding='csv'>"
                             "<chunk x='-11' y='-13' width='2' height='1'>0,2</chunk>"
                             "<chunk x='64' y='64' width='1' height='1'>0</chunk></data></layer>");
    expect(map, "................|"
                "................|"
                "......ooo.......|"
                "......o.........|"
                "................|"
                "................|"
                "................|"
                "................|"
                "................|"
                "................|"
                "................|"
                "................|"
                "................|"
                "................|"
                "................|"
                "................|");
}

static void an_animated_tile_shows_its_first_frame_at_its_own_size(void **state)
{
    (void)state;
    const char *map = map_of("width='1' height='1' tilewidth='4' tileheight='4'",
                             "<layer width='1' height='1'><data encoding='csv'>4</data></layer>");
    expect(map, "aaaa|aaaa|a...|a...|");
}

static void an_image_layer_repeats_both_ways_from_its_offset(void **state)
{
    (void)state;
    const char *map =
        map_of("width='2' height='1' tilewidth='4' tileheight='4'",
               "<imagelayer name='x' offsetx='1' repeatx='1'><image source='hook.png'/>"
               "</imagelayer><imagelayer name='y' repeaty='1' offsetx='0' offsety='-1'>"
               "<image source='fade.png'/></imagelayer><imagelayer name='empty'/>");
    expect(map, "yyxxxxxx|"
                "yy..x..x|"
                "yy......|"
                "yy......|");
}

static void an_image_layer_widens_the_image_to_hold_it_at_the_nearest_whole_pixel(void **state)
{
    (void)state;
    static const char size[] = "width='1' height='1' tilewidth='2' tileheight='2'";
    static const char body[] = "<imagelayer name='x' %s><image source='hook.png'/></imagelayer>";
    expect(map_of(size, body, "offsetx='1.499'"), ".xxx.|.x...|");
    expect(map_of(size, body, "offsetx='1.5'"), "..xxx|..x..|");
    expect(map_of(size, body, "offsetx='-1.501'"), "xxx.|x...|");
    expect(map_of(size, body, "offsetx='1' offsety='1' visible='0'"), "....|....|....|");
}

static void an_object_has_an_opacity_of_its_own_or_its_templates(void **state)
{
    (void)state;
    const char *map = map_of("width='4' height='1' tilewidth='4' tileheight='1'",
                             "<objectgroup><object id='1' gid='3' x='0' y='1' opacity='0.95'/>"
                             "<object id='2' gid='3' x='2' y='1'/>"
                             "<object id='3' template='faint.tx' x='5' y='1'/>"
                             "<object id='4' template='faint.tx' x='8' y='1' opacity='1'/>"
                             "</objectgroup><objectgroup opacity='0.94'>"
                             "<object id='5' gid='3' x='12' y='1' opacity='0.95'/></objectgroup>");
    expect(map, "1.22....44......|");
}

static void an_oblique_map_moves_each_row_and_column_and_shears_only_the_outlines(void **state)
{
    (void)state;
    static const char layer[] =
        "<layer width='2' height='2'><data encoding='csv'>2,2,2,2</data></layer>";
    const char *map =
        map_of("orientation='oblique' skewx='-2' width='2' height='2' tilewidth='4' tileheight='2'",
               layer);
    expect(map, "..aaa.bbb...|"
                "..a...b.....|"
                "eee.fff.....|"
                "e...f.......|");
    map = map_of(
        "orientation='oblique' skewy='1' width='2' height='2' tilewidth='2' tileheight='2'", layer);
    expect_by(&map_tile_method, map,
              "a...|"
              "aab.|"
              "eabb|"
              "eefb|"
              ".eff|"
              "...f|");
}

static void objects_are_scaled_turned_flipped_and_filled_in_from_templates(void **state)
{
    (void)state;
    const char *map =
        map_of("width='4' height='2' tilewidth='4' tileheight='4'",
               "<objectgroup>"
               "<object id='1' gid='2147483650' x='0' y='4' width='6' height='4'/>"
               "<object id='2' gid='2' x='7' y='0' rotation='90'/>"
               "<object id='3' template='hook.tx' x='16' y='0'/>"
               "<object id='4' template='hook.tx' y='8' rotation='0' width='3' height='2'/>"
               "<object id='5' template='hook.tx' x='16' y='6' gid='1'/>"
               "<object id='6' gid='1' x='5' y='8' visible='0'/>"
               "<object id='7' x='0' y='0' width='16' height='8'/></objectgroup>");
    expect(map, "111111.22.....33|"
                "111111..2.333333|"
                "....11..2.......|"
                "....11..........|"
                "................|"
                "................|"
                "444.......555555|"
                "4.........555555|");
}

static void an_object_hangs_from_the_point_that_its_tileset_names(void **state)
{
    (void)state;
    static const char size[] = "width='1' height='1' tilewidth='4' tileheight='4'";
    static const char body[] = "<tileset firstgid='5' objectalignment='%s'><tile id='0'>"
                               "<image source='block.png'/></tile></tileset><objectgroup>"
                               "<object gid='5' x='2' y='2' width='2' height='2'/></objectgroup>";
    expect(map_of(size, body, "topleft"), "....|....|..11|..11|");
    expect(map_of(size, body, "center"), "....|.11.|.11.|....|");
    expect(map_of(size, body, "right"), "....|11..|11..|....|");
    expect(map_of(size, body, "bottom"), ".11.|.11.|....|....|");
}

static void objects_are_drawn_from_the_top_down_unless_by_index(void **state)
{
    (void)state;
    static const char size[] = "width='1' height='1' tilewidth='4' tileheight='4'";
    static const char body[] = "<objectgroup %s><object id='1' gid='1' x='0' y='5'/>"
                               "<object id='2' gid='1' x='2' y='3'/></objectgroup>";
    expect(map_of(size, body, ""), "..22|1111|1111|1111|");
    expect(map_of(size, body, "draworder='index'"), "..22|1122|1122|1111|");
}

static void isometric_tiles_go_by_diagonals_and_objects_along_the_axes(void **state)
{
    (void)state;
    const char *map =
        map_of("orientation='isometric' width='2' height='2' tilewidth='4' tileheight='2'",
               "<layer width='2' height='2'><data encoding='csv'>1,2,2,2</data></layer>"
               "<objectgroup><object id='1' gid='1' x='4' y='1' width='2' height='1'/>"
               "</objectgroup>");
    expect(map, "..aaaa..|"
                "eeeabbb.|"
                "e.fff.11|"
                "..f.....|");
}

static void shifted_columns_are_drawn_after_their_neighbours(void **state)
{
    (void)state;
    const char *map =
        map_of("orientation='staggered' staggeraxis='x' staggerindex='even' "
               "width='3' height='1' tilewidth='5' tileheight='5'",
               "<layer width='3' height='1'><data encoding='csv'>1,1,2</data></layer>");
    expect(map, "..bbbb..|"
                "..bbbb..|"
                "aaaabb..|"
                "aaaabb..|"
                "aaaaccc.|"
                "aaaac...|");
}

static void hexagonal_flags_turn_a_tile_by_sixths(void **state)
{
    (void)state;
    const char *map =
        map_of("orientation='hexagonal' hexsidelength='2' "
               "width='2' height='2' tilewidth='4' tileheight='4'",
               "<layer width='2' height='2'><data encoding='csv'>2,805306370,0,536870915"
               "</data></layer>");
    expect(map, "..........|"
                "..........|"
                "aaa...b...|"
                "a...bbb...|"
                "..........|"
                ".......f..|"
                ".......f..|");
}

static void tile_goes_by_outlines_on_the_top_layer_that_fills_them_and_needs_no_art(void **state)
{
    (void)state;
    const char *map =
        map_of("orientation='isometric' width='2' height='1' tilewidth='8' tileheight='4'",
               "<tileset firstgid='5' tilewidth='8' tileheight='4'>"
               "<image source='lost.png'/></tileset><layer width='2' height='1'>"
               "<data encoding='csv'>5,5</data></layer>"
               "<layer name='top' offsetx='-2' opacity='0' width='2' height='1'>"
               "<data encoding='csv'>0,5</data></layer>"
               "<layer name='hidden' visible='0' width='2' height='1'>"
               "<data encoding='csv'>5,5</data></layer>");
    expect_by(&map_tile_method, map,
              ".....aa.......|"
              "...aaaaaa.....|"
              "...aaaaBBbb...|"
              ".....BBBBBBbb.|"
              ".....BBBBBBbb.|"
              ".......BBbb...|");
}

static void odd_sizes_are_rounded_as_tiled_rounds_them(void **state)
{
    (void)state;
    static const char row[] =
        "<layer width='5' height='1'><data encoding='csv'>2,2,2,2,2</data></layer>";
    expect(map_of("orientation='isometric' width='5' height='1' tilewidth='5' tileheight='3'", row),
           "...............|"
           "...............|"
           "aaa............|"
           "a.bbb..........|"
           "..b............|"
           ".....ccc.......|"
           ".....c.ddd.....|"
           ".......d.......|"
           "..........aaa..|");
    const char *map = map_of("orientation='hexagonal' staggeraxis='x' hexsidelength='3' "
                             "width='5' height='1' tilewidth='4' tileheight='2'",
                             row);
    expect(map, "aaa...ccc...aaa|"
                "a..bbbc..ddda..|"
                "...b.....d.....|");
}

static void a_tile_may_be_part_of_an_image_and_fitted_to_its_cell(void **state)
{
    (void)state;
    static const char size[] = "width='1' height='1' tilewidth='4' tileheight='4'";
    static const char body[] =
        "<tileset firstgid='5' tilerendersize='grid' fillmode='%s'>"
        "<tile id='0' x='1' y='0' width='2' height='1'><image source='fade.png'/>"
        "</tile></tileset><layer width='1' height='1'><data encoding='csv'>5</data>"
        "</layer>";
    expect(map_of(size, body, "stretch"), "aa..|aa..|aa..|aa..|");
    expect(map_of(size, body, "preserve-aspect-fit"), "....|aa..|aa..|....|");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_stands_on_the_bottom_left_of_its_cell_however_it_is_flipped),
        cmocka_unit_test(the_render_order_says_which_oversized_tile_is_in_front),
        cmocka_unit_test(a_sheet_is_cut_by_its_margin_and_spacing_and_keyed_and_offset),
        cmocka_unit_test(alpha_counts_through_the_opacity_and_tint_of_groups),
        cmocka_unit_test(offsets_of_tile_layers_add_up_and_widen_the_image_even_when_hidden),
        cmocka_unit_test(an_infinite_map_shows_the_chunks_that_have_tiles),
        cmocka_unit_test(an_animated_tile_shows_its_first_frame_at_its_own_size),
        cmocka_unit_test(an_image_layer_repeats_both_ways_from_its_offset),
        cmocka_unit_test(an_image_layer_widens_the_image_to_hold_it_at_the_nearest_whole_pixel),
        cmocka_unit_test(an_object_has_an_opacity_of_its_own_or_its_templates),
        cmocka_unit_test(an_oblique_map_moves_each_row_and_column_and_shears_only_the_outlines),
        cmocka_unit_test(objects_are_scaled_turned_flipped_and_filled_in_from_templates),
        cmocka_unit_test(an_object_hangs_from_the_point_that_its_tileset_names),
        cmocka_unit_test(objects_are_drawn_from_the_top_down_unless_by_index),
        cmocka_unit_test(isometric_tiles_go_by_diagonals_and_objects_along_the_axes),
        cmocka_unit_test(shifted_columns_are_drawn_after_their_neighbours),
        cmocka_unit_test(hexagonal_flags_turn_a_tile_by_sixths),
        cmocka_unit_test(tile_goes_by_outlines_on_the_top_layer_that_fills_them_and_needs_no_art),
        cmocka_unit_test(odd_sizes_are_rounded_as_tiled_rounds_them),
        cmocka_unit_test(a_tile_may_be_part_of_an_image_and_fitted_to_its_cell),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
