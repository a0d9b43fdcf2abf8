#pragma once

#include "core/base/result.h"

#include <QByteArray>

#include <functional>
#include <optional>

namespace cupel {

/// Bytes that are read once, from start to end, a piece at a time.
class ByteStream {
public:
    /// Gives the next piece, or an empty one at the end.
    using Pull = std::function<Result<QByteArray>()>;

    explicit ByteStream(Pull pull) : m_pull(std::move(pull)) {}

    /// The next piece; empty at the end.
    Result<QByteArray> next();

    /// The next piece, left in the stream.
    Result<QByteArray> peek();

private:
    Pull m_pull;
    std::optional<QByteArray> m_peeked;
};

/// Starts a fresh stream over the same bytes on each call.
using StreamOpener = std::function<Result<ByteStream>()>;

/// All of a stream, for a format that cannot be read in order. Refuses more than limits::wholeFileBytes.
Result<QByteArray> readWhole(const StreamOpener& open);

Result<ByteStream> streamFile(const QString& path);
ByteStream streamBytes(QByteArray bytes);

} // namespace cupel
