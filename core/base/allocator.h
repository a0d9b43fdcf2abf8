#pragma once

namespace cupel {

/// Fits the C library's allocator to buffers that pass between threads. Call it first in main().
void tuneAllocator();

} // namespace cupel
