#pragma once

#include "core/read/byte_stream.h"

#include <memory>
#include <string_view>

// The streams made here give pieces of a mebibyte or more until the last, since a format is told from the first.
namespace cupel {

/// Compressed bytes, with a view of those that come next.
class PackedInput {
public:
    /// `fetched` counts the bytes taken from `stream`.
    PackedInput(ByteStream stream, std::shared_ptr<int64_t> fetched)
        : m_stream(std::move(stream)), m_fetched(std::move(fetched))
    {
    }

    /// At least `count` bytes, or all that are left. Valid until the next call.
    Result<std::string_view> ahead(size_t count = 1);
    void skip(size_t count) { m_offset += static_cast<qsizetype>(count); }

    /// Fails unless the rest is the zeros that block devices pad files with. Anything else may be a damaged member.
    Status checkEnd();

private:
    ByteStream m_stream;
    std::shared_ptr<int64_t> m_fetched;
    QByteArray m_held;
    qsizetype m_offset = 0;
};

Failure damagedCompression(const QString& detail);
Failure compressionCutShort();

Result<ByteStream> fromGzip(PackedInput input);

/// With zlib's wrapper or without.
Result<ByteStream> fromDeflate(PackedInput input);

/// bzip2, xz, lz4 or zstd.
Result<ByteStream> fromFiltered(PackedInput input);

constexpr std::string_view snappyFrameSignature{"\xff\x06\0\0sNaPpY", 10};

/// Framed, raw, or in Hadoop's blocks.
Result<ByteStream> fromSnappy(PackedInput input);

} // namespace cupel
