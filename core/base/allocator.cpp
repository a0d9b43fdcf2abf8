#include "core/base/allocator.h"

#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cupel {

void tuneAllocator([[maybe_unused]] Workers workers)
{
#ifdef __GLIBC__
    // Giving each batch's buffers back to the system, only to fault them in again, is slow.
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 24 << 20);
    // A heap that grows a page at a time spends its time in the kernel.
    mallopt(M_TOP_PAD, 4 << 20);
    // With an arena per thread, what the chunk cache frees in one cannot serve another, and memory doubles.
    if (workers == Workers::Many)
        mallopt(M_ARENA_MAX, 1);
#endif
}

} // namespace cupel
