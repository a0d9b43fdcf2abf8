#include "core/publish/bronze_file.h"
#include "core/publish/catalog_files.h"
#include "core/publish/conventions.h"
#include "core/publish/resolved_values.h"

namespace cupel {
namespace {

/// One mapping of an attribute, as it works out in one table.
struct Resolved {
    /// -1 where the attribute is ignored or unmapped.
    int column = -1;
    size_t source = 0;
    /// From `canonical_column_id` on.
    QVariantList fields = QVariantList(10);
    /// What else bears on its units.
    QStringList units;

    bool operator==(const Resolved& other) const { return fields == other.fields && units == other.units; }
};

/// An attribute of one table.
struct Use {
    int table = 0;
    std::vector<Resolved> mappings;
    /// What holds of this table says nothing of the vendor's others.
    bool isSpecial = false;
};

/// The vendor, the attribute, its heading if that matters, and whether its name stands alone.
using Spelling = std::tuple<QString, QString, QString, bool>;

Resolved resolve(const Silver& silver, int index, int attribute, const Mapping& mapping)
{
    const int column = silver.columnIndex(mapping.columnId);
    if (column < 0)
        return {};
    const Table& table = silver.bronze->table(index);
    const ColumnScan& scan = *silver.tables[index].columns[column];
    const size_t which = scan.plan.sourceIndex(attribute);
    const Source& source = scan.plan.sources[which];
    const SourceConventions& conventions = scan.conventions[which];
    const auto nameOf = [&](const Input& input) {
        return input.isSet() ? table.attributes[input.attribute].name : QString();
    };
    const auto [values, limits] = landedConventions(table, scan.plan, source, conventions);
    return {column,
            which,
            {mapping.columnId, nameOf(source.unit), nameOf(source.flag), nameOf(source.limit), nameOf(source.limitUnit),
             values, limits, mapping.author, mapping.mappedAt, mapping.notes},
            {QString::number(mapping.id), conventions.statedUnit, conventions.limitUnit,
             scan.plan.unit.isEmpty() && mapping.unit.isEmpty() ? conventions.firstUnit : QString()}};
}

Status gather(const Silver& silver, int index, std::map<Spelling, std::vector<Use>>& uses)
{
    const Table& table = silver.bronze->table(index);
    const SilverTable& state = silver.tables[index];
    const QString& vendor = silver.bronze->tables[index].delivery->vendor;
    Bitmap hasUnit;
    for (const ColumnScanPtr& scan : state.columns) {
        for (size_t i = 0; scan && isNumeric(scan->plan.type) && i < scan->plan.sources.size(); ++i)
            for (const Input& input : {scan->plan.sources[i].cell, scan->plan.sources[i].limit})
                if (input.isSet())
                    hasUnit.set(input.attribute);
    }
    const bool isFaulty = std::ranges::any_of(state.findings, [](const FindingGroup& group) {
        return group.problem == Problem::MixedUnits || group.problem == Problem::CompanionMissing;
    });
    for (int attribute = 0; attribute < std::ssize(table.attributes); ++attribute) {
        if (attribute == table.parts.value)
            continue;
        Use use{index, {}, isFaulty};
        for (const Mapping* mapping : state.mappings[attribute]) {
            use.mappings.push_back(resolve(silver, index, attribute, *mapping));
            use.isSpecial |= mapping->tableId != 0 || mapping->feedId != 0;
        }
        if (use.mappings.empty())
            use.mappings.emplace_back();
        CUPEL_ASSIGN(const QString heading,
                     hasUnit.test(attribute) ? headingOf(*silver.bronze->store, table, attribute) : QString());
        const Attribute& own = table.attributes[attribute];
        uses[{vendor, own.name, heading, !own.foldedName.isEmpty()}].push_back(std::move(use));
    }
    return {};
}

} // namespace

Result<DataFiles> mappingFiles(const Silver& silver, const TableKeys& keys, Job& job)
{
    std::map<Spelling, std::vector<Use>> uses;
    for (const int table : silver.scope)
        CUPEL_TRY(silver.tables[table].isCurrent() ? gather(silver, table, uses) : Status());
    // A landed file has no feed, so it cannot be told which mapping of such an attribute is its own.
    std::set<std::pair<QString, QString>> overridden;
    for (const Mapping& mapping : silver.bronze->catalog->all<Mapping>())
        if (mapping.feedId != 0 && mapping.dataset == silver.dataset)
            overridden.emplace(mapping.vendor, foldName(mapping.attribute));

    DataFile mappings("mappings", "mapping_id BIGINT, vendor_id, vendor_column_name, heading, stands_alone BOOLEAN, "
                                  "table_key, canonical_column_id, unit_attribute, flag_attribute, limit_attribute, "
                                  "limit_unit_attribute, conventions, limit_conventions, author, mapped_at, notes");
    DataFile resolvedFile("table_conventions", "table_key, mapping_id BIGINT, conventions, limit_conventions");
    ResolvedValues resolved;
    qint64 nextId = 1;
    job.begin(std::ssize(uses));
    for (const auto& [spelling, all] : uses) {
        const auto& [vendor, name, heading, standsAlone] = spelling;
        const auto usual = std::ranges::find(all, false, &Use::isSpecial);
        bool isShared = !overridden.contains({vendor, foldName(name)});
        for (const Use& use : all)
            isShared = isShared && (use.isSpecial || use.mappings == usual->mappings);
        qint64 sharedId = 0;
        for (const Use& use : all) {
            const bool shares = isShared && !use.isSpecial;
            const bool isNew = !shares || sharedId == 0;
            qint64 id = isNew ? std::exchange(nextId, nextId + std::ssize(use.mappings)) : sharedId;
            sharedId = shares ? id : sharedId;
            for (const Resolved& one : use.mappings) {
                if (isNew)
                    mappings.add(
                        QVariantList{id, vendor, name, heading, standsAlone, shares ? QString() : keys.at(use.table)} +
                        one.fields);
                if (one.column >= 0) {
                    const ColumnScan& scan = *silver.tables[use.table].columns[one.column];
                    const SourceConventions& conventions = scan.conventions[one.source];
                    if (isOrdered(scan.plan.type))
                        resolvedFile.add({keys.at(use.table), id, conventionsOf(conventions.values, scan.plan.type),
                                          scan.plan.sources[one.source].limit.isSet()
                                              ? conventionsOf(conventions.limits.numbers)
                                              : QString()});
                    CUPEL_TRY(resolved.add(silver, use.table, one.column, one.source, id, job));
                }
                ++id;
            }
        }
        job.advance(1);
    }
    DataFiles files = resolved.files();
    files.insert(files.begin(), {mappings, resolvedFile});
    return files;
}

} // namespace cupel
