#include "options.h"

#include "document.h"

#include <stdlib.h>
#include <string.h>

const char options_help[] =
    "usage: underpick query FILE QUERY [OPTION...]             what is at a place in the image\n"
    "       underpick ids FILE -o OUT.png [QUERY] [OPTION...]  a picture of the id buffer\n"
    "       underpick view FILE [OPTION...]                    a window in which to pick\n"
    "       underpick doctor [--json]                          what works on this driver\n"
    "       underpick --help | --version\n"
    "\n"
    "FILE is a model: glTF, OBJ, 3MF, STL, PLY, FBX, COLLADA, or whatever else Assimp reads;\n"
    "or a Tiled map (XML or JSON), in pixels of the image that Tiled exports.\n"
    "\n"
    "Queries, in pixels from the top left:\n"
    "  --at X,Y [--radius R]   the one best hit\n"
    "  --rect X0,Y0,X1,Y1      each object in the box\n"
    "  --lasso X,Y,X,Y,...     each object in the polygon\n"
    "  --all                   hidden objects too; at a point, front to back\n"
    "  --elements KIND         models: each of the vertices, edges or faces in the box, the\n"
    "                          lasso or the radius; with no radius, the one at the point\n"
    "  --snap KIND,...         models, with --at and --radius: the place to snap to, of the\n"
    "                          kinds vertex, midpoint, edge, centre and surface\n"
    "  --crease DEGREES        an edge is snapped to if faces bend there by more; default 1\n"
    "  --batch FILE            one query a line; - is standard input\n"
    "\n"
    "Options:\n"
    "  --method M              models: ray (the default), ids, color or vulkan\n"
    "                          maps: pixel (the default), ids, color or tile (cell outlines)\n"
    "  --json                  one line a query: {\"hits\": [...]}\n"
    "  --alpha A               maps: a pixel counts above this alpha; default 0.9\n"
    "\n"
    "For models:\n"
    "  --size WxH              the image; default 1280x720\n"
    "  --eye X,Y,Z  --target X,Y,Z  --up X,Y,Z\n"
    "                          the camera; by default it frames the whole model, with +Y up\n"
    "  --fov DEGREES           the vertical field of view; default 45\n"
    "  --ortho HEIGHT          instead, an orthographic camera that sees this height\n"
    "  --near N  --far F       the clip distances; by default they hold the whole model\n"
    "\n"
    "Exit status: 0 for an answer or a miss, 1 for a bad file, 2 for a bad call.\n"
    "Example: underpick query town.glb --at 640,360 --json\n";

static bool take_size(camera_options *camera, word_list *words, failure *why)
{
    const char *text;
    if (!words_text(words, &text, why))
        return false;
    char *end;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > MAX_IMAGE_SIZE || height > MAX_IMAGE_SIZE)
        return FAIL(why, BAD_CALL, "--size takes WxH, each from 1 to %d, not '%.80s'",
                    MAX_IMAGE_SIZE, text);
    camera->width = (int)width;
    camera->height = (int)height;
    return true;
}

static bool take_vector(optional_vector *vector, word_list *words, failure *why)
{
    double numbers[3];
    if (!words_numbers(words, "X,Y,Z", numbers, 3, why))
        return false;
    *vector = (optional_vector){true, {numbers[0], numbers[1], numbers[2]}};
    return true;
}

static bool take_number(optional_number *number, word_list *words, failure *why)
{
    number->given = true;
    return words_numbers(words, "a number", &number->value, 1, why);
}

static bool take_file(tool_options *options, word_list *words, failure *why)
{
    if (options->file)
        return FAIL(why, BAD_CALL, "one file at a time, but '%s' follows '%s'", *words->next,
                    options->file);
    options->file = *words->next++;
    return true;
}

