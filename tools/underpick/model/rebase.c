/* Each format has a walk that hands over its coordinates. It is taken twice: a little way, to
 * choose the origin, and then to the end, to write the copy. */
#include "model/rebase.h"

#include "buffer.h"
#include "model/origin.h"
#include "names.h"

#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n"

typedef struct rebaser {
    const char *start, *end;
    bool writing;
    double samples[3][ORIGIN_SAMPLES], origin[3];
    size_t sampled[3];
    bytes moved;
    const char *copied; /* how far the file has been */
} rebaser;

static double rounding_of(double value)
{
    return fabs(value) < 1e30 ? fabs((float)value - value) : 0;
}

/* This and all that call it are false to end the walk: there are samples enough, or the file cannot
 * be moved. That is so if a part of it that is near the origin would suffer. */
static bool move(rebaser *self, double *value, size_t axis)
{
    if (self->writing) {
        double loss = rounding_of(*value);
        *value -= self->origin[axis];
        return !(rounding_of(*value) > loss + 0.01);
    }
    if (self->sampled[axis] == ORIGIN_SAMPLES)
        return false;
    if (*value != 0)
        self->samples[axis][self->sampled[axis]++] = *value;
    return true;
}

static void replace(rebaser *self, const char *from, const char *to, const void *data, size_t size)
{
    if (!self->writing)
        return;
    buffer_append(&self->moved, self->copied, (size_t)(from - self->copied));
    buffer_append(&self->moved, data, size);
    self->copied = to;
}

/* Steps over a number in text. */
static bool take_number(rebaser *self, const char **at, size_t axis)
{
    const char *from = *at + strspn(*at, SPACE);
    char *to, text[32];
    double value = strtod(from, &to);
    *at = to;
    if (to == from || !strchr(SPACE "<", *to) || !move(self, &value, axis))
        return false;
    if (self->origin[axis] != 0)
        replace(self, from, to, text, (size_t)snprintf(text, sizeof text, "%.9g", value));
    return true;
}

static bool take_point(rebaser *self, const char **at)
{
    return take_number(self, at, 0) && take_number(self, at, 1) && take_number(self, at, 2);
}

static bool take_double(rebaser *self, const char *at, size_t axis, bool big_endian)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < 8; i++)
        bits |= (uint64_t)(uint8_t)at[big_endian ? 7 - i : i] << 8 * i;
    double value;
    memcpy(&value, &bits, sizeof value);
    if (!move(self, &value, axis))
        return false;
    memcpy(&bits, &value, sizeof bits);
    uint8_t stored[8];
    for (size_t i = 0; i < 8; i++)
        stored[big_endian ? 7 - i : i] = (uint8_t)(bits >> 8 * i);
    replace(self, at, at + 8, stored, 8);
    return true;
}

static const char *next_line(const char *at)
{
    at += strcspn(at, "\r\n");
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : at[0] != '\0');
}

/* Steps over the next word, and copies as much of it as fits. */
static const char *next_word(const char **at, char word[32])
{
    *at += strspn(*at, SPACE);
    size_t length = strcspn(*at, SPACE), kept = length < 32 ? length : 31;
    memcpy(word, *at, kept);
    word[kept] = '\0';
    *at += length;
    return word;
}

/* A binary one has zeros in it, and its floats lose nothing. */
static bool walk_stl(rebaser *self)
{
    char word[32];
    const char *at = self->start;
    for (; *at; at = next_line(at))
        if (!strcmp(next_word(&at, word), "vertex") && !take_point(self, &at))
            return false;
    return at == self->end;
}

static const char *skip_comments(const char *at)
{
    while (*(at += strspn(at, SPACE)) == '#')
        at = next_line(at);
    return at;
}

static bool walk_off(rebaser *self)
{
    char word[32];
    const char *at = skip_comments(self->start);
    if (!names_include("OFF COFF NOFF CNOFF STOFF", next_word(&at, word)))
        return false;
    at = skip_comments(at);
    for (long count = strtol(at, NULL, 10); count > 0; count--) {
        at = skip_comments(next_line(at));
        if (!take_point(self, &at))
            return false;
    }
    return true;
}

/* A group code is followed by its value. Codes 10 to 13 are the x of an entity's points, and y and
 * z are 10 and 20 higher. A block that is inserted has coordinates of its own, and heights may be
 * left out, so neither can be moved. */
static bool walk_dxf(rebaser *self)
{
    bool in_entities = false;
    for (const char *at = self->start; *at; at = next_line(at)) {
        char word[32];
        long code = strtol(at, NULL, 10);
        const char *value = at = next_line(at);
        if (code == 0 || code == 2) {
            next_word(&value, word);
            if (in_entities && !code && !strcmp(word, "INSERT"))
                return false;
            in_entities = code ? in_entities || !strcmp(word, "ENTITIES")
                               : in_entities && strcmp(word, "ENDSEC") != 0;
        } else if (in_entities && code >= 10 && code <= 23 && code % 10 <= 3 &&
                   !take_number(self, &at, (size_t)code / 10 - 1)) {
            return false;
        }
    }
    return true;
}

/* The vertices of a PLY, which must be its first element. */
typedef struct ply_layout {
    bool binary, big_endian;
    size_t count, properties, size;
    size_t places[3]; /* of x, y and z: among the properties, or if binary, in bytes */
    int found;
} ply_layout;

