/* All that JavaScript may call: the library, the allocator, and the little that it cannot do
 * itself.
 */
#ifndef JS_GLUE_H
#define JS_GLUE_H

#include <underpick/underpick.h>

#include <stdlib.h>

/* Makes the geometry ask JavaScript's cut-out of that number which places count. */
void glue_set_cut_out(upk_geometry_desc *desc, uintptr_t number);

/* All that is allocated now. */
size_t glue_bytes_in_use(void);

#endif
