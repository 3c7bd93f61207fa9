/* Gives the inline calls of base.h symbols of their own, for languages that cannot read a header.
 */
#define UPK_INLINE_API UPK_API
#include <underpick/base.h>
