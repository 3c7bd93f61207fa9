/* Compiles the header that UPK_KERNELS names once for each width:
 *
 *     #define UPK_KERNELS "folder/name_kernels.h"
 *     #include "simd/each_width.h"
 *
 * That header has no guard and includes nothing. The file that names it includes simd.h. */

#define UPK_WIDTH narrow
#include UPK_KERNELS
#undef UPK_WIDTH

#ifdef UPK_SIMD_AVX2
UPK_BEGIN_AVX2
#define UPK_WIDTH wide
#include UPK_KERNELS
#undef UPK_WIDTH
UPK_END_AVX2
#endif

#undef UPK_KERNELS
