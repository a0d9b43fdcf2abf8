#include "core/catalog/rows.h"
#include "core/publish/bronze_file.h"
#include "core/publish/catalog_files.h"
#include "core/publish/conventions.h"

#include <set>

namespace cupel {

namespace {

/// A row for each mapping and each spelling that it has met. The first has the mapping's own id, by which silver and
/// the facts refer to it.
class MappingFile {
public:
    explicit MappingFile(const Silver& silver) : m_silver(silver), m_catalog(*silver.bronze->catalog)
    {
        m_nextId = m_catalog.all<Mapping>().empty() ? 1 : m_catalog.all<Mapping>().back().id + 1;
    }

    Status addTable(int index, const QString& tableKey)
    {
        static const Mapping unmapped;
        const Table& table = m_silver.bronze->table(index);
        for (int attribute = 0; attribute < std::ssize(table.attributes); ++attribute) {
            const Mappings& own = m_silver.tables[index].mappings[attribute];
            for (const Mapping* mapping : own.empty() ? Mappings{&unmapped} : own)
                CUPEL_TRY(attribute == table.parts.value ? Status() : addUse(index, tableKey, attribute, *mapping));
        }
        return {};
    }

    /// With the mappings that no table has met yet.
    DataFile finish()
    {
        for (const Mapping& mapping : m_catalog.all<Mapping>())
            if (mapping.dataset == m_silver.dataset && mapping.tableId == 0 && !m_usedIds.contains(mapping.id))
                add(mapping, {mapping.vendor, mapping.attribute, {}, true, {}},
                    {mapping.unitAttribute,
                     mapping.flagAttribute,
                     mapping.limitAttribute,
                     mapping.limitUnitAttribute,
                     {},
                     {}});
        return m_file;
    }

private:
    Status addUse(int index, const QString& tableKey, int attribute, const Mapping& mapping)
    {
        const Table& table = m_silver.bronze->table(index);
        const int column = m_silver.columnIndex(mapping.columnId);
        const ColumnScan* scan = column < 0 ? nullptr : m_silver.tables[index].columns[column].get();
        QVariantList reading(6);
        QString heading;
        if (scan && !scan->plan.isConstant) {
            const size_t which = scan->plan.sourceIndex(attribute);
            const Source& source = scan->plan.sources[which];
            const auto nameOf = [&](const Input& input) {
                return input.isSet() ? table.attributes[input.attribute].name : QString();
            };
            const auto [values, limits] = mappedConventions(table, scan->plan, source, scan->conventions[which]);
            reading = {nameOf(source.unit),
                       nameOf(source.flag),
                       nameOf(source.limit),
                       nameOf(source.limitUnit),
                       values,
                       limits};
            CUPEL_ASSIGN(heading,
                         isNumeric(scan->plan.type) ? headingOf(*m_silver.bronze->store, table, attribute) : QString());
        }
        const Attribute& own = table.attributes[attribute];
        add(mapping,
            {m_silver.deliveryOf(index).vendor, own.name, heading, !own.foldedName.isEmpty(),
             mapping.tableId != 0 || mapping.feedId != 0 ? tableKey : QString()},
            reading);
        return {};
    }

    void add(const Mapping& mapping, const QVariantList& spelling, const QVariantList& reading)
    {
        if (!m_spellings.emplace(mapping.id, QVariant(spelling).toStringList()).second)
            return;
        const qint64 id = mapping.id != 0 && m_usedIds.insert(mapping.id).second ? mapping.id : m_nextId++;
        m_file.add(QVariantList{id} + spelling + QVariantList{mapping.columnId} + reading +
                   QVariantList{mapping.author, mapping.mappedAt, mapping.notes, stored(mapping.feedId)});
    }

    const Silver& m_silver;
    const Catalog& m_catalog;
    DataFile m_file{"mappings",
                    "mapping_id BIGINT, vendor_id, vendor_column_name, heading, stands_alone BOOLEAN, "
                    "table_key, canonical_column_id, unit_attribute, flag_attribute, limit_attribute, "
                    "limit_unit_attribute, conventions, limit_conventions, author, mapped_at, notes, feed_id BIGINT"};
    std::set<std::pair<int64_t, QStringList>> m_spellings;
    std::set<int64_t> m_usedIds;
    int64_t m_nextId;
};

} // namespace

Result<DataFile> mappingFile(const Silver& silver, const TableKeys& keys)
{
    MappingFile file(silver);
    for (const auto& [table, key] : keys)
        CUPEL_TRY(silver.tables[table].isCurrent() ? file.addTable(table, key) : Status());
    return file.finish();
}

} // namespace cupel
