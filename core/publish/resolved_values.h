#pragma once

#include "core/publish/data_file.h"
#include "core/silver/silver.h"

#include <set>

namespace cupel {

/// Resolves into data what the models do not work out themselves: the factor of each unit that is stated, whether the
/// letters after a number are a unit or a flag, and the value of each text of an unusual shape.
class ResolvedValues {
public:
    /// Goes through the cells of one source of a column. Fails for a value that SQL cannot convert exactly.
    Status add(const Silver& silver, int table, int column, size_t source, qint64 mappingId, const Job& job);
    DataFiles files() const { return {m_factors, m_suffixes, m_spellings}; }

private:
    class Scan;

    /// Adds the row unless the file has it.
    void addOnce(DataFile& file, const QVariantList& row, qsizetype keyColumns);

    DataFile m_factors{"unit_factors", "mapping_id BIGINT, is_limit BOOLEAN, stated_unit, limit_unit, factor, addend, "
                                       "is_exact BOOLEAN, cause"};
    DataFile m_suffixes{"suffixes", "mapping_id BIGINT, suffix, meaning"};
    DataFile m_spellings{"spellings", "mapping_id BIGINT, is_limit BOOLEAN, conventions, content, is_number BOOLEAN, "
                                      "value, qualifier, suffix, cause"};
    std::set<QStringList> m_added;
};

} // namespace cupel
