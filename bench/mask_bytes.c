/* The masks of a real game's sprites, against their pixels; and the time to test one pixel. */
#include "bench/bench.h"

#include <glob.h>
#include <math.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WIDELANDS "/usr/share/games/widelands/data/"

enum {
    NAME_SIZE = 64,
    PATH_SIZE = 512,
    MOST_SHEETS = 8192
};

/* A picture that holds the frames of an animation in a grid. */
typedef struct sheet {
    char path[PATH_SIZE];
    int frames, columns, rows;
} sheet;

typedef struct library {
    sheet sheets[MOST_SHEETS];
    size_t sheet_count;
    upk_masks *masks;
    double pixel_count;
} library;

/* The files of workers, soldiers, buildings and trees that match, up to five folders down. */
static glob_t find_files(const char *name)
{
    static const char *const folders[] = {"tribes/workers", "tribes/buildings",
                                          "tribes/immovables/trees", "world/immovables/trees"};
    glob_t found = {0};
    for (int i = 0; i < 4 * 5; i++) {
        char pattern[PATH_SIZE];
        snprintf(pattern, sizeof pattern, WIDELANDS "%s%.*s/%s", folders[i / 5], 2 + 2 * (i % 5),
                 "/*/*/*/*/*", name);
        glob(pattern, i ? GLOB_APPEND : 0, NULL, &found);
    }
    require(found.gl_pathc, "the package widelands-data is not installed");
    return found;
}

static int number_field(const char *table, const char *key)
{
    const char *field = strstr(table, key);
    return field ? (int)strtol(field + strlen(key), NULL, 10) : 0;
}

/* Leaves `text` alone if there is no such field. */
static void text_field(const char *table, const char *key, char text[NAME_SIZE])
{
    const char *field = strstr(table, key);
    if (field)
        sscanf(field + strlen(key), " \"%63[^\"]", text);
}

/* `table` is the text of a Lua table whose key is `name`. */
static void note_sheets(library *all, const char *script, char name[NAME_SIZE], const char *table)
{
    static const char *const directions[] = {"", "_e", "_ne", "_nw", "_se", "_sw", "_w"};
    char folder[NAME_SIZE] = "";
    text_field(table, "basename =", name);
    text_field(table, "directory = dirname ..", folder);
    bool directional = strstr(table, "directional = true");
    for (int i = directional; i < (directional ? 7 : 1); i++) {
        require(all->sheet_count < MOST_SHEETS, "there are too many sprite sheets");
        sheet *it = &all->sheets[all->sheet_count++];
        *it = (sheet){"", number_field(table, "frames ="), number_field(table, "columns ="),
                      number_field(table, "rows =")};
        snprintf(it->path, sizeof it->path, "%.*s/%s%s%s%s_1.png",
                 (int)(strrchr(script, '/') - script), script, folder, *folder ? "/" : "", name,
                 directions[i]);
    }
}

/* The scripts are plain enough to need no Lua: a table is `name = {`, a field a line, and `}`. */
static void read_script(library *all, const char *path)
{
    static struct {
        char name[NAME_SIZE], text[4096];
    } tables[16];
    size_t depth = 0;
    FILE *file = fopen(path, "r");
    require(file, path);
    for (char line[1024]; fgets(line, sizeof line, file);) {
        const char *field = line + strspn(line, " \t");
        char *text = tables[depth].text;
        if (*field == '-')
            continue;
        if (strchr(field, '{') && !strchr(field, '}')) {
            require(++depth < sizeof tables / sizeof *tables, path);
            /* Of `a = { b = {`, the inner table is the one with fields. */
            const char *key =
                strchr(field, '{') == strrchr(field, '{') ? field : strchr(field, '{') + 1;
            sscanf(key, " %63[A-Za-z0-9_]", tables[depth].name);
            *tables[depth].text = 0;
        } else if (depth && strchr(field, '}') && !strchr(field, '{')) {
            if (number_field(text, "columns ="))
                note_sheets(all, path, tables[depth].name, text);
            depth--;
        } else {
            strncat(text, field, sizeof tables->text - strlen(text) - 1);
        }
    }
    fclose(file);
}

