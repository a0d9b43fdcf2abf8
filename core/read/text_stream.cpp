#include "core/read/text_stream.h"

#include "core/base/text.h"

#include <algorithm>

namespace cupel {
namespace {

/// Text has next to no control characters. NUL pads some exports, so it takes many of those to tell.
bool isBinary(QStringView start)
{
    const qsizetype nuls = start.count(QChar(0));
    const auto controls = std::ranges::count_if(start, [](QChar c) {
        return (c.unicode() > 0 && c.unicode() < '\t') || (c.unicode() > '\r' && c.unicode() < 0x1a);
    });
    return nuls * 3 > start.size() || controls * 50 > start.size();
}

QByteArray encodingOf(const QByteArray& start, const QString& chosen)
{
    if (const auto marked = QStringConverter::encodingForData(start))
        return QStringConverter::nameForEncoding(*marked);
    return chosen.isEmpty() ? "UTF-8" : chosen.toLatin1();
}

} // namespace

QByteArray decodeLeniently(const QByteArray& bytes, const QString& encoding)
{
    QStringDecoder decoder(encodingOf(bytes, encoding).constData());
    return decoder.isValid() ? QString(decoder(bytes)).toUtf8() : QByteArray();
}

Result<std::unique_ptr<TextStream>> TextStream::open(ByteStream& bytes, const QString& encoding)
{
    CUPEL_ASSIGN(const QByteArray start, bytes.peek());
    const QByteArray name = encodingOf(start, encoding);
    QStringDecoder probe(name.constData());
    if (!probe.isValid())
        return fail(tr("%1 is not an encoding that Cupel knows.").arg(inQuotes(encoding)),
                    tr("Use a name such as UTF-8, windows-1252, UTF-16LE or Shift_JIS."));
    if (isBinary(QString(probe(start.left(4096)))))
        return fail(tr("This is binary data, not a table that Cupel can read."),
                    tr("Ask for the table as CSV. If it is UTF-16 text, choose that encoding (--encoding UTF-16LE)."));
    return std::make_unique<TextStream>(bytes, name);
}

TextStream::TextStream(ByteStream& bytes, const QByteArray& encoding)
    : m_bytes(bytes), m_encoding(encoding), m_decoder(encoding.constData())
{
}

Status TextStream::readInto(std::string& text)
{
    CUPEL_ASSIGN(const QByteArray piece, m_bytes.next());
    if (piece.isEmpty()) {
        m_atEnd = true;
        // A decoder holds back a cut-off character and reports nothing. One more character brings it out.
        const QByteArray lineEnd = QStringEncoder(m_encoding.constData())(QStringLiteral("\n"));
        if (!QString(m_decoder(lineEnd)).endsWith('\n') || m_decoder.hasError())
            return misfit({}, {});
        return {};
    }
    const QString decoded = m_decoder(piece);
    if (m_decoder.hasError())
        return misfit(QStringView(decoded).left(decoded.indexOf(QChar::ReplacementCharacter)), piece);
    const QByteArray utf8 = m_toUtf8(decoded);
    for (qsizetype at = utf8.indexOf('\n'); at >= 0; at = utf8.indexOf('\n', at + 1))
        ++m_lineFeeds;
    if (m_lineFeeds == 0)
        m_returns += decoded.count(u'\r');
    text.append(utf8.constData(), utf8.size());
    return {};
}

Failure TextStream::misfit(QStringView before, const QByteArray& piece) const
{
    const int64_t line = 1 + std::max<int64_t>(m_lineFeeds + before.count(u'\n'), m_returns + before.count(u'\r'));
    // Up to there the piece was UTF-8, so it has as many bytes again.
    constexpr qsizetype around = 60;
    const qsizetype place = std::min(piece.size(), before.toUtf8().size());
    const QByteArray start = piece.left(place).right(around).split('\n').back().split('\r').back();
    const QByteArray end = piece.mid(place, around).split('\n').front().split('\r').front();
    const QString western =
        m_encoding == "UTF-8" ? QString::fromUtf8(decodeLeniently(start + end, "windows-1252")) : QString();
    Failure failure =
        fail(tr("The bytes here are not %1 text.").arg(QString::fromLatin1(m_encoding)) +
                 (western.isEmpty() ? QString() : ' ' + tr("As Windows-1252 they read %1.").arg(inQuotes(western))),
             tr("Choose the encoding that the file was saved in (--encoding). Excel on Western Windows saves CSV as "
                "windows-1252."),
             {}, tr("line %1").arg(line));
    failure.value().isOfEncoding = true;
    return failure;
}

} // namespace cupel
