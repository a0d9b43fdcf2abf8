#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// The records that passed silver, grouped into rows. Values are resolved only when they are read.
class Gold {
public:
    explicit Gold(SilverPtr silver);

    const Silver& silver() const { return *m_silver; }
    int64_t rowCount() const { return std::ssize(m_starts) - 1; }
    int64_t recordCount() const { return std::ssize(m_members); }

    /// A row's records, as Silver::records numbers them. One that comes earlier beats those after it.
    std::span<const uint32_t> membersOf(int64_t row) const
    {
        return {m_members.data() + m_starts[row], m_members.data() + m_starts[row + 1]};
    }

    bool hasValue(int64_t member, int column) const;

    /// The member whose value the row shows, or -1.
    int64_t winnerOf(int64_t row, int column) const;

    /// Nothing for a record that did not pass.
    std::optional<int64_t> rowOf(int table, int64_t record) const;

    /// The row with this key, given as a steward would type it.
    Result<int64_t> rowWithKey(const QStringList& parts) const;

    /// The rows that have a record from one of these tables, ascending.
    std::vector<uint32_t> rowsFrom(const Scope& scope) const;

    Result<TextColumn> read(Rows rows, int column) const;

private:
    static constexpr uint32_t noRow = std::numeric_limits<uint32_t>::max();

    void takeEachRecord();
    void groupByKey();

    SilverPtr m_silver;
    std::vector<uint32_t> m_starts{0};
    std::vector<uint32_t> m_members;
    std::vector<uint32_t> m_rowOfKey;
};

using GoldPtr = std::shared_ptr<const Gold>;

} // namespace cupel
