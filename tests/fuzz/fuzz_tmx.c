/* Any bytes as a map. Its seeds are XML. */
#include "maps.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_map(data, size);
    return 0;
}
