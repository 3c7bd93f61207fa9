#include "names.h"

#include <stb_ds.h>

struct name_entry {
    char *key;
    size_t value;
};

bool names_find(name_table *table, const char *name, size_t *number)
{
    ptrdiff_t at = table->entries ? shgeti(table->entries, name) : -1;
    if (at >= 0)
        *number = table->entries[at].value;
    return at >= 0;
}

void names_add(name_table *table, const char *name, size_t number)
{
    if (!table->entries)
        sh_new_arena(table->entries);
    shput(table->entries, name, number);
}

void names_clear(name_table *table)
{
    shfree(table->entries);
}

bool names_include(const char *list, const char *name)
{
    size_t length = strlen(name);
    if (!length || strchr(name, ' '))
        return false;
    for (const char *at = list; (at = strstr(at, name)); at++)
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}