static bool add_property(ply_layout *ply, const char *type, const char *name)
{
    size_t size = names_include("double float64", type)                        ? 8
                  : names_include("float float32 int int32 uint uint32", type) ? 4
                  : names_include("short int16 ushort uint16", type)           ? 2
                                                                               : 1;
    if (names_include("x y z", name) && (size == 8 || (!ply->binary && *type == 'f'))) {
        ply->places[*name - 'x'] = ply->binary ? ply->size : ply->properties;
        ply->found |= 1 << (*name - 'x');
    }
    ply->properties++;
    ply->size += size;
    return strcmp(type, "list") != 0;
}

/* Returns where the data starts, or NULL. */
static const char *read_ply_header(const char *at, ply_layout *ply)
{
    char word[32], name[32];
    for (int elements = 0; strcmp(next_word(&at, word), "end_header") != 0; at = next_line(at)) {
        if (!strcmp(word, "format")) {
            ply->binary = strcmp(next_word(&at, word), "ascii") != 0;
            ply->big_endian = !strcmp(word, "binary_big_endian");
        } else if (!strcmp(word, "element") && !elements++) {
            if (strcmp(next_word(&at, word), "vertex") != 0)
                return NULL;
            ply->count = strtoul(at, NULL, 10);
        } else if (!strcmp(word, "property") && elements == 1) {
            next_word(&at, word);
            if (!add_property(ply, word, next_word(&at, name)))
                return NULL;
        } else if (!*word) {
            return NULL;
        }
    }
    return ply->found == 7 ? next_line(at) : NULL;
}

static bool walk_ply(rebaser *self)
{
    ply_layout ply = {0};
    const char *at = read_ply_header(self->start, &ply);
    if (!at || ply.count > (size_t)(self->end - at) / (ply.binary ? ply.size : 1))
        return false;
    char word[32];
    size_t places = ply.binary ? ply.size : ply.properties;
    for (size_t v = 0; v < ply.count; v++, at += ply.binary ? ply.size : 0)
        for (size_t place = 0; place < places; place++) {
            size_t axis = 0;
            while (axis < 3 && ply.places[axis] != place)
                axis++;
            if (axis == 3 && !ply.binary)
                next_word(&at, word);
            else if (axis < 3 && !(ply.binary ? take_double(self, at + place, axis, ply.big_endian)
                                              : take_number(self, &at, axis)))
                return false;
        }
    return true;
}

/* The first place from `at` to `end` that has the text, or NULL. */
static const char *find(const char *at, const char *end, const char *text)
{
    for (size_t length = strlen(text); at && (at = memchr(at, *text, (size_t)(end - at))); at++)
        if (!strncmp(at, text, length))
            return at;
    return NULL;
}

/* The numbers of the source that a mesh names as its POSITION. */
static const char *find_positions(const char *mesh, const char *end)
{
    const char *input = find(mesh, end, "\"POSITION\"");
    while (input && *input != '<')
        input--;
    const char *link = find(input, end, "source=\"#");
    if (!link)
        return NULL;
    char id[256];
    link += strlen("source=\"#");
    snprintf(id, sizeof id, "id=\"%.*s\"", (int)strcspn(link, "\""), link);
    const char *array = find(find(find(mesh, end, id), end, "<float_array"), end, ">");
    const char *stride = find(array, end, "stride=");
    return stride && !strncmp(stride, "stride=\"3\"", 10) ? array + 1 : NULL;
}

/* A skin would take the moved vertices for the true ones. */
static bool walk_collada(rebaser *self)
{
    for (const char *at = self->start; (at = find(at, self->end, "<mesh"));) {
        const char *end = find(at, self->end, "</mesh>");
        at = end ? find_positions(at, end) : NULL;
        if (!at)
            return false;
        while (*(at += strspn(at, SPACE)) != '<')
            if (!take_point(self, &at))
                return false;
    }
    return !find(self->start, self->end, "<skin");
}

typedef bool format_walk(rebaser *self);

static format_walk *walk_of(const char *path)
{
    static const struct {
        const char *extension;
        format_walk *walk;
    } walks[] = {{".ply", walk_ply},
                 {".stl", walk_stl},
                 {".off", walk_off},
                 {".dxf", walk_dxf},
                 {".dae", walk_collada}};
    for (size_t i = 0; i < sizeof walks / sizeof *walks; i++)
        if (path_has_extension(path, walks[i].extension))
            return walks[i].walk;
    return NULL;
}

bool rebase_suits(const char *path)
{
    return walk_of(path) != NULL;
}

bool rebase_file(const char *path, bytes file, bytes *moved, upk_vec3 *origin)
{
    const char *start = (const char *)file.data;
    rebaser self = {start, start + file.size, .copied = start};
    format_walk *walk = walk_of(path);
    walk(&self);
    for (size_t axis = 0; axis < 3; axis++) {
        self.origin[axis] = origin_of_values(self.samples[axis], self.sampled[axis]);
        self.writing |= self.origin[axis] != 0;
    }
    if (!self.writing || !walk(&self)) {
        free(self.moved.data);
        return false;
    }
    replace(&self, self.end, self.end, NULL, 0);
    *moved = self.moved;
    *origin = (upk_vec3){self.origin[0], self.origin[1], self.origin[2]};
    return true;
}
