#pragma once

#include "core/read/byte_stream.h"

namespace cupel {

/// Fails when the two sizes break limits::unpackRatio.
Status checkUnpackRatio(int64_t unpackedBytes, int64_t packedBytes);

/// The same stream, failing once it outgrows the bytes that it was unpacked from.
ByteStream withinUnpackRatio(ByteStream plain, std::function<int64_t()> packedBytes);

} // namespace cupel
