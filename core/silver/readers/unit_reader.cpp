#include "core/silver/readers/unit_reader.h"

#include "core/read/layout/header.h"
#include "core/silver/values/currencies.h"

namespace cupel {
namespace {

std::string decimalOr(const QString& text, const char* otherwise)
{
    return text.isEmpty() ? otherwise : std::string(withoutTrailingZeros(text.toStdString()));
}

} // namespace

UnitReader::UnitReader(const ChunkStore& store, const Table& table, const ColumnPlan& plan, const Source& source,
                       const SourceConventions& conventions)
    : m_plan(plan), m_mapping(source.mapping),
      m_conventions(conventions), m_own{decimalOr(m_mapping.factor, "1"), decimalOr(m_mapping.offset, "0")},
      m_direct{.whole = m_own, .changesValues = !m_own.isIdentity()}
{
    if (!isNumeric(plan.type))
        return;
    if (source.unit.isSet() && !m_mapping.ignoresStatedUnit)
        m_cells.emplace(store, table, source.unit);
    m_usual = routeFrom(conventions.statedUnit);
    // A long table in which this attribute never has a unit, as pH has none, leaves nothing in doubt.
    const Attribute& attribute = table.attributes[source.cell.attribute];
    const bool neverHasOne = attribute.kind == Attribute::Kind::Measured && attribute.unit.isEmpty();
    if (m_cells && m_usual.from.isEmpty() && !plan.unit.isEmpty() && !neverHasOne)
        m_usual.problem = Problem::BlankUnit;
}

bool UnitReader::isUnit(std::string_view suffix)
{
    if (m_knownSuffixes.contains(suffix))
        return true;
    const QString unit = toQString(suffix);
    const auto convertsTo = [&](const QString& to) {
        return !to.isEmpty() && m_plan.units->between(unit, to, m_plan.factors);
    };
    const bool isKnown = m_plan.units->isListed(unit) || convertsTo(m_plan.unit) || convertsTo(m_mapping.unit);
    if (isKnown)
        m_knownSuffixes.emplace(suffix);
    return isKnown;
}

const UnitReader::Route& UnitReader::routeOf(std::string_view stated)
{
    if (m_last && isSameText(m_last->first, stated))
        return m_last->second;
    auto route = m_routes.find(stated);
    if (route == m_routes.end()) {
        QString unit = unitIn(stated);
        // A $ under a header with CAD is that dollar.
        if (const QStringList codes = m_plan.units->parse(unit).counted,
            named = m_plan.units->parse(m_conventions.statedUnit).counted;
            codes.size() > 1 && named.size() == 1 && codes.contains(named.front()))
            unit = QString(unit).replace(toQString(currencyIn(stated)), named.front());
        // A header's scale or basis also holds for a value with a unit of its own, such as £12 under £000.
        const UnitMarks ofHeader = m_plan.units->parse(m_conventions.statedUnit).marks;
        if (ofHeader.scale != 0 && !unit.isEmpty() && m_plan.units->parse(unit).marks.scale == 0)
            unit += ' ' + ofHeader.scaleName();
        if (!unit.isEmpty() && m_plan.units->parse(unit).marks.basis().isEmpty())
            unit = (unit + ' ' + ofHeader.basis()).trimmed();
        route = m_routes.emplace(stated, unit.isEmpty() ? m_usual : routeFrom(unit)).first;
    }
    m_last = &*route;
    return route->second;
}

UnitReader::Route UnitReader::routeFrom(const QString& stated) const
{
    const Units& units = *m_plan.units;
    Route route = m_direct;
    route.from = stated.isEmpty() || m_mapping.ignoresStatedUnit ? m_mapping.unit : stated;
    const auto refused = [&](Problem problem, const QString& detail) { return Route{problem, detail, route.from}; };
    if (route.from.isEmpty())
        return route;
    if (const ParsedUnit own = units.parse(route.from); !m_mapping.unit.isEmpty() && own.kind == ParsedUnit::Kind::Bare)
        route.from =
            own.marks == units.parse(m_mapping.unit).marks ? m_mapping.unit : m_mapping.unit + ' ' + route.from;
    else if (const ParsedUnit scale = m_mapping.unit.isEmpty() ? ParsedUnit() : units.parse(m_mapping.unit);
             scale.kind == ParsedUnit::Kind::Bare && scale.marks.scale != 0 && own.marks.scale == 0)
        route.from += ' ' + scale.marks.scaleName();
    else if (!m_mapping.unit.isEmpty() && !units.isSame(route.from, m_mapping.unit))
        return refused(Problem::ContradictedUnit, tr("%1, but its mapping says %2").arg(route.from, m_mapping.unit));
    // The mapping says which dollar.
    if (!m_mapping.unit.isEmpty() && units.parse(route.from).counted.size() > 1 &&
        units.parse(m_mapping.unit).counted.size() == 1)
        route.from = m_mapping.unit;
    if (m_plan.unit.isEmpty()) {
        // With nothing to convert to, all values must be in one unit.
        const QString& usual = m_mapping.unit.isEmpty() ? m_conventions.firstUnit : m_mapping.unit;
        if (usual.isEmpty())
            return refused(Problem::UnexpectedUnit, tr("%1, and its column has no unit").arg(route.from));
        return units.isSame(route.from, usual)
                   ? route
                   : refused(Problem::UnexpectedUnit,
                             tr("%1, and others of its column are in %2").arg(route.from, usual));
    }
    // A column that states no basis takes any, but only one.
    if (const QString basis = units.parse(route.from).marks.basis(),
        first = units.parse(m_conventions.firstUnit).marks.basis();
        !basis.isEmpty() && !first.isEmpty() && basis != first && units.parse(m_plan.unit).marks.basis().isEmpty())
        return refused(Problem::UnexpectedUnit,
                       tr("%1, and others of its column are in %2").arg(route.from, m_conventions.firstUnit));
    const std::optional<Conversion> conversion = units.between(route.from, m_plan.unit, m_plan.factors);
    if (!conversion)
        return refused(Problem::OtherUnit, tr("%1, which does not convert to %2").arg(route.from, m_plan.unit));
    route.toUnit = *conversion;
    route.whole = conversion->then(m_own);
    route.changesValues = !route.whole.isIdentity();
    return route;
}

void UnitReader::explain(const Route& route, std::string_view suffix, std::string_view number, Trail& trail) const
{
    const QString where = m_mapping.ignoresStatedUnit             ? tr("the mapping, which overrules the file")
                          : !suffix.empty()                       ? tr("the value")
                          : m_cells && route.from != m_usual.from ? tr("the column of units")
                          : !m_conventions.statedUnit.isEmpty()   ? m_conventions.placeOfUnit
                                                                  : tr("the mapping");
    if (!route.toUnit.isIdentity())
        trail.push_back({tr("Converted from %1 to %2").arg(route.from, m_plan.unit),
                         tr("%1 %2 = %3; the unit is from %4")
                             .arg(toQString(number), toQString(route.toUnit.spelled()),
                                  toQString(route.toUnit.of(number)), where)});
    if (!m_own.isIdentity())
        trail.push_back({tr("The mapping's factor and offset"),
                         tr("%1 %2 = %3")
                             .arg(toQString(route.toUnit.of(number)), toQString(m_own.spelled()),
                                  toQString(route.whole.of(number)))});
}

QString assumptionAbout(const ColumnPlan& plan, const QString& stated)
{
    if (plan.unit.isEmpty() || plan.type == DataType::Duration)
        return {};
    const ParsedUnit own = plan.units->parse(stated);
    if (stated.isEmpty() || (own.kind == ParsedUnit::Kind::Bare && plan.units->parse(plan.unit).kind != own.kind))
        return tr("in %1").arg(plan.unit);
    return own.marks.basis().isEmpty() ? plan.units->parse(plan.unit).marks.basis() : QString();
}

} // namespace cupel
