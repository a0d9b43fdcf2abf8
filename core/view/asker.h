#pragma once

#include "core/view/file_questions.h"

// The parts of questionAbout().

namespace cupel {

/// What a question about one group of a table's findings is made from.
class Asker {
public:
    Asker(const Silver& silver, int table, const FindingGroup& group)
        : m_silver(silver), m_index(table), m_table(silver.bronze->table(table)), m_delivery(silver.deliveryOf(table)),
          m_group(group), m_findings(silver, table)
    {
    }

protected:
    /// Puts the group's topic into its column's mappings.
    Command fillingIn(QString Mapping::*member, const QString& editName) const;
    /// Changes those of the group's column. A column of marks is the flag of all that it marks, so there it is all.
    Command changingMappings(const std::function<void(Mapping&)>& change, const QString& editName) const;

    /// Whether another table has the note or the attribute that the question is about.
    bool holdsFor(int table) const;
    /// All the mappings of one attribute, or copies for just those tables. An answer would misread or quarantine the
    /// others.
    std::vector<Mapping> sparingOthers(const std::vector<Mapping>& mappings) const;

    const Silver& m_silver;
    int m_index;
    const Table& m_table;
    const Delivery& m_delivery;
    const FindingGroup& m_group;
    FindingReader m_findings;
};

/// For one feed or one table. It is a new row, unless it held for just that before.
Mapping narrowed(Mapping mapping, const QString& vendor, int64_t feedId, int64_t tableId);

Command puttingMappings(const std::vector<Mapping>& mappings, const QString& editName);
Command puttingFactor(const UnitFactor& factor);
Command deciding(const QString& name, const std::vector<Decision>& decisions);

/// Those that ask what another attribute says of a column's values.
Result<std::optional<Question>> questionAboutNeighbour(const Silver& silver, int table, const FindingGroup& group);

/// Those that ask which rows, tables or files count.
Result<std::optional<Question>> questionAboutRecords(const Silver& silver, int table, const FindingGroup& group);

} // namespace cupel
