#pragma once

#include "core/read/byte_stream.h"

#include <QStringDecoder>
#include <QStringEncoder>

#include <memory>
#include <string>

namespace cupel {

/// Turns a stream's bytes into UTF-8, and refuses those that do not fit the encoding.
class TextStream {
public:
    /// A byte-order mark decides the encoding; otherwise `encoding` does, and UTF-8 when that is empty.
    static Result<std::unique_ptr<TextStream>> open(ByteStream& bytes, const QString& encoding);

    TextStream(ByteStream& bytes, const QByteArray& encoding);

    /// Appends the next piece to `text`.
    Status readInto(std::string& text);
    bool atEnd() const { return m_atEnd; }

private:
    Failure misfit(QStringView before, const QByteArray& piece) const;

    ByteStream& m_bytes;
    QByteArray m_encoding;
    QStringDecoder m_decoder;
    QStringEncoder m_toUtf8{QStringConverter::Utf8, QStringConverter::Flag::Default};
    int64_t m_lineFeeds = 0;
    int64_t m_returns = 0;
    bool m_atEnd = false;
};

/// The UTF-8 of some bytes, decoded as a TextStream would but with U+FFFD for misfits. For a first look only.
QByteArray decodeLeniently(const QByteArray& bytes, const QString& encoding);

} // namespace cupel
