#include "core/read/workbook/format_words.h"

#include "core/base/text.h"
#include "core/base/word_list.h"

#include <QLocale>
#include <QRegularExpression>
#include <QSet>

namespace cupel {
namespace {

bool isCurrencyCode(const QString& word)
{
    static const QSet<QString> codes = [] {
        QSet<QString> all;
        for (const QLocale& locale :
             QLocale::matchingLocales(QLocale::AnyLanguage, QLocale::AnyScript, QLocale::AnyTerritory))
            all << locale.currencySymbol(QLocale::CurrencyIsoCode);
        // After a number, these are more often something else.
        return all - QSet<QString>{"ALL", "CUP", "KGS", "TOP"};
    }();
    return word.size() == 3 && word.isUpper() && codes.contains(word);
}

bool namesCurrency(const QString& word, const CodeSection& section)
{
    // M$ and K$ are scales.
    static const QRegularExpression symbol(
        R"(^(?:\p{Sc}|(?![KM]\$)[A-Z]{1,3}\$|S?[Ff]r\.|kr\.?|zł|Kč|lei|руб\.|元|円)$)");
    return !word.isEmpty() && (word == toQString(section.currency) || word.contains(symbol) || isCurrencyCode(word));
}

/// The currency in the name of a scale: "k€", "TEUR", "m USD".
QString currencyInScale(const QString& words, const CodeSection& section)
{
    static const QRegularExpression candidate(R"([A-Z]{2}\$|\p{Sc}|[A-Z]{3}\b|\bkr\b)");
    if (!section.currency.empty())
        return toQString(section.currency);
    const QString found = candidate.match(words).captured();
    return namesCurrency(found, section) ? found : QString();
}

/// Removes what `pattern` matches, and gives it.
QString takeMatch(QString& text, const QRegularExpression& pattern)
{
    const QRegularExpressionMatch match = pattern.match(text);
    const QString taken = match.captured().trimmed();
    if (match.hasMatch())
        text = text.remove(match.capturedStart(), match.capturedLength()).trimmed();
    return taken;
}

QString takeComparison(QString& before)
{
    static const QRegularExpression comparison("^[<>≤≥~≈]=?");
    return takeMatch(before, comparison);
}

/// The text on one side of the number.
struct Affix {
    QString words;
    QString sign;
    QString currency;
    /// CR or DR.
    QString side;
};

Affix affixOf(QString text, bool isBefore, const CodeSection& section)
{
    static const QRegularExpression side(R"((?<![\p{L}/])(?:CR|DR|Cr|Dr|cr|dr)\.?$)");
    static const QRegularExpression leadingSign("^[-+−–—▲△▼▽↑↓]+");
    static const QRegularExpression leadingDash(R"(^[.,]?[-−–—]+(?![\p{L}\d]))");
    static const QRegularExpression trailingSign("[-+−–—]+$");
    Affix affix;
    affix.side = takeMatch(text, side);
    affix.sign = takeMatch(text, isBefore ? leadingSign : leadingDash);
    QString rest = text;
    const QString lastSign = takeMatch(rest, trailingSign);
    if (namesCurrency(rest, section)) {
        affix.currency = rest;
        affix.sign += lastSign;
    } else if (section.isScaled && !showsLargerUnit(section)) {
        affix.currency = currencyInScale(text, section);
    } else {
        affix.words = text;
    }
    return affix;
}

/// Text among the digits that is more than their grouping, as in a telephone number.
bool splitsItsDigits(const CodeSection& section)
{
    static const QRegularExpression split(R"(\x01[^\x01]*[^\x01\s,.'’\p{Zs}][^\x01]*\x01)");
    return toQString(section.text).contains(split);
}

bool takeBrackets(QString& before, QString& after)
{
    if (!before.contains('(') || before.contains(')') || !after.contains(')'))
        return false;
    before = before.remove(before.indexOf('('), 1).trimmed();
    after = after.remove(after.indexOf(')'), 1).trimmed();
    return true;
}

} // namespace

bool showsLargerUnit(const CodeSection& section)
{
    static const QRegularExpression unit = WordList("units of scaled numbers").pattern(R"(^\s*%1\s*$)");
    return section.isScaled && toQString(section.afterNumber()).contains(unit);
}

bool FormatWords::standForMinus(const FormatWords& usual, bool hasColour) const
{
    const auto bare = [](const FormatWords& words) { return toQString(words.before + words.after).remove(' '); };
    if (hasMinus)
        return false;
    // A format may turn the signs round.
    if (usual.before == "-")
        return true;
    return !isEmpty() && bare(*this) != bare(usual) && (isQualified || !hasColour);
}

FormatWords wordsOf(const CodeSection& section, SectionRole role)
{
    const QString writtenBefore = toQString(section.beforeNumber());
    const QString writtenAfter = toQString(section.afterNumber());
    QString before = writtenBefore.simplified();
    QString after = writtenAfter.simplified();
    if ((before.isEmpty() && after.isEmpty()) || splitsItsDigits(section))
        return {};
    const bool hasBrackets = takeBrackets(before, after);
    const QString comparison = takeComparison(before);
    Affix left = affixOf(before, true, section);
    Affix right = affixOf(after, false, section);
    const QString side = right.side.isEmpty() ? left.side : right.side;

    // A digit is kept apart from the number, which it would change.
    if (!left.words.isEmpty() && (writtenBefore.back().isSpace() || left.words.back().isDigit()))
        left.words += ' ';
    if (!right.words.isEmpty() && (!writtenAfter.startsWith(right.words.front()) || right.words.front().isDigit()))
        right.words.prepend(' ');
    // Brackets around a plain number may mark a count or an error, but around an amount they are a minus.
    const bool isBracketedAmount = hasBrackets && section.symbols.find("#,#") != std::string::npos;
    const bool turnsSign =
        role == SectionRole::Any && section.hasNumber() && (left.sign == "-" || left.sign == "−" || isBracketedAmount);
    return {.before = (comparison + (turnsSign ? "-" : "") + left.words).toStdString(),
            .currency = currencyPrefix((left.currency.isEmpty() ? right.currency : left.currency).toStdString()),
            .after = (right.words + (side.isEmpty() ? side : ' ' + side)).toStdString(),
            .hasMinus = hasBrackets || !left.sign.isEmpty() || !right.sign.isEmpty(),
            .isQualified = !comparison.isEmpty() || !side.isEmpty()};
}

std::string currencyPrefix(std::string_view currency)
{
    const QString name = toQString(currency).trimmed();
    return (name.isEmpty() || name.back().category() == QChar::Symbol_Currency ? name : name + ' ').toStdString();
}

std::string comparisonBefore(const CodeSection& section)
{
    QString text = toQString(section.text).trimmed();
    return takeComparison(text).toStdString();
}

bool endsInUtc(const CodeSection& section)
{
    const std::string_view text = trimmed(section.text);
    return text.ends_with("UTC") || text.ends_with("GMT") ||
           (text.ends_with('Z') && !text.ends_with("EZ") && !text.ends_with("SZ"));
}

} // namespace cupel
