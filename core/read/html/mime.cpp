#include "core/read/html/mime.h"

#include "core/base/text.h"

#include <QHash>
#include <QRegularExpression>
#include <QUrl>

namespace cupel {
namespace {

/// By name, in lower case.
using MimeHeaders = QHash<QString, QString>;

/// Without its line end.
std::string_view takeMimeLine(std::string_view& text)
{
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r'))
        line.remove_suffix(1);
    return line;
}

/// Leaves the body in `text`. Templates that were typed by hand may lack the empty line before it.
MimeHeaders takeMimeHeaders(std::string_view& text)
{
    constexpr int mostLines = 1000;
    MimeHeaders headers;
    QString name;
    for (int count = 0; count < mostLines && !text.empty(); ++count) {
        std::string_view rest = text;
        const std::string_view line = takeMimeLine(rest);
        const auto nameEnd = std::ranges::find_if(line, [](char c) { return !isLetter(c) && !isDigit(c) && c != '-'; });
        if (isBlank(line)) {
            text = rest;
            break;
        }
        if (line.front() == ' ' || line.front() == '\t') {
            headers[name] += toQString(line);
        } else if (nameEnd != line.end() && *nameEnd == ':') {
            name = toQString({line.begin(), nameEnd}).toLower();
            headers[name] = toQString({nameEnd + 1, line.end()}).trimmed();
        } else {
            break;
        }
        text = rest;
    }
    return headers;
}

QString mimeTypeIn(const MimeHeaders& headers)
{
    return headers.value("content-type").section(';', 0, 0).trimmed().toLower();
}

QString mimeParameter(const MimeHeaders& headers, const QString& name)
{
    static const QRegularExpression parameter(R"re(;\s*+([\w-]++)\s*+=\s*+(?|"([^"]*+)"|([^;\s]++)))re");
    for (const QRegularExpressionMatch& match : parameter.globalMatch(headers.value("content-type")))
        if (match.captured(1).toLower() == name)
            return match.captured(2);
    return {};
}

Failure damagedMime(const QString& detail)
{
    return fail(tr("The web page is damaged (%1).").arg(detail), tr("Ask the vendor to send it again."));
}

/// An `=` that escapes nothing stays, since portals write `colspan=2` under this encoding too.
QByteArray fromQuotedPrintable(std::string_view text)
{
    const auto hex = [](char c) { return std::string_view("0123456789abcdef").find(lowerAscii(c)); };
    QByteArray bytes;
    bytes.reserve(std::ssize(text));
    while (!text.empty()) {
        std::string_view line = takeMimeLine(text);
        line = line.substr(0, line.find_last_not_of(" \t") + 1);
        const bool goesOn = line.ends_with('=');
        line.remove_suffix(goesOn ? 1 : 0);
        for (size_t i = 0; i < line.size(); ++i) {
            if (line[i] == '=' && i + 2 < line.size() && hex(line[i + 1]) < 16 && hex(line[i + 2]) < 16) {
                bytes += static_cast<char>(hex(line[i + 1]) * 16 + hex(line[i + 2]));
                i += 2;
            } else {
                bytes += line[i];
            }
        }
        if (!goesOn)
            bytes += '\n';
    }
    return bytes;
}

Result<QByteArray> transferDecoded(std::string_view body, const QString& encoding)
{
    if (encoding == "quoted-printable")
        return fromQuotedPrintable(body);
    QByteArray bytes(body.data(), std::ssize(body));
    if (encoding != "base64")
        return bytes;
    bytes.removeIf([](char c) { return c >= 0 && c <= ' '; });
    const auto decoded = QByteArray::fromBase64Encoding(bytes, QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
        return damagedMime(tr("a part is not base64, as it says it is"));
    return *decoded;
}

Status addMimeParts(std::string_view entity, int depth, std::vector<MimePart>& parts);

Status addPartsBetween(std::string_view body, const std::string& delimiter, int depth, std::vector<MimePart>& parts)
{
    const char* start = nullptr;
    while (!body.empty()) {
        const char* lineStart = body.data();
        std::string_view line = trimmed(takeMimeLine(body));
        if (!consume(line, delimiter) || (!line.empty() && line != "--"))
            continue;
        if (start != nullptr)
            CUPEL_TRY(addMimeParts({start, lineStart}, depth + 1, parts));
        if (!line.empty())
            return {};
        start = body.data();
    }
    return damagedMime(tr("it is cut short"));
}

Status addMimeParts(std::string_view entity, int depth, std::vector<MimePart>& parts)
{
    constexpr int mostDepth = 8;
    const MimeHeaders headers = takeMimeHeaders(entity);
    const QString type = mimeTypeIn(headers);
    if (type.startsWith("multipart/")) {
        if (depth == mostDepth)
            return damagedMime(tr("its parts are nested too deeply"));
        return addPartsBetween(entity, "--" + mimeParameter(headers, "boundary").toStdString(), depth, parts);
    }
    if (depth > 0 && headers.value("content-disposition").startsWith("attachment", Qt::CaseInsensitive))
        return fail(tr("This is an e-mail with an attachment."), tr("Save the attachment, and add that."));
    if (type != "text/html" && type != "text/css" && !type.isEmpty())
        return {};
    CUPEL_ASSIGN(QByteArray content, transferDecoded(entity, headers.value("content-transfer-encoding").toLower()));
    const QString address = QUrl::fromPercentEncoding(headers.value("content-location").toUtf8());
    parts.push_back({type.isEmpty() ? "text/html" : type, mimeParameter(headers, "charset"),
                     QString(address).replace('\\', '/').section('/', -1), std::move(content)});
    return {};
}

std::string_view withoutLeadingSpace(std::string_view text)
{
    consume(text, "\xef\xbb\xbf");
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

} // namespace

bool startsAsMime(std::string_view start)
{
    start = withoutLeadingSpace(start);
    const MimeHeaders headers = takeMimeHeaders(start);
    const QString type = mimeTypeIn(headers);
    return type.startsWith("multipart/") || type == "text/html" ||
           (headers.contains("mime-version") && start.find("<html") != std::string_view::npos);
}

Result<std::vector<MimePart>> textPartsOf(std::string_view message)
{
    std::vector<MimePart> parts;
    CUPEL_TRY(addMimeParts(withoutLeadingSpace(message), 0, parts));
    return parts;
}

} // namespace cupel
