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

bool Units::isSurelyUnit(const QString& text) const
{
    static const QRegularExpression ratio("[/%‰]|^(pp[mbt]|pct|percent)$", QRegularExpression::CaseInsensitiveOption);
    return plain(text).contains(ratio) && isListed(text);
}

/// A listed ratio anywhere among the words, the last first: "Potassium ppm K", "zn_ug_kg", "Zn ugkg".
QString Units::sureUnitIn(const QString& name) const
{
    static const QRegularExpression gap(R"([\s_,:.\[\]]+|(?<=\p{Ll})(?=Pp[mb])|(?<=[^\d\s])(?=%)|(?<=%)|/(?=pp[mb]))");
    const QStringList words = name.split(gap, Qt::SkipEmptyParts);
    for (qsizetype end = words.size(); end > 0; --end) {
        for (qsizetype first = std::max<qsizetype>(0, end - 4); first < end; ++first) {
            const QStringList run = words.mid(first, end - first);
            // The 95 of "95 % CI" is not the value, so its unit is not the value's.
            if (run.front() == "%" && first > 0 && words[first - 1].front().isDigit())
                continue;
            QStringList forms{run.join(' '), run.join('/').replace("/per/", "/")};
            for (qsizetype cut = 1;
                 run.size() == 1 && run.front().size() > 3 && cut < std::min<qsizetype>(5, run.front().size()); ++cut)
                forms << QString(run.front()).insert(cut, '/');
            for (const QString& form : forms)
                for (const QString& unit :
                     {form, form.section('(', 1).chopped(form.contains('(') && form.endsWith(')') ? 1 : 0),
                      form.section('(', -1).remove(')')})
                    if (isSurelyUnit(unit))
                        return unit;
        }
    }
    return {};
}

QString Units::inName(const QString& written, const QString& target) const
{
    const std::lock_guard lock(m_found->mutex);
    auto unit = m_found->units.find({written, target});
    if (unit == m_found->units.end())
        unit = m_found->units.insert({written, target}, searchName(written, target));
    return *unit;
}

QString Units::searchName(const QString& written, const QString& target) const
{
    const QString name = QString(written).left(300).replace(u'º', u'°').normalized(QString::NormalizationForm_KC);
    const auto converts = [&](const QString& unit) { return !target.isEmpty() && directly(unit, target); };
    static const QRegularExpression brackets(R"([(\[]((?:[^()\[\]]|\([^()]*\))+)[)\]])");
    static const QRegularExpression scale(R"((?<![\p{L}\d])[x×] ?10+(?!\d).*?(?=[)\]]|$))");
    if (const QRegularExpressionMatch scaled = scale.match(name); scaled.hasMatch())
        return scaled.captured();
    for (const QRegularExpressionMatch& match : brackets.globalMatch(name))
        if (const QString inside = match.captured(1).trimmed();
            isSurelyUnit(inside) || (!inside.isEmpty() && !inside.front().isDigit() && converts(inside)))
            return inside;

    // In "g N/kg" the unit is not known, but to pass over it would be to take the value in the wrong one.
    static const QRegularExpression ratio(
        R"((?<![\p{L}\d])(?!(?-i:Mg|G|L|T)[ /](?-i:\p{Lu}))(?:[munkcμ]?(?:g|molc?|eq|l)|[mudμ](?:s|mhos?)|lbs?|tons?)(?: \w{1,5})? ?/ ?(?:\d+ ?)?(?:k?g|[dm]?l|ha|a|[cd]?m)[a-z\d]*)",
        QRegularExpression::CaseInsensitiveOption);
    if (const QRegularExpressionMatch found = ratio.match(name); found.hasMatch())
        return found.captured();
    if (QString unit = sureUnitIn(name); !unit.isEmpty())
        return unit;

    static const QRegularExpression gap(R"([\s_,:]+)");
    const QStringList words = QString(name).remove(brackets).split(gap, Qt::SkipEmptyParts);
    for (qsizetype first = 1; first < words.size(); ++first) {
        // Nor is the 2 of "Stones over 2 mm".
        const QString unit = words.mid(first).join(' ');
        if ((isListed(unit) || unit.contains('/')) && !words[first - 1].front().isDigit() && converts(unit))
            return unit;
    }
    return {};
}

} // namespace cupel