static bool take_option(tool_options *options, word_list *words, failure *why)
{
    camera_options *camera = &options->camera;
    if (words_take_flag(words, "--json")) {
        options->json = true;
        return true;
    }
    if (options->command == COMMAND_DOCTOR)
        return FAIL(why, BAD_CALL, "doctor takes only --json, not '%.80s'", *words->next);
    if (**words->next != '-')
        return take_file(options, words, why);
    if (words_take(words, "--method"))
        return words_text(words, &options->method, why);
    if (words_take(words, "--batch"))
        return words_text(words, &options->batch, why);
    if (words_take(words, "-o") || words_take(words, "--output"))
        return words_text(words, &options->output, why);
    if (words_take(words, "--alpha"))
        return take_number(&options->alpha, words, why);
    if (words_take(words, "--size"))
        return take_size(camera, words, why);
    if (words_take(words, "--eye"))
        return take_vector(&camera->eye, words, why);
    if (words_take(words, "--target"))
        return take_vector(&camera->target, words, why);
    if (words_take(words, "--up"))
        return take_vector(&camera->up, words, why);
    if (words_take(words, "--fov"))
        return take_number(&camera->fov, words, why);
    if (words_take(words, "--ortho"))
        return take_number(&camera->ortho, words, why);
    if (words_take(words, "--near"))
        return take_number(&camera->near, words, why);
    if (words_take(words, "--far"))
        return take_number(&camera->far, words, why);
    return question_take(&options->question, words, why);
}

static bool suits_file(const tool_options *options, failure *why)
{
    const camera_options *camera = &options->camera;
    optional_number alpha = options->alpha;
    if (!document_check(options->file, why))
        return false;
    if (document_kind_of(options->file) == DOCUMENT_MODEL)
        return !alpha.given || FAIL(why, BAD_CALL, "--alpha goes only with a map");
    bool sized = camera->width && options->command != COMMAND_VIEW;
    if (sized || camera->eye.given || camera->target.given || camera->up.given ||
        camera->fov.given || camera->ortho.given || camera->near.given || camera->far.given)
        return FAIL(why, BAD_CALL, "a map is seen at its own size, with no --size and no camera");
    return (alpha.value >= 0 && alpha.value <= 1) ||
           FAIL(why, BAD_CALL, "--alpha takes a number from 0 to 1");
}

static bool check(const tool_options *options, failure *why)
{
    const question *asked = &options->question;
    bool picture = options->command == COMMAND_IDS;
    bool window = options->command == COMMAND_VIEW;
    bool needs_query = !(picture || window) || asked->has_radius || asked->query.through ||
                       asked->query.find || asked->query.crease != 0;
    if (!options->file)
        return FAIL(why, BAD_CALL, "no file was given; see underpick --help");
    if (window && (needs_query || asked->has_shape || options->batch || options->json))
        return FAIL(why, BAD_CALL, "view takes no query and no --json: pick in the window");
    if (picture && !options->output)
        return FAIL(why, BAD_CALL, "ids needs -o OUT.png");
    if (!picture && options->output)
        return FAIL(why, BAD_CALL, "-o goes only with the ids command");
    if (options->batch && asked->has_shape)
        return FAIL(why, BAD_CALL, "--batch cannot go with --at, --rect or --lasso");
    if (needs_query && !options->batch && !asked->has_shape)
        return FAIL(why, BAD_CALL, "no query was given: add --at, --rect, --lasso or --batch");
    return question_check(asked, why) && suits_file(options, why) &&
           camera_check(&options->camera, why);
}

static bool take_command(tool_options *options, word_list *words, failure *why)
{
    static const char *const names[] = {
        [COMMAND_HELP] = "help", [COMMAND_VERSION] = "--version", [COMMAND_QUERY] = "query",
        [COMMAND_IDS] = "ids",   [COMMAND_VIEW] = "view",         [COMMAND_DOCTOR] = "doctor"};
    if (words->next == words->end)
        return FAIL(why, BAD_CALL, "no command was given; see underpick --help");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        options->command = (command)i;
        if (words_take_flag(words, names[i]))
            return true;
    }
    return FAIL(why, BAD_CALL, "unknown command '%.80s'; see underpick --help", *words->next);
}

bool options_parse(tool_options *options, char *const *arguments, size_t count, failure *why)
{
    *options = (tool_options){.command = COMMAND_HELP};
    for (size_t i = 0; i < count; i++)
        if (!strcmp(arguments[i], "--help") || !strcmp(arguments[i], "-h"))
            return true;

    word_list words = {arguments, arguments + count};
    if (!take_command(options, &words, why))
        return false;
    if (options->command == COMMAND_HELP || options->command == COMMAND_VERSION)
        return true;
    while (words.next < words.end)
        if (!take_option(options, &words, why))
            return false;
    return options->command == COMMAND_DOCTOR || check(options, why);
}

void options_clear(tool_options *options)
{
    question_clear(&options->question);
}
