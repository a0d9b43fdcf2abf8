#pragma once

#include <QStringList>

#include <cstdint>
#include <cstring>
#include <string_view>

namespace cupel {

/// Translates a string that belongs to no QObject.
QString tr(const char* text);

/// Picks the form for `count` and fills its %1: counted(n, tr("%1 row"), tr("%1 rows")).
QString counted(int64_t count, const QString& one, const QString& many);

/// A count with its thousands grouped.
QString grouped(int64_t count);

/// A time that the catalog holds, to the minute: 2025-03-01 14:05 UTC.
QString shownTime(const QString& iso);

/// A user's text in quotation marks, on one line and shortened to fit in a message.
QString inQuotes(const QString& text);

/// What is left of a name without letter case, Unicode form, spaces, `_` and `-`.
QString foldName(const QString& name);

/// The items of a list that is split by `|`, trimmed, without the empty ones.
QStringList itemsOf(const QString& list);

/// Without letter case or Unicode form, for comparing values.
std::string foldCase(std::string_view utf8);

inline QString toQString(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

inline std::string_view bytesIn(const QByteArray& bytes)
{
    return {bytes.constData(), static_cast<size_t>(bytes.size())};
}

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr char lowerAscii(char c)
{
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr bool isLetter(char c)
{
    return lowerAscii(c) >= 'a' && lowerAscii(c) <= 'z';
}

bool equalsIgnoringCase(std::string_view a, std::string_view b);
bool isAscii(std::string_view text);

std::string_view trimSpaces(std::string_view utf8);

/// Drops the white space around a value: Unicode's spaces, zero-width ones, NUL padding and DOS's end-of-file mark too.
[[gnu::always_inline]] inline std::string_view trimmed(std::string_view utf8)
{
    const auto isVisible = [](char c) { return c > ' ' && c < 0x7f; };
    return utf8.empty() || (isVisible(utf8.front()) && isVisible(utf8.back())) ? utf8 : trimSpaces(utf8);
}

/// Both must have that many bytes, and the same size.
template <size_t bytes>
[[gnu::always_inline]] inline bool agreeAtBothEnds(std::string_view a, std::string_view b)
{
    return std::memcmp(a.data(), b.data(), bytes) == 0 &&
           std::memcmp(a.data() + a.size() - bytes, b.data() + a.size() - bytes, bytes) == 0;
}

/// `a == b`. For the few bytes of most cells, the call of memcmp would cost more than the comparing.
[[gnu::always_inline]] inline bool isSameText(std::string_view a, std::string_view b)
{
    if (a.size() != b.size())
        return false;
    if (a.size() >= 8)
        return a.size() > 16 ? a == b : agreeAtBothEnds<8>(a, b);
    return a.size() >= 4   ? agreeAtBothEnds<4>(a, b)
           : a.size() >= 2 ? agreeAtBothEnds<2>(a, b)
                           : a.empty() || a[0] == b[0];
}

inline bool isBlank(std::string_view utf8)
{
    return trimmed(utf8).empty();
}

/// Removes `prefix` from the front of `text` if it is there.
inline bool consume(std::string_view& text, std::string_view prefix)
{
    if (!text.starts_with(prefix))
        return false;
    text.remove_prefix(prefix.size());
    return true;
}

} // namespace cupel
