#include "core/silver/values/units.h"

#include "core/silver/values/udunits.h"

#include <QRegularExpression>

namespace cupel {
namespace {

/// One spelling for µ and u, ² and 2, and "mg·kg⁻¹" and "mg/kg".
QString plain(const QString& unit)
{
    static const QRegularExpression perUnit(R"([ .]([A-Za-z]+)\^?-(?:1|([23]))$)");
    static const QRegularExpression aroundSlash(" ?/ ?");
    QString text = QString(unit).replace(u'º', u'°').normalized(QString::NormalizationForm_KC).simplified();
    text.replace(u'μ', 'u').replace(u'−', '-').replace(u'·', '.');
    return text.replace(perUnit, R"(/\1\2)").replace(aroundSlash, "/");
}

QString folded(const QString& unit)
{
    return plain(unit).toLower().remove(' ');
}

} // namespace

Units::Units(std::span<const UnitSpelling> spellings)
{
    for (const UnitSpelling& entry : spellings) {
        m_exact[plain(entry.spelling)] = entry.meaning;
        const QString key = folded(entry.spelling);
        m_folded[key] = m_folded.value(key, entry.meaning) == entry.meaning ? entry.meaning : QString();
    }
}

bool Units::isListed(const QString& unit) const
{
    return m_folded.contains(folded(unit));
}

QString Units::meaningOf(const QString& unit) const
{
    const QString text = plain(unit);
    return m_exact.value(text, m_folded.value(folded(unit), text));
}

bool Units::isSame(const QString& a, const QString& b) const
{
    const std::optional<Conversion> conversion = directly(a, b);
    return conversion && conversion->isIdentity();
}

std::optional<Conversion> Units::directly(const QString& from, const QString& to) const
{
    if (from == to)
        return Conversion();
    const QString source = meaningOf(from);
    const QString target = meaningOf(to);
    if (source == target && !source.isEmpty())
        return Conversion();
    if (isUdunit(source) && isUdunit(target))
        return udunitsConversion(source, target);
    const bool isAlike =
        source.isEmpty() || target.isEmpty() ? plain(from) == plain(to) : folded(source) == folded(target);
    return isAlike ? std::optional(Conversion()) : std::nullopt;
}

std::optional<Conversion> Units::between(const QString& from, const QString& to,
                                         std::span<const UnitFactor> factors) const
{
    const auto through = [&](const UnitFactor& factor) -> std::optional<Conversion> {
        const std::optional<Conversion> before = directly(from, factor.unit);
        const std::optional<Conversion> after = directly(factor.toUnit, to);
        return before && after ? std::optional(before->then({factor.factor.toStdString()}).then(*after)) : std::nullopt;
    };
    for (const UnitFactor& factor : factors)
        if (isSame(from, factor.unit))
            return through(factor);
    std::optional<Conversion> conversion = directly(from, to);
    for (size_t i = 0; !conversion && i < factors.size(); ++i)
        conversion = through(factors[i]);
    return conversion;
}

bool Units::isSurelyUnit(const QString& text, bool isInBrackets) const
{
    static const QRegularExpression ratio("[/%‰]|^(pp[mbt]|pct|percent)$", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression afterFirst("[/ ]");
    const QString spelled = plain(text);
    // In "(g N/kg)" the unit is not known, but to pass over it would be to take the value in the wrong one.
    const QString first = spelled.section(afterFirst, 0, 0);
    const bool isElement = first == "Mg" || (first.size() == 1 && first.front().isUpper()); // As in "(C/N)".
    const bool startsWithUnit = isListed(first) && !isElement;
    return spelled.contains(ratio) && (isListed(spelled) || (isInBrackets && startsWithUnit));
}

QString Units::inName(const QString& name, const QString& target) const
{
    const auto converts = [&](const QString& unit) { return !target.isEmpty() && directly(unit, target); };

    static const QRegularExpression brackets(R"([(\[]((?:[^()\[\]]|\([^()]*\))+)[)\]])");
    for (const QRegularExpressionMatch& match : brackets.globalMatch(name)) {
        const QString inside = match.captured(1).trimmed();
        const bool hasNoNumber = !inside.isEmpty() && !inside.front().isDigit();
        for (const QString& unit : {inside, inside.section(',', -1).trimmed()})
            if (isSurelyUnit(unit, true) || (hasNoNumber && converts(unit)))
                return unit;
    }

    static const QRegularExpression gap(R"([\s_,:]+|(?<=[^\d\s])(?=%$)|(?<=^%))");
    const QStringList words = QString(name).remove(brackets).trimmed().split(gap, Qt::SkipEmptyParts);
    for (qsizetype first = 1; first < words.size(); ++first) {
        const QStringList tail = words.mid(first);
        // The number in "Sieved 2 mm" or "CI 95 %" is not the value, so its unit is not the value's.
        const bool followsNumber = words[first - 1].front().isDigit();
        for (const QString& unit : {tail.join(' '), tail.join('/').replace("/per/", "/")}) {
            const bool isUsable = (isListed(unit) || unit.contains('/')) && !followsNumber && converts(unit);
            if (isSurelyUnit(unit, false) || isUsable)
                return unit;
        }
    }
    return words.size() > 1 && words.front() == "%" ? "%" : QString();
}

} // namespace cupel
