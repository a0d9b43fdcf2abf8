#pragma once

#include "core/read/byte_stream.h"

namespace cupel {

/// The bytes inside a compressed file, streamed; `open` itself for a file that is not compressed.
/// gzip, bzip2, xz, lz4, zstd and framed snappy are told from the content. Other snappy, and deflate, need
/// `compression`: see ReadOptions. Data that is damaged or cut short fails the stream when it gets there.
Result<StreamOpener> unpacked(const StreamOpener& open, const QString& compression);

} // namespace cupel
