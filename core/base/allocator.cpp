#include "core/base/allocator.h"

#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace cupel {

namespace {

[[maybe_unused]] constexpr int heapStep = 4 << 20;

} // namespace

void tuneAllocator()
{
#ifdef __GLIBC__
    // Giving each batch's buffers back to the system, only to fault them in again, is slow.
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 24 << 20);
    // A heap that grows a page at a time spends its time in the kernel.
    mallopt(M_TOP_PAD, heapStep);
#endif
}

void preferHugePages()
{
#ifdef __GLIBC__
    // Faulting in small pages is a fifth of a short command. The advice holds only for what the heap has already, so it
    // is grown at once, and kept. Memory is still taken only as it is used.
    constexpr int reach = 96 << 20;
    char* const start = static_cast<char*>(sbrk(0));
    mallopt(M_TRIM_THRESHOLD, reach + heapStep);
    mallopt(M_TOP_PAD, reach);
    void* volatile block = std::malloc(1 << 20);
    madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
    std::free(block);
    mallopt(M_TOP_PAD, heapStep);
#endif
}

void releaseFreeMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace cupel
