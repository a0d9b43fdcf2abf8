#pragma once

namespace cupel {

enum class Workers { Few, Many };

/// Fits the C library's allocator to buffers that pass between threads. Call it first in main().
void tuneAllocator(Workers workers);

} // namespace cupel
