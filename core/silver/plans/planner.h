#pragma once

#include "core/silver/plans/column_plan.h"
#include "core/silver/plans/mapping_index.h"

namespace cupel {

/// Its own `required`, `min` and `max`, and then its rows of the table `rules`.
std::vector<Rule> rulesOf(const CanonicalColumn& column, const Catalog& catalog);

struct MappedTable {
    /// Per attribute.
    std::vector<Mappings> mappings;
    /// By canonical column.
    std::map<int, Shared<ColumnPlan>> columns;
    /// Attributes that belong to another's value.
    Bitmap companions;
    /// A column, and an attribute that its mapping names and the table lacks.
    std::vector<std::pair<int, QString>> missing;
    bool isMapped = false;
};

/// Gathers from the catalog what bears on each column of a dataset's tables.
class Planner {
public:
    Planner(const Catalog& catalog, const Dataset& dataset, const std::vector<const CanonicalColumn*>& columns,
            const Lookups& lookups);

    /// Tables that are alike get the same one.
    Shared<MappedTable> plan(const BronzeTable& table, const TableCorrections& corrections);
    /// All but the sources or the formula.
    const ColumnPlan& basisFor(int column, const QString& vendor);

private:
    std::vector<ColumnRule> columnRulesOf(const CanonicalColumn& column, const Lookups& lookups) const;

    MappedTable planAnew(const BronzeTable& table, const TableCorrections& corrections);
    Shared<Dictionary> referenceFor(const Mapping& mapping);

    const Catalog& m_catalog;
    const Dataset& m_dataset;
    const std::vector<const CanonicalColumn*>& m_columns;
    QHash<QString, int> m_columnIndexes;
    MappingIndex m_mappings;
    Shared<Units> m_units;
    std::vector<std::vector<ColumnRule>> m_rules;
    std::vector<std::vector<const ValueMapEntry*>> m_valueMaps;
    /// By vendor and feed, the last table that was planned.
    std::map<std::pair<QString, int64_t>, std::pair<const Table*, Shared<MappedTable>>> m_lastPlans;
    std::map<QString, Shared<Flags>> m_flags;
    std::map<std::pair<int, QString>, ColumnPlan> m_bases;
    std::map<std::pair<QString, QString>, Shared<Dictionary>> m_references;
};

} // namespace cupel
