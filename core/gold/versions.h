#pragma once

#include "core/gold/gold.h"

namespace cupel {

/// What the merge made of each record. Records are known by their numbers in Silver::records.
class Versions {
public:
    /// Gold must outlive it.
    explicit Versions(const Gold& gold);
    /// Only for the records of these rows, and those that are in none. Each row comes once.
    Versions(const Gold& gold, Rows rows);

    /// A record that passed is in gold while it gives its row a value or is the row's strongest.
    Fate fateOf(int64_t number) const;
    std::map<Fate, int64_t> countFates(const Scope& scope) const;

    // The same vendor's records of the same key, and in a long table of the same result, that come just before and
    // after one; -1 for none.
    int64_t earlierOf(int64_t number) const { return m_earlier.empty() ? -1 : int64_t{m_earlier[number]} - 1; }
    int64_t laterOf(int64_t number) const { return m_later.empty() ? -1 : int64_t{m_later[number]} - 1; }

private:
    void findBeaten(int64_t row);
    void linkVersions(const std::vector<int64_t>& mergedRows);

    const Gold& m_gold;
    const Silver& m_silver;
    std::vector<int> m_mergedColumns;
    Bitmap m_beaten;
    // Numbers plus one, so that zero is none.
    std::vector<uint32_t> m_earlier;
    std::vector<uint32_t> m_later;
};

/// "605 records: 598 in gold, 4 superseded, 3 quarantined".
QString describeFates(const std::map<Fate, int64_t>& counts);

} // namespace cupel
