#include "question.h"

#include "model/elements.h"

#include <stdlib.h>
#include <string.h>

static bool set_shape(question *asked, upk_shape shape, failure *why)
{
    if (asked->has_shape)
        return FAIL(why, BAD_CALL, "a query has only one --at, --rect or --lasso");
    asked->has_shape = true;
    asked->query.shape = shape;
    return true;
}

static bool take_corners(upk_query *query, word_list *words, failure *why)
{
    double numbers[4] = {0};
    bool rect = query->shape == UPK_SHAPE_RECT;
    if (!words_numbers(words, rect ? "X0,Y0,X1,Y1" : "X,Y", numbers, rect ? 4 : 2, why))
        return false;
    query->at = (upk_vec2){numbers[0], numbers[1]};
    query->to = (upk_vec2){numbers[2], numbers[3]};
    return true;
}

static bool take_lasso(question *asked, word_list *words, failure *why)
{
    const char *text;
    if (!words_text(words, &text, why))
        return false;
    size_t count = 1;
    for (const char *c = text; *c; c++)
        count += *c == ',';
    if (count / 2 > UPK_MAX_LASSO_POINTS)
        return FAIL(why, BAD_CALL, "--lasso takes at most %d points", UPK_MAX_LASSO_POINTS);

    double *numbers = allocate(count, sizeof *numbers);
    bool read = count >= 6 && count % 2 == 0 && parse_numbers(text, numbers, count);
    asked->query.points = asked->points = allocate(count / 2, sizeof *asked->points);
    asked->query.point_count = count / 2;
    for (size_t i = 0; i < count / 2; i++)
        asked->points[i] = (upk_vec2){numbers[2 * i], numbers[2 * i + 1]};
    free(numbers);
    return read ||
           FAIL(why, BAD_CALL, "--lasso takes X,Y for three or more points, not '%.80s'", text);
}

static bool set_find(upk_query *query, upk_find find, failure *why)
{
    if (query->find)
        return FAIL(why, BAD_CALL, "a query has only one --elements or --snap");
    query->find = find;
    return true;
}

static bool take_elements(upk_query *query, word_list *words, failure *why)
{
    const char *text;
    if (!words_text(words, &text, why))
        return false;
    for (int kind = UPK_FIND_VERTICES; kind <= UPK_FIND_FACES; kind++)
        if (!strcmp(text, element_kind_name((upk_find)kind)))
            return set_find(query, (upk_find)kind, why);
    return FAIL(why, BAD_CALL, "--elements takes vertices, edges or faces, not '%.80s'", text);
}

static uint32_t find_snap_kind(const char *word, size_t length)
{
    for (uint32_t kind = UPK_SNAP_VERTEX; kind <= UPK_SNAP_SURFACE; kind *= 2) {
        const char *name = snap_kind_name((upk_snap_kind)kind);
        if (strlen(name) == length && !strncmp(word, name, length))
            return kind;
    }
    return 0;
}

static bool take_snaps(upk_query *query, word_list *words, failure *why)
{
    const char *text;
    if (!words_text(words, &text, why) || !set_find(query, UPK_FIND_SNAP, why))
        return false;
    for (const char *word = text;; word++) {
        size_t length = strcspn(word, ",");
        uint32_t kind = find_snap_kind(word, length);
        if (!kind)
            return FAIL(why, BAD_CALL,
                        "--snap takes one or more of vertex, midpoint, edge, centre and surface, "
                        "between commas, not '%.80s'",
                        text);
        query->snaps |= kind;
        word += length;
        if (!*word)
            return true;
    }
}

static bool take_crease(upk_query *query, word_list *words, failure *why)
{
    if (!words_numbers(words, "DEGREES", &query->crease, 1, why))
        return false;
    if (!(query->crease >= 0 && query->crease <= 180))
        return FAIL(why, BAD_CALL, "--crease takes from 0 to 180 degrees");
    query->crease = fmax(query->crease, 1e-9); /* to the library, 0 means the default */
    return true;
}

bool question_take(question *asked, word_list *words, failure *why)
{
    upk_query *query = &asked->query;
    if (words_take(words, "--at"))
        return set_shape(asked, UPK_SHAPE_POINT, why) && take_corners(query, words, why);
    if (words_take(words, "--rect"))
        return set_shape(asked, UPK_SHAPE_RECT, why) && take_corners(query, words, why);
    if (words_take(words, "--lasso"))
        return set_shape(asked, UPK_SHAPE_LASSO, why) && take_lasso(asked, words, why);
    if (words_take(words, "--radius")) {
        asked->has_radius = true;
        return words_numbers(words, "R", &query->radius, 1, why) &&
               (query->radius >= 0 || FAIL(why, BAD_CALL, "--radius cannot be negative"));
    }
    if (words_take(words, "--elements"))
        return take_elements(query, words, why);
    if (words_take(words, "--snap"))
        return take_snaps(query, words, why);
    if (words_take(words, "--crease"))
        return take_crease(query, words, why);
    if (words_take_flag(words, "--all")) {
        query->through = true;
        return true;
    }
    return FAIL(why, BAD_CALL, "unknown option '%.80s'; see underpick --help", *words->next);
}

bool question_check(const question *asked, failure *why)
{
    return !asked->has_radius || asked->query.shape == UPK_SHAPE_POINT ||
           FAIL(why, BAD_CALL, "--radius goes only with --at");
}

upk_query question_query(const question *asked, const question *command_line)
{
    const upk_query *shared = &command_line->query;
    upk_query query = asked->query;
    query.through |= shared->through;
    if (!query.find) {
        query.find = shared->find;
        query.snaps = shared->snaps;
    }
    if (query.crease == 0)
        query.crease = shared->crease;
    if (query.shape != UPK_SHAPE_POINT)
        return query;
    if (!asked->has_radius)
        query.radius = shared->radius;
    if (query.find && query.find != UPK_FIND_SNAP && query.radius > 0)
        query.shape = UPK_SHAPE_BRUSH;
    else if (query.find || !query.through)
        query.max_hits = 1;
    return query;
}

bool question_parse(question *asked, char *line, failure *why)
{
    static const char spaces[] = " \t\r\n\v\f";
    line[strcspn(line, "#")] = '\0';
    char **list = NULL, *rest;
    size_t count = 0;
    for (char *word = strtok_r(line, spaces, &rest); word; word = strtok_r(NULL, spaces, &rest)) {
        list = grow(list, count, sizeof *list);
        list[count++] = word;
    }
    if (!count)
        return true;

    bool read = true;
    for (word_list words = {list, list + count}; read && words.next < words.end;)
        read = question_take(asked, &words, why);
    free(list);
    return read && question_check(asked, why) &&
           (asked->has_shape || FAIL(why, BAD_CALL, "a query needs --at, --rect or --lasso"));
}

void question_clear(question *asked)
{
    free(asked->points);
    *asked = (question){0};
}
