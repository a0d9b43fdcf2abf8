#include "core/silver/plans/planner.h"

#include "core/base/word_list.h"
#include "core/catalog/categories.h"
#include "core/catalog/references.h"

namespace cupel {

namespace {

/// That of the attribute just after this one, if it is named so; otherwise empty.
QString nameBeside(const Table& table, int attribute, const QRegularExpression& pattern)
{
    if (const int other = attribute + 1;
        other < table.width && foldName(table.attributes[other].name).contains(pattern))
        return table.attributes[other].name;
    return {};
}

QString nameOfZones(const Table& table, int attribute)
{
    static const QRegularExpression beside = WordList("zone column").pattern();
    static const QRegularExpression ofAll = WordList("zone column of all").pattern();
    QString name = nameBeside(table, attribute, beside);
    for (int other = 0; other < table.width && name.isEmpty(); ++other)
        name = other == attribute ? QString() : nameBeside(table, other - 1, ofAll);
    return name;
}

/// That of an attribute which is named as this one's unit: `net_uom` or `daily_units.net` for `net` or `net.value`;
/// otherwise empty.
QString nameOfOwnUnits(const Table& table, int attribute)
{
    static const QRegularExpression ofUnits = WordList("words for the unit of another column").pattern("^%1$");
    static const QRegularExpression leafOfValue = WordList("fields of a value").pattern(R"((?<=.)\.%1$)");
    const QString own = foldName(table.attributes[attribute].name.section('(', 0, 0)).remove(leafOfValue);
    const QString leaf = table.attributes[attribute].name.section('.', -1);
    for (int other = std::max(0, attribute - 1); other < std::min(table.width, attribute + 4); ++other)
        if (const Attribute& one = table.attributes[other];
            one.filled > 0 && one.foldedName.startsWith(own) && one.foldedName.mid(own.size()).contains(ofUnits))
            return one.name;
    const auto isInListOfUnits = [&](const Attribute& one) {
        return one.filled > 0 && one.name.endsWith(leaf) && one.name.chopped(leaf.size()).endsWith("units.");
    };
    const auto listed = std::ranges::find_if(table.attributes, isInListOfUnits);
    return listed == table.attributes.end() ? QString() : listed->name;
}

/// A header with mm:ss or hh:mm says what 02:30 is.
Mapping withClockOf(const Attribute& attribute, Mapping recipe)
{
    static const QStringList clocks = WordList("short clocks").entries();
    static const QRegularExpression minutes(clocks[0], QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression hours(clocks[1], QRegularExpression::CaseInsensitiveOption);
    const QString header = attribute.name + ' ' + attribute.unit;
    if (recipe.find.isEmpty() && (header.contains(minutes) || header.contains(hours))) {
        recipe.find = R"(^(\d+:\d\d)$)";
        recipe.replacement = header.contains(minutes) ? R"(0:\1)" : R"(\1:00)";
    }
    return recipe;
}

} // namespace

std::vector<Rule> rulesOf(const CanonicalColumn& column, const Catalog& catalog)
{
    std::vector<Rule> rules;
    if (column.isRequired)
        rules.push_back({.kind = requiredRule.name});
    if (!column.min.isEmpty())
        rules.push_back({.kind = minRule.name, .argument = column.min});
    if (!column.max.isEmpty())
        rules.push_back({.kind = maxRule.name, .argument = column.max});
    for (const Rule& rule : catalog.all<Rule>())
        if (rule.columnId == column.columnId && rule.dataset == column.dataset)
            rules.push_back(rule);
    return rules;
}

Planner::Planner(const Catalog& catalog, const Dataset& dataset, const std::vector<const CanonicalColumn*>& columns,
                 const Lookups& lookups)
    : m_catalog(catalog), m_dataset(dataset), m_columns(columns), m_mappings(catalog, dataset.name),
      m_units(Units(catalog.all<UnitSpelling>())), m_valueMaps(columns.size())
{
    for (const CanonicalColumn* column : columns) {
        m_columnIndexes[column->columnId] = static_cast<int>(m_rules.size());
        m_rules.push_back(columnRulesOf(*column, lookups));
    }
    for (const ValueMapEntry& entry : catalog.all<ValueMapEntry>())
        if (const int column = m_columnIndexes.value(entry.columnId, -1); column >= 0 && entry.dataset == dataset.name)
            m_valueMaps[column].push_back(&entry);
}

std::vector<ColumnRule> Planner::columnRulesOf(const CanonicalColumn& column, const Lookups& lookups) const
{
    std::vector<ColumnRule> rules;
    if (column.nonDetects == ShownNonDetects::Limit || column.nonDetects == ShownNonDetects::HalfLimit)
        rules.push_back({&limitNeededRule, limitNeededRule.wording.severity});
    if (isRole(column))
        rules.push_back({&knownRoleRule, knownRoleRule.wording.severity, namesOf<Role>().join(", ")});
    for (const Rule& rule : rulesOf(column, m_catalog)) {
        const RuleKind* kind = kindOf(rule);
        if (!kind || !kind->isAboutValues())
            continue;
        rules.push_back({kind, rule.severity});
        if (kind->prepare)
            kind->prepare({rule.argument, column.type, m_catalog, lookups}, rules.back());
    }
    return rules;
}

const ColumnPlan& Planner::basisFor(int column, const QString& vendor)
{
    const auto [entry, isNew] = m_bases.try_emplace({column, vendor});
    ColumnPlan& plan = entry->second;
    if (!isNew)
        return plan;
    const CanonicalColumn& definition = *m_columns[column];
    const auto isOfColumn = [&](const auto& row) {
        return row.columnId == definition.columnId && row.dataset == definition.dataset;
    };
    if (!m_flags.contains(vendor))
        m_flags[vendor] = Shared(Flags(m_catalog.all<FlagMeaning>(), vendor));
    plan = {.type = definition.type,
            .unit = unitOf(definition),
            .vendor = *m_catalog.vendorNamed(vendor),
            .units = m_units,
            .flags = m_flags[vendor],
            .rules = m_rules[column],
            .isReportDate = definition.columnId == m_dataset.reportDateColumn,
            .isRole = isRole(definition),
            .isDetail = isDetail(definition)};
    plan.vendor.priority = 0;
    plan.vendor.inboxFolder = plan.vendor.inboxPattern = QString();
    std::ranges::copy_if(m_catalog.all<UnitFactor>(), std::back_inserter(plan.factors), isOfColumn);
    if (std::ranges::any_of(m_valueMaps[column],
                            [&](const ValueMapEntry* one) { return one->vendor.isEmpty() || one->vendor == vendor; }))
        plan.valueMap = Shared(ValueMap(m_valueMaps[column], vendor));
    for (const ColumnDefault& fallback : m_catalog.all<ColumnDefault>()) {
        if (isOfColumn(fallback) && fallback.vendor == vendor) {
            plan.fallback = fallback.value.toStdString();
            plan.isConstant = fallback.isConstant;
        }
    }
    if (namesSender(definition) && plan.fallback.empty())
        plan.fallback = vendor.toStdString();
    return plan;
}

Shared<Dictionary> Planner::referenceFor(const Mapping& mapping)
{
    if (mapping.reference.isEmpty())
        return {};
    Shared<Dictionary>& known = m_references[{mapping.reference, mapping.referenceField}];
    if (!known) {
        Dictionary values;
        const ReferenceCells cells = cellsOfReference(m_catalog, mapping.reference);
        const std::string field = mapping.referenceField.toStdString();
        for (size_t i = 0; i < cells.size(); ++i)
            if (cells.fields[i] == field)
                values.add(cells.keys[i], cells.values[i]);
        // A key that lacks the field has an empty value.
        for (size_t i = 0; i < cells.size(); ++i)
            if (cells.fields[i] != field && (i == 0 || cells.keys[i] != cells.keys[i - 1]))
                values.add(cells.keys[i]);
        known = Shared(std::move(values));
    }
    return known;
}

Shared<MappedTable> Planner::plan(const BronzeTable& table, const TableCorrections& corrections)
{
    if (!corrections.bySlot.empty() || !corrections.verdicts.empty() || table.table->layout.longForm.isSet() ||
        m_mappings.hasOwn(table))
        return Shared(planAnew(table, corrections));
    auto& [last, plan] = m_lastPlans[{table.delivery->vendor, table.entry->feedId}];
    const auto isSame = [](const Attribute& a, const Attribute& b) {
        return a.name == b.name && a.unit == b.unit && a.unitAttribute == b.unitAttribute &&
               a.foldedName == b.foldedName && (a.filled > 0) == (b.filled > 0);
    };
    if (!last || !std::ranges::equal(last->attributes, table.table->attributes, isSame))
        plan = Shared(planAnew(table, corrections));
    last = table.table.get();
    return plan;
}

MappedTable Planner::planAnew(const BronzeTable& bronze, const TableCorrections& corrections)
{
    const Table& table = *bronze.table;
    const QString& vendor = bronze.delivery->vendor;
    MappedTable plan;
    std::map<int, ColumnPlan> columns;
    const auto planOf = [&](int column) -> ColumnPlan& {
        return columns.try_emplace(column, basisFor(column, vendor)).first->second;
    };
    const auto addSource = [&](int attribute, const Mapping& mapping, int column) {
        const LongParts parts = table.slotOf(attribute) == table.parts.value
                                    ? table.parts
                                    : LongParts{.unit = table.attributes[attribute].unitAttribute};
        const auto companion = [&](const QString& name, int ofLayout) {
            const int found = name.isEmpty() ? ofLayout : attributeNamed(table, name);
            if (found >= 0)
                plan.companions.set(found);
            else if (!name.isEmpty())
                plan.missing.emplace_back(column, name);
            return corrections.inputOf(table, found);
        };
        const auto patternOf = [](const QString& text) { return text.isEmpty() ? Pattern() : Pattern(text); };
        const Mapping recipe = isNumeric(m_columns[column]->type)
                                   ? withClockOf(table.attributes[attribute], recipeOf(mapping))
                                   : recipeOf(mapping);
        Source source{corrections.inputOf(table, attribute),
                      companion(mapping.unitAttribute, parts.unit),
                      companion(mapping.flagAttribute, parts.flag),
                      companion(mapping.limitAttribute, parts.limit),
                      companion(mapping.limitUnitAttribute, -1),
                      companion(mapping.joinAttribute, -1),
                      {},
                      {},
                      recipe,
                      patternOf(mapping.extract),
                      patternOf(recipe.find),
                      referenceFor(mapping),
                      isMeasurement(*m_columns[column]) ? corrections.verdictsOf(table, attribute)
                                                        : Shared<Corrections>()};
        if (mapping.letterCase == LetterCase::AsWritten && m_columns[column]->type == DataType::String) {
            source.caseOfLookedUp = m_columns[column]->letterCase;
            // A reference table is asked for the key as it is written.
            source.mapping.letterCase = source.reference ? LetterCase::AsWritten : source.caseOfLookedUp;
        }
        // A mapping with a unit or a factor has answered for what the file says.
        if (!source.unit.isSet() && attribute < table.width && isNumeric(m_columns[column]->type) &&
            !planOf(column).unit.isEmpty() && (mapping.unit + mapping.factor + mapping.offset).isEmpty() &&
            !mapping.ignoresStatedUnit)
            source.unit = companion(nameOfOwnUnits(table, attribute), -1);
        static const QRegularExpression limitUnits = WordList("limit unit").pattern();
        if (!source.limitUnit.isSet() && source.limit.isSet())
            source.limitUnit = companion(nameBeside(table, source.limit.attribute, limitUnits), -1);
        if (m_columns[column]->type == DataType::Timestamp) {
            static const QRegularExpression halves = WordList("names of halves of days").pattern();
            const int time = source.join.isSet() ? source.join.attribute : attribute;
            source.halfOfDay = companion(nameBeside(table, time, halves), -1);
            source.zone = companion(nameOfZones(table, source.halfOfDay.isSet() ? time + 1 : time), -1);
        }
        if (source.zone.attribute == source.join.attribute)
            source.zone = {};
        planOf(column).sources.push_back(std::move(source));
    };

    for (int attribute = 0; attribute < std::ssize(table.attributes); ++attribute) {
        plan.mappings.push_back(m_mappings.find(bronze, table.attributes[attribute]));
        // No edit can map to a computed column. If a damaged file does, the attribute needs mapping again.
        std::erase_if(plan.mappings.back(), [this](const Mapping* mapping) {
            const int column = m_columnIndexes.value(mapping->columnId, -1);
            return column >= 0 && !m_columns[column]->formula.isEmpty();
        });
        for (const Mapping* mapping : plan.mappings.back()) {
            const int column = m_columnIndexes.value(mapping->columnId, -1);
            plan.isMapped |= column >= 0;
            if (column >= 0 && !planOf(column).isConstant)
                addSource(attribute, *mapping, column);
        }
    }
    for (const ColumnDefault& fallback : m_catalog.all<ColumnDefault>())
        if (const int column = m_columnIndexes.value(fallback.columnId, -1);
            plan.isMapped && column >= 0 && fallback.vendor == vendor && fallback.dataset == m_dataset.name)
            planOf(column);
    for (int column = 0; plan.isMapped && column < std::ssize(m_columns); ++column)
        if (namesSender(*m_columns[column]))
            planOf(column);
    for (auto& [column, own] : columns)
        plan.columns[column] = Shared(std::move(own));
    return plan;
}

} // namespace cupel
