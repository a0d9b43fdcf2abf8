#include "core/silver/values/unit_marks.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/silver/values/currencies.h"

namespace cupel {

namespace {

/// A pattern of the list as words of their own, with the brackets and punctuation around them.
QRegularExpression asWords(const char* list)
{
    return WordList(list).pattern(R"([ ,;(-]*(?<![A-Za-z/])%1(?![A-Za-z0-9/])\.?\)?)");
}

bool take(QString& text, const QRegularExpression& pattern)
{
    const QRegularExpressionMatch match = pattern.match(text);
    if (match.hasMatch())
        text = text.remove(match.capturedStart(), match.capturedLength()).trimmed();
    return match.hasMatch();
}

/// Empty for what is not listed.
QString substanceNamed(const QString& written)
{
    static const QHash<QString, QString> bySpelling = [] {
        QHash<QString, QString> all;
        const WordList list("substances");
        for (const QString& line : list.entries())
            for (const QString& spelling : line.toCaseFolded().split(' ', Qt::SkipEmptyParts))
                all.insert(spelling, all.value(spelling, line.section(' ', 0, 0)));
        return all;
    }();
    return bySpelling.value(written.toCaseFolded());
}

void takeStatedSubstance(QString& text, UnitMarks& marks)
{
    static const QRegularExpression stated(R"([ ,;(]*(?<![A-Za-z])(?:as|AS) ([A-Za-z0-9-]+)\)?)");
    static const QRegularExpression formula(R"(^(?:[A-Z][a-z]?\d*){1,3}$)");
    const QString written = stated.match(text).captured(1);
    marks.substance =
        substanceNamed(written).isEmpty() && written.contains(formula) ? written : substanceNamed(written);
    if (!marks.substance.isEmpty())
        take(text, stated);
}

void takeMoisture(QString& text, UnitMarks& marks)
{
    static const QRegularExpression dry = asWords("dry");
    static const QRegularExpression wet = asWords("wet");
    marks.moisture = take(text, dry)   ? UnitMarks::Moisture::Dry
                     : take(text, wet) ? UnitMarks::Moisture::Wet
                                       : UnitMarks::Moisture::Unstated;
}

struct Scale {
    int power = 0;
    bool needsCurrency = false;
    QRegularExpression pattern;
};

std::vector<Scale> readScales()
{
    const WordList list("scales");
    std::vector<Scale> scales;
    for (const QString& line : list.entries()) {
        const QString words = line.section(' ', 1);
        const bool isShort = words.startsWith('=');
        scales.push_back(
            {line.section(' ', 0, 0).toInt(), isShort,
             QRegularExpression(isShort ? "^(?:" + words.mid(1) + ") ?|(?: in )?[ ']?(?:" + words.mid(1) + ")$"
                                        : R"([ ,(]*(?<![A-Za-z0-9/,.]))" + words + R"((?![A-Za-z0-9])\)?(?: of)?)",
                                QRegularExpression::CaseInsensitiveOption)});
    }
    return scales;
}

/// With `needsCurrency`, only the short forms such as the k of £k.
int takeScale(QString& text, bool needsCurrency)
{
    static const std::vector<Scale> scales = readScales();
    for (const Scale& scale : scales) {
        QString rest = text;
        if (scale.needsCurrency == needsCurrency && take(rest, scale.pattern) &&
            (!needsCurrency || !currenciesNamed(rest).isEmpty())) {
            text = rest;
            return scale.power;
        }
    }
    return 0;
}

/// A count is never printed multiplied, so its x1000 is a scale. In a volume it may name nothing that is counted:
/// 10^9/L, or 10*3/uL as UCUM has it.
int takeCount(QString& text)
{
    static const QRegularExpression power =
        WordList("things that are counted")
            .pattern(R"(^(?:(?:[x×] ?)?10[\^*eE](\d\d?)|[x×] ?1,?(0+))(?:(?=/)|( )(?=%1\b)))");
    static const QRegularExpression perVolume(R"(^/[umd]?[Ll]$)");
    if (text.contains(perVolume))
        text.prepend("cells");
    const QRegularExpressionMatch match = power.match(text);
    if (match.hasMatch())
        text.replace(0, match.capturedLength(), match.hasCaptured(3) ? "" : "cells");
    return match.captured(1).toInt() + static_cast<int>(match.capturedLength(2));
}

} // namespace

QString inPlainLetters(const QString& text)
{
    static const QRegularExpression power("(?<=10)(?=[⁻¹²³⁴-⁹])");
    return QString(text).replace(u'º', u'°').replace(power, "^").normalized(QString::NormalizationForm_KC);
}

QString withoutScale(const QString& unit)
{
    QString rest = plainUnit(unit);
    return takeScale(rest, false) != 0 || takeScale(rest, true) != 0 ? rest : unit;
}

QString plainUnit(const QString& unit)
{
    static const QRegularExpression perUnit(R"([ .]([A-Za-z]+)\^?-(?:1|([23]))$)");
    static const QRegularExpression aroundSlash(" ?/ ?");
    QString text = inPlainLetters(unit).simplified();
    text.replace(u'μ', 'u').replace(u'−', '-').replace(u'·', '.');
    return text.replace(perUnit, R"(/\1\2)").replace(aroundSlash, "/");
}

QString UnitMarks::basis() const
{
    if (substance.isEmpty() && moisture == Moisture::Unstated)
        return {};
    QStringList parts{substance.isEmpty() ? QString() : "as " + substance,
                      QStringList{{}, "dry", "wet"}[static_cast<int>(moisture)]};
    parts.removeAll(QString());
    return parts.join(", ");
}

QString UnitMarks::scaleName() const
{
    static const QMap<int, QString> names{
        {3, "thousands"}, {5, "lakhs"}, {6, "millions"}, {7, "crores"}, {9, "billions"}};
    return names.value(scale);
}

UnitMarks takeMarks(QString& unit)
{
    using enum UnitMarks::Share;
    static const QRegularExpression byMass = asWords("by mass");
    static const QRegularExpression byVolume = asWords("by volume");
    static const QRegularExpression massByVolume = asWords("mass by volume");
    static const QRegularExpression inside(R"(^[A-Za-z]+([ -]([A-Z][A-Za-z0-9-]*))/)");
    static const QRegularExpression after(R"((?:/\w+|%|pp[mb])([ -]([A-Z][A-Za-z0-9-]*))$)");
    UnitMarks marks;
    takeMoisture(unit, marks);
    takeStatedSubstance(unit, marks);
    marks.share = take(unit, massByVolume) ? MassByVolume
                  : take(unit, byMass)     ? ByMass
                  : take(unit, byVolume)   ? ByVolume
                                           : Unstated;
    for (const QRegularExpression* place : {&inside, &after}) {
        const QRegularExpressionMatch match = place->match(unit);
        if (const QString substance = substanceNamed(match.captured(2));
            marks.substance.isEmpty() && !substance.isEmpty()) {
            marks.substance = substance;
            marks.isSubstanceInside = place == &inside;
            unit.remove(match.capturedStart(1), match.capturedLength(1));
        }
    }
    marks.scale = takeCount(unit);
    if (marks.scale == 0)
        marks.scale = takeScale(unit, false);
    if (marks.scale == 0 && currenciesNamed(unit).isEmpty())
        marks.scale = takeScale(unit, true);
    return marks;
}

QString elementInName(const QString& name)
{
    static const QRegularExpression gap("[^A-Za-z0-9]+");
    const QStringList words = name.split(gap, Qt::SkipEmptyParts);
    for (qsizetype i = 1; i < words.size(); ++i)
        if (QString element = substanceNamed(words[i]);
            element.size() == 1 && substanceNamed(words[i - 1]).startsWith(element))
            return element;
    return {};
}

QString formulaInName(const QString& name)
{
    static const QRegularExpression word(R"([A-Za-z]+\d[A-Za-z\d]*)");
    for (const QRegularExpressionMatch& match : word.globalMatch(inPlainLetters(name)))
        if (QString formula = substanceNamed(match.captured()); !formula.isEmpty())
            return formula;
    return {};
}

QString oxideInName(const QString& name)
{
    static const WordList oxides("oxides");
    const QString formula = formulaInName(name);
    return oxides.contains(formula) ? formula : QString();
}

std::optional<ElementShare> elementShareOf(const QString& formula)
{
    static const WordList list("elements in compounds");
    for (const QString& line : list.entries())
        if (line.section(' ', 0, 0) == formula)
            return ElementShare{line.section(' ', 1, 1), line.section(' ', 2)};
    return std::nullopt;
}

UnitMarks marksInName(const QString& name)
{
    // Alone, "dry" and "fresh" are as often part of what was measured: dry matter, fresh water.
    static const QRegularExpression asBasis(
        R"(\b(dry|wet|fresh) ?(wt|weight|basis)\b|[(,] ?(dry|wet|dw|ww)\b|as[ -](?:received|fed))",
        QRegularExpression::CaseInsensitiveOption);
    QString text = QString(name).replace('_', ' ');
    UnitMarks marks;
    takeStatedSubstance(text, marks);
    if (const QRegularExpressionMatch match = asBasis.match(text); match.capturedStart() > 0) {
        QString words = match.captured();
        takeMoisture(words, marks);
    }
    // So many seeds or tokens are what is weighed or priced.
    static const QRegularExpression lot =
        WordList("lots").pattern(R"(\b(?:per|je|pro|of) (?:a |one )?%1\b|^%1[ -]\w+[ -](?:weight|wt|mass)\b)");
    marks.scale = takeScale(text.remove(lot), false);
    return marks;
}

} // namespace cupel
