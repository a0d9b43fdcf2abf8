#pragma once

#include <cstddef>
#include <cstdint>

// Input past one of these is refused. docs/formats.md lists them for users.
namespace cupel::limits {

constexpr size_t mebibyte = size_t{1} << 20;

constexpr size_t cellBytes = 8 * mebibyte;
constexpr size_t rowBytes = 32 * mebibyte;
/// For formats that are held in memory while they are read.
constexpr size_t wholeFileBytes = 1024 * mebibyte;
/// Unpacked bytes per packed byte, counted once there are more than `unpackedGrace` of them.
constexpr int64_t unpackRatio = 1000;
constexpr size_t unpackedGrace = 64 * mebibyte;
/// Levels of JSON or XML.
constexpr int depth = 200;
constexpr int columns = 50'000;
constexpr int pdfPages = 2000;
/// For each call of one of Poppler's tools, which reads up to 25 pages.
constexpr int pdfSeconds = 60;
constexpr int64_t rows = 1'000'000'000;

} // namespace cupel::limits
