#pragma once

#include "core/read/limits.h"

// A web page past one of these is refused. docs/web-pages.md lists them for users.
namespace cupel::limits {

constexpr size_t pageBytes = 256 * mebibyte;
/// Of one row, or of all that is outside the rows of long tables.
constexpr size_t pageFragmentBytes = 16 * mebibyte;
constexpr size_t pageDepth = 500;
constexpr size_t pageTables = 1000;
/// The cells of a page that lie in spans of several rows.
constexpr int64_t spannedCells = 20'000'000;

} // namespace cupel::limits
