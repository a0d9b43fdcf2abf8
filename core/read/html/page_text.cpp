#include "core/read/html/page_text.h"

#include "core/base/text.h"
#include "core/read/html/tags.h"
#include "core/read/text_stream.h"
#include "core/read/xml/xml_text.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace cupel {
namespace {

constexpr qsizetype pageStartBytes = 65536;

QString charsetDeclaredIn(const QByteArray& bytes)
{
    static const QRegularExpression declaration(
        R"(<!--(?s:.*?)(?:-->|$)(*SKIP)(*FAIL)|<(?:meta|\?xml)\s[^<>]*?(?:charset|encoding)\s*=\s*["']?\s*([\w.:-]+))",
        QRegularExpression::CaseInsensitiveOption);
    return declaration.match(QString::fromLatin1(bytes.left(pageStartBytes))).captured(1);
}

/// By the Encoding Standard, Latin-1 and ASCII mean windows-1252, and a label that can be read as ASCII is not UTF-16.
QString encodingOfLabel(const QString& label)
{
    static const QStringList western{"iso-8859-1", "iso8859-1", "latin1", "us-ascii", "ascii"};
    const QString name = label.toLower();
    if (name.startsWith("utf-16") || name == "unicode")
        return {};
    return western.contains(name) ? "windows-1252" : name == "gb2312" ? "GBK" : label;
}

bool startsAsSoundXml(std::string_view text)
{
    QXmlStreamReader reader(toQString(text));
    reader.setNamespaceProcessing(false);
    while (!reader.atEnd())
        reader.readNext();
    return !reader.hasError() || reader.error() == QXmlStreamReader::PrematureEndOfDocumentError;
}

} // namespace

bool startsAsPage(std::string_view text)
{
    text = trimmed(text);
    const QString start = toQString(text.substr(0, pageStartBytes));
    if (text.starts_with('<') && looksLikeHtml(start))
        return true;
    // A fragment may start with any element, or with a title in plain text.
    static const QRegularExpression opening(
        R"(^(?:<!--(?s:.*?)-->|\s)*+[^<,;\t|"{\[]{0,200}+<([A-Za-z][A-Za-z\d]*+)[\s/>])");
    const QByteArray first = opening.match(start).captured(1).toLatin1();
    const size_t row = findIgnoringCase(text, "<tr");
    if (gumbo_tag_enum(first.constData()) == GUMBO_TAG_UNKNOWN || row == std::string_view::npos)
        return false;
    const bool hasCell = std::min(findIgnoringCase(text.substr(row), "<td"),
                                  findIgnoringCase(text.substr(row), "<th")) < std::string_view::npos;
    // Delimited text may have a table in a cell, but then in quotes or before a delimiter.
    static const QRegularExpression inCell(R"(</table>["',;|]|[",;|]<table)",
                                           QRegularExpression::CaseInsensitiveOption);
    if (!hasCell || (inCell.match(start).hasMatch() && findIgnoringCase(text, "<script") == std::string_view::npos))
        return false;
    return !text.starts_with('<') || !startsAsSoundXml(text.substr(0, pageStartBytes));
}

Result<std::string> decodePage(const QByteArray& bytes, const QString& chosen, const QString& labelled)
{
    // Excel labels its parts as ASCII, whatever their pages declare.
    const QString declared = charsetDeclaredIn(bytes);
    const bool isLabelWeak = labelled.isEmpty() || (labelled.toLower() == "us-ascii" && !declared.isEmpty());
    ByteStream stream = streamBytes(bytes);
    CUPEL_ASSIGN(
        const auto decoder,
        TextStream::open(stream, chosen.isEmpty() ? encodingOfLabel(isLabelWeak ? declared : labelled) : chosen));
    std::string text;
    text.reserve(bytes.size());
    while (!decoder->atEnd())
        CUPEL_TRY(decoder->readInto(text));
    return text;
}

} // namespace cupel
