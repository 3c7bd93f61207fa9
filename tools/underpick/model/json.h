/* Small helpers over cJSON. Where they read, a NULL or a value of the wrong type counts as absent.
 */
#ifndef TOOL_JSON_H
#define TOOL_JSON_H

#include "failure.h"

#include <cJSON.h>
#include <stdint.h>
#include <string.h>

/* The items of an array, which cJSON holds as a list. Free `items`. */
typedef struct json_table {
    cJSON *array, **items;
    size_t count;
} json_table;

static inline cJSON *json_get(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static inline const char *json_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(json_get(object, key));
    return text ? text : "";
}

/* Of a glTF object. */
static inline cJSON *json_extension(const cJSON *object, const char *name)
{
    return json_get(json_get(object, "extensions"), name);
}

/* A count, an offset or an index. */
static inline size_t json_size(const cJSON *number, size_t absent)
{
    double value = cJSON_GetNumberValue(number);
    return value >= 0 && value <= UINT32_MAX ? (size_t)value : absent;
}

static inline void json_set(cJSON *object, const char *key, cJSON *value)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    if (!cJSON_AddItemToObject(object, key, value))
        cJSON_Delete(value);
}

static inline void json_set_size(cJSON *object, const char *key, size_t value)
{
    json_set(object, key, cJSON_CreateNumber((double)value));
}

static inline json_table json_tabulate(const cJSON *object, const char *key)
{
    json_table table = {json_get(object, key)};
    table.items = allocate((size_t)cJSON_GetArraySize(table.array), sizeof *table.items);
    for (cJSON *item = table.array ? table.array->child : NULL; item; item = item->next)
        table.items[table.count++] = item;
    return table;
}

/* The table does not list what is added to its array. */
static inline void json_append(json_table table, cJSON *item)
{
    if (!cJSON_AddItemToArray(table.array, item))
        cJSON_Delete(item);
}

/* The item that a number points to, or NULL. */
static inline cJSON *json_follow(json_table table, const cJSON *index)
{
    size_t at = json_size(index, SIZE_MAX);
    return at < table.count ? table.items[at] : NULL;
}

/* The first item of the array or object under `key`; the others follow through `next`. */
static inline cJSON *json_first(const cJSON *object, const char *key)
{
    const cJSON *holder = json_get(object, key);
    return holder ? holder->child : NULL;
}

#endif
