#include "core/base/allocator.h"

#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cupel {

void tuneAllocator()
{
#ifdef __GLIBC__
    // Giving each batch's buffers back to the system, only to fault them in again, is slow.
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 24 << 20);
    // A heap that grows a page at a time spends its time in the kernel.
    mallopt(M_TOP_PAD, 4 << 20);
#endif
}

void releaseFreeMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace cupel