static void add_frame(library *all, const upk_mask_desc *desc)
{
    upk_mask mask;
    upk_irect frame = desc->frame;
    require_ok(upk_masks_add(all->masks, desc, &mask));
    all->pixel_count += (double)frame.width * frame.height;
    for (int y = 0; y < frame.height; y++) {
        const uint8_t *pixel = desc->pixels;
        pixel += 4 * ((ptrdiff_t)(frame.y + y) * desc->width + frame.x);
        for (int x = 0; x < frame.width; x++, pixel += 4)
            require(upk_masks_test(all->masks, mask, x, y) == (pixel[3] > 0.9 * 255),
                    "a mask differs from its pixels");
    }
}

/* A picture that no script calls a sheet is one frame. */
static void add_picture(library *all, const char *path)
{
    sheet grid = {"", 1, 1, 1};
    for (size_t i = 0; i < all->sheet_count; i++)
        if (!strcmp(all->sheets[i].path, path))
            grid = all->sheets[i];
    upk_mask_desc desc = {.cutoff = 0.9F};
    uint8_t *pixels = stbi_load(path, &desc.width, &desc.height, NULL, 4);
    require(pixels && grid.rows, path);
    desc.pixels = pixels;
    int width = desc.width / grid.columns, height = desc.height / grid.rows;
    for (int i = 0; pixels && i < grid.frames; i++) {
        desc.frame =
            (upk_irect){i % grid.columns * width, i / grid.columns * height, width, height};
        add_frame(all, &desc);
    }
    stbi_image_free(pixels);
}

static void for_each_file(library *all, const char *name, void (*take)(library *, const char *))
{
    glob_t files = find_files(name);
    for (size_t i = 0; i < files.gl_pathc; i++)
        take(all, files.gl_pathv[i]);
    globfree(&files);
}

static figures compare_mask_bytes(double bits_a_pixel)
{
    static library all;
    meter counts = {0};
    upk_allocator allocator = meter_allocator(&counts);
    require_ok(upk_masks_create(&allocator, &all.masks));
    for_each_file(&all, "init.lua", read_script);
    for_each_file(&all, "*_1.png", add_picture);
    for_each_file(&all, "*_[0-9][0-9].png", add_picture);
    require(upk_masks_count(all.masks) > 20000, "most sprite sheets were not understood");
    return (figures){(double)counts.bytes / 1e6, all.pixel_count * bits_a_pixel / 8e6, "MB"};
}

figures bench_mask_bytes(void)
{
    return compare_mask_bytes(32);
}

figures bench_mask_bits(void)
{
    return compare_mask_bytes(1);
}

/* As a ray caster samples the leaves of a cut-out texture, against reading its RGBA. */
figures bench_mask_test_4k(void)
{
    enum {
        SIZE = 4096,
        SAMPLES = 1 << 22
    };
    uint8_t(*pixels)[SIZE][4] = must_allocate(SIZE, sizeof *pixels);
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            pixels[y][x][3] = sin(x / 9.0 + y / 31.0) + sin(y / 13.0) > 0 ? 255 : 0;
    upk_masks *masks;
    upk_mask mask;
    require_ok(upk_masks_create(NULL, &masks));
    require_ok(upk_masks_add(masks, &(upk_mask_desc){pixels, SIZE, SIZE}, &mask));

    /* Each place depends on the answer before, as a ray's next step does. */
    uint64_t seeds[2] = {1, 1};
    double seconds[2];
    for (int peer = 0; peer < 2; peer++) {
        double start = clock_seconds();
        for (int i = 0; i < SAMPLES; i++) {
            uint64_t bits = random_bits(&seeds[peer]);
            int x = (int)(bits % SIZE), y = (int)(bits / SIZE % SIZE);
            seeds[peer] += peer ? pixels[y][x][3] > 0 : upk_masks_test(masks, mask, x, y);
        }
        seconds[peer] = clock_seconds() - start;
    }
    require(seeds[0] == seeds[1], "a mask differs from its pixels");
    free(pixels);
    return (figures){1e9 * seconds[0] / SAMPLES, 1e9 * seconds[1] / SAMPLES, "ns"};
}
