#include "core/base/text.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>
#include <array>

namespace cupel {
namespace {

constexpr std::array<std::string_view, 9> wideSpaces{"\u00a0", "\u2002", "\u2003", "\u2007", "\u2009",
                                                     "\u200b", "\u202f", "\u3000", "\ufeff"};

bool isAsciiSpace(char c)
{
    return c == ' ' || c == '\0' || c == '\x1a' || (c >= '\t' && c <= '\r');
}

size_t leadingSpace(std::string_view text)
{
    if (isAsciiSpace(text.front()))
        return 1;
    const auto* space = std::ranges::find_if(wideSpaces, [&](std::string_view s) { return text.starts_with(s); });
    return space == wideSpaces.end() ? 0 : space->size();
}

size_t trailingSpace(std::string_view text)
{
    if (isAsciiSpace(text.back()))
        return 1;
    const auto* space = std::ranges::find_if(wideSpaces, [&](std::string_view s) { return text.ends_with(s); });
    return space == wideSpaces.end() ? 0 : space->size();
}

} // namespace

QString tr(const char* text)
{
    return QCoreApplication::translate("cupel", text);
}

QString counted(int64_t count, const QString& one, const QString& many)
{
    return (count == 1 ? one : many).arg(grouped(count));
}

QString grouped(int64_t count)
{
    return QLocale(QLocale::English).toString(static_cast<qlonglong>(count));
}

QString shownTime(const QString& iso)
{
    return tr("%1 %2 UTC").arg(iso.left(10), iso.mid(11, 5));
}

QString inQuotes(const QString& text)
{
    constexpr qsizetype longest = 60;
    QString shown = text.size() > longest ? text.left(longest) + QChar(u'…') : text;
    std::ranges::replace_if(
        shown, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    return QChar(u'“') + shown + QChar(u'”');
}

QString foldName(const QString& name)
{
    QString folded = name.normalized(QString::NormalizationForm_KC).toCaseFolded();
    folded.removeIf([](QChar c) {
        return c.isSpace() || c.isNull() || c == '_' || c.category() == QChar::Punctuation_Dash ||
               c.category() == QChar::Other_Format;
    });
    return folded;
}

QStringList itemsOf(const QString& list)
{
    QStringList items = list.split('|');
    for (QString& item : items)
        item = item.trimmed();
    items.removeAll(QString());
    return items;
}

std::string foldCase(std::string_view utf8)
{
    if (!isAscii(utf8))
        return toQString(utf8).normalized(QString::NormalizationForm_C).toCaseFolded().toStdString();
    std::string folded(utf8);
    std::ranges::transform(folded, folded.begin(), lowerAscii);
    return folded;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b)
{
    return std::ranges::equal(a, b, {}, lowerAscii, lowerAscii);
}

bool isAscii(std::string_view text)
{
    return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

std::string_view trimSpaces(std::string_view utf8)
{
    for (size_t space = 0; !utf8.empty() && (space = leadingSpace(utf8)) > 0;)
        utf8.remove_prefix(space);
    for (size_t space = 0; !utf8.empty() && (space = trailingSpace(utf8)) > 0;)
        utf8.remove_suffix(space);
    return utf8;
}

} // namespace cupel
