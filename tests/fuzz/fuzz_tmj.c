/* Any bytes as a map in JSON. The first byte is made a brace, so that no run goes to the XML
 * parser. */
#include "maps.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *text = size ? malloc(size) : NULL;
    if (!text)
        return 0;
    memcpy(text, data, size);
    text[0] = '{';
    check_map(text, size);
    free(text);
    return 0;
}
