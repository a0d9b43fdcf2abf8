#include "core/silver/values/units.h"

#include "core/silver/values/currencies.h"
#include "core/silver/values/udunits.h"

namespace cupel {

namespace {

bool haveOneBasis(const UnitMarks& from, const UnitMarks& to)
{
    constexpr auto unstated = UnitMarks::Moisture::Unstated;
    const bool mayPassOver = from.substance.isEmpty() || (to.substance.isEmpty() && !from.isSubstanceInside);
    return (mayPassOver || from.substance == to.substance) &&
           (from.moisture == to.moisture || from.moisture == unstated || to.moisture == unstated);
}

std::optional<Conversion> betweenSizes(const ParsedUnit& from, const ParsedUnit& to)
{
    using enum ParsedUnit::Kind;
    if (from.kind == Bare)
        return Conversion();
    if (!from.isUsable() || !to.isUsable()) {
        const bool isAlike = from.kind == Unclear || to.kind == Unclear
                                 ? from.formula == to.formula
                                 : foldedUnit(from.formula) == foldedUnit(to.formula);
        return isAlike && from.kind == to.kind ? std::optional(Conversion()) : std::nullopt;
    }
    if (from.counted != to.counted && std::ranges::find_first_of(from.counted, to.counted) == from.counted.end())
        return std::nullopt;
    return from.formula == to.formula ? Conversion() : udunitsConversion(from.formula, to.formula);
}

Conversion powerOfTen(int power)
{
    return {power >= 0 ? '1' + std::string(power, '0') : "0." + std::string(-power - 1, '0') + '1'};
}

} // namespace

Units::Units(std::span<const UnitSpelling> spellings) : Units(sharedFor(spellings)) {}

void Units::prepare(std::span<const UnitSpelling> spellings)
{
    sharedFor(spellings).inName("depth", "m");
}

Units Units::sharedFor(std::span<const UnitSpelling> spellings)
{
    constexpr qsizetype mostRemembered = 50'000;
    static std::mutex mutex;
    static std::optional<Units> last;
    static QStringList lastKey;
    QStringList key;
    for (const UnitSpelling& entry : spellings)
        key << entry.spelling << entry.meaning;
    const auto isFull = [](Found& found) {
        const std::lock_guard lock(found.mutex);
        return found.parsed.size() + found.units.size() > mostRemembered;
    };
    const std::lock_guard lock(mutex);
    if (!last || key != lastKey || isFull(*last->m_found))
        last = Units(UnitParser(spellings));
    lastKey = key;
    return *last;
}

ParsedUnit Units::parse(const QString& unit) const
{
    const std::lock_guard lock(m_found->mutex);
    auto found = m_found->parsed.find(unit);
    if (found == m_found->parsed.end())
        found = m_found->parsed.insert(unit, m_parser.parse(unit));
    return *found;
}

bool Units::isListed(const QString& unit) const
{
    const ParsedUnit::Kind kind = parse(unit).kind;
    return kind == ParsedUnit::Kind::Listed || kind == ParsedUnit::Kind::Unclear;
}

bool Units::isSame(const QString& a, const QString& b) const
{
    const std::optional<Conversion> conversion = directly(a, b);
    return conversion && conversion->isIdentity();
}

bool Units::isOfOneKind(const QString& unit, const QString& other, std::span<const UnitFactor> factors) const
{
    const auto isMoney = [this](const QString& one) { return !currenciesNamed(parse(one).counted.value(0)).isEmpty(); };
    const QString part = parse(unit).unclearPart;
    const auto converts = [&](const UnitMeaning& meaning) {
        return between(plainUnit(unit).replace(part, meaning.label), other) ||
               between(plainUnit(unit).replace(part, meaning.formula), other);
    };
    if (part.size() > 1 && std::ranges::any_of(meaningsOfUnclear(part), converts))
        return true;
    // The t of t/acre may be any of the tons.
    if (unit.startsWith("t/") && !between(unit, other) && between("kg" + unit.mid(1), other))
        return true;
    return isListed(unit) && (between(unit, other, factors) || (isMoney(unit) && isMoney(other)));
}

std::optional<Conversion> Units::directly(const QString& from, const QString& to) const
{
    if (from == to)
        return Conversion();
    const std::lock_guard lock(m_found->mutex);
    if (const auto known = m_found->conversions.constFind({from, to}); known != m_found->conversions.cend())
        return *known;
    const ParsedUnit source = parse(from);
    const ParsedUnit target = parse(to);
    std::optional<Conversion> sizes =
        haveOneBasis(source.marks, target.marks) ? betweenSizes(source, target) : std::nullopt;
    if (sizes && source.marks.scale != target.marks.scale)
        sizes = powerOfTen(source.marks.scale).then(*sizes).then(powerOfTen(-target.marks.scale));
    return m_found->conversions[{from, to}] = sizes;
}

std::optional<Conversion> Units::between(const QString& from, const QString& to,
                                         std::span<const UnitFactor> factors) const
{
    // A factor for "mg/L as NO3" says nothing of plain mg/L.
    const auto through = [&](const UnitFactor& factor) -> std::optional<Conversion> {
        const QString basis = parse(factor.unit).marks.basis();
        const std::optional<Conversion> before =
            basis.isEmpty() || basis == parse(from).marks.basis() ? directly(from, factor.unit) : std::nullopt;
        const std::optional<Conversion> after = directly(factor.toUnit, to);
        return before && after ? std::optional(before->then({factor.factor.toStdString()}).then(*after)) : std::nullopt;
    };
    for (const UnitFactor& factor : factors)
        if (std::optional<Conversion> own = isSame(from, factor.unit) ? through(factor) : std::nullopt)
            return own;
    std::optional<Conversion> conversion = directly(from, to);
    for (size_t i = 0; !conversion && i < factors.size(); ++i)
        conversion = through(factors[i]);
    return conversion;
}

} // namespace cupel
