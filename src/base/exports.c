/* Exports the inline functions of base.h as symbols, for languages that cannot read a header. */
#define UPK_INLINE_API UPK_API
#include <underpick/base.h>
