#include "core/read/xml/xml_text.h"

#include "core/read/text_stream.h"

#include <QRegularExpression>

namespace cupel {
namespace {

QString declaredEncoding(const QByteArray& bytes)
{
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says; .NET often writes such files.
    static const QRegularExpression declaration(R"(^\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!(?i)utf-?16)([\w.:-]+))");
    return declaration.match(QString::fromLatin1(bytes.left(1024))).captured(1);
}

/// XML allows nothing before the declaration. Moving white space behind it keeps the line numbers.
void moveDeclarationFirst(std::string& text)
{
    const size_t start = text.find_first_not_of(" \t\r\n");
    const size_t end = text.find("?>");
    if (end != std::string::npos && text.compare(start, 5, "<?xml") == 0)
        std::rotate(text.data(), text.data() + start, text.data() + end + 2);
}

/// The first tag, after any declaration, comments and document type. Capture 1 is its local name.
QRegularExpressionMatch firstTag(const QString& start)
{
    static const QRegularExpression tag(
        R"(^(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*>)*+<(?:[\w.-]+:)?([\w.-]+)[^>]*)",
        QRegularExpression::DotMatchesEverythingOption | QRegularExpression::CaseInsensitiveOption);
    return tag.match(start);
}

} // namespace

Status parseXmlFile(const StreamOpener& open, const QString& encoding, XmlHandler& handler)
{
    CUPEL_ASSIGN(ByteStream bytes, open());
    CUPEL_ASSIGN(const QByteArray start, bytes.peek());
    CUPEL_ASSIGN(const auto stream, TextStream::open(bytes, encoding.isEmpty() ? declaredEncoding(start) : encoding));
    bool isFirstPiece = true;
    ByteStream utf8([&]() -> Result<QByteArray> {
        std::string text;
        while (text.empty() && !stream->atEnd())
            CUPEL_TRY(stream->readInto(text));
        if (std::exchange(isFirstPiece, false))
            moveDeclarationFirst(text);
        return QByteArray::fromStdString(text);
    });
    return parseXml(utf8, handler, "UTF-8");
}

Result<QString> startOfXmlFile(const StreamOpener& open, const QString& encoding)
{
    CUPEL_ASSIGN(ByteStream bytes, open());
    CUPEL_ASSIGN(const QByteArray start, bytes.next());
    return QString::fromUtf8(decodeLeniently(start.left(65536), encoding));
}

bool looksLikeXml(const QString& start)
{
    // Delimited text may begin with `<LOD`, `<id>,<name>` or `<b>pH</b>;K`.
    static const QRegularExpression opening(
        R"(^\s*(?:<[?!][A-Za-z-]|<([^\W\d][\w.:-]*+)(?:)"
        R"(\s+[\w.:-]+\s*=\s*["'](?![^<]*</\1>[,;\t|])|\s*/>\s*$|\s*>[ ]*(?:[\r\n]\s*)?(?:<[^\W\d]|<[!?/]|$))"
        R"(|\s*>(?s:.*)</\1>\s*$)))",
        QRegularExpression::UseUnicodePropertiesOption);
    return opening.match(start).hasMatch();
}

bool looksLikeHtml(const QString& start)
{
    static const QRegularExpression page(R"(^\s*<!DOCTYPE\s+html)", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression cell(R"(<tr[\s>][^<]*<t[dh][\s>])", QRegularExpression::CaseInsensitiveOption);
    static const QStringList pageParts{"body", "br",   "center", "div",  "font", "h1",    "h2",
                                       "h3",   "head", "link",   "meta", "p",    "style", "table"};
    const QString root = firstTag(start).captured(1).toLower();
    return root == "html" || page.match(start).hasMatch() || (pageParts.contains(root) && cell.match(start).hasMatch());
}

bool looksLikeSpreadsheet(const QString& start)
{
    const QRegularExpressionMatch root = firstTag(start);
    return root.captured(1) == "Workbook" && root.captured().contains("urn:schemas-microsoft-com:office:spreadsheet");
}

} // namespace cupel
