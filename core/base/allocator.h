#pragma once

namespace cupel {

/// Fits the C library's allocator to buffers that pass between threads. Call it first in main().
void tuneAllocator();
/// For a program that works on its main thread and soon ends. Call it after tuneAllocator().
void preferHugePages();
/// Each thread has a heap of its own, and what is free in one cannot serve another until the system has it back.
void releaseFreeMemory();

} // namespace cupel
