#pragma once

#include "core/silver/silver.h"

#include "core/catalog/categories.h"
#include <atomic>
#include <limits>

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
    /// A vendor's default does not count: it stands only where no member has a value.
    bool hasValue(int64_t member, int column) const;
    /// False is certain, and true is not.
    bool mayHaveSeveralValues(int64_t row, int column) const { return onlyHolderOf(row, column) == severalGivers; }
    /// The member whose value the row shows, or -1. A computed value has one only if its record also gives the row all
    /// of its inputs, so that it never outlives one.
    int64_t winnerOf(int64_t row, int column) const;
    /// Whether a computed value has its inputs from several records, and so is worked out from the merged row.
    bool isOfWholeRow(int64_t row, int column) const { return giverOf(row, column) == severalGivers; }
    /// The winner; or, for a value of the whole row, the strongest record that gives it an input.
    int64_t leadOf(int64_t row, int column) const;
    /// The rows in which such a value is not empty.
    Result<Bitmap> wholeRowValues(int column, const Job& job) const;
    /// Gives the value of a formula in each of the rows, with why it failed if it did.
    Status evaluate(const Formula& formula, DataType type, Rows rows,
                    const std::function<Status(size_t place, const Value&, const QString& failure)>& visit) const;
    /// The column must be computed.
    const Formula& formulaOf(int column) const;
    std::vector<int64_t> winnersOf(Rows rows, int column) const;
    /// Whether its values follow from those of other columns, and so never compete.
    bool followsInputs(int column) const { return !m_inputs[column].empty(); }
    /// The mapped columns behind such a column.
    const std::vector<int>& inputsOf(int column) const { return m_inputs[column]; }
    /// The winner, or for an empty value the strongest member.
    int64_t memberFor(int64_t row, int column) const
    {
        const int64_t winner = leadOf(row, column);
        return winner < 0 ? membersOf(row).front() : winner;
    }
    /// The members that still have a say in a value, the winner first: from each vendor, those of the last delivery
    /// that gave one. If their values differ, that is a conflict.
    std::vector<int64_t> contendersOf(int64_t row, int column) const;
    /// The steward's pick among the contenders, or null.
    const Decision* pickOf(int64_t row, int column) const;

    /// Whether its first rows are sure to be those of an earlier gold: the same records, read in the same way.
    bool continues(const Gold& earlier) const;

    /// Nothing for a record that did not pass.
    std::optional<int64_t> rowOf(int table, int64_t record) const;
    /// The row with this key, given as a steward would type it.
    Result<int64_t> rowWithKey(const QStringList& parts) const;
    /// The rows that have a record from one of these tables, ascending.
    std::vector<uint32_t> rowsFrom(const Scope& scope) const;

    /// With non-detects as the column says.
    Result<TextColumn> read(Rows rows, int column) const;
    /// Whatever the column says: `<0.5`.
    Result<TextColumn> readReported(Rows rows, int column) const;
    Result<TextColumn> read(Rows rows, int column, ValuePart part) const;
    /// The members may come in any order, with -1 for none.
    Result<TextColumn> readMembers(Rows members, int column, ValuePart part) const;

private:
    static constexpr uint32_t noRow = std::numeric_limits<uint32_t>::max();
    static constexpr int64_t severalGivers = -2;
    using Append = std::function<void(TextColumn&, const Value&)>;

    struct Pick {
        int64_t member;
        const Decision* decision;
    };

    /// For a column that few of a row's many members have a value in, as in a long table: by row, what onlyHolderOf()
    /// gives, plus two. Otherwise empty.
    struct Holders {
        /// The members that have been searched instead. A few rows are quicker to search than all are to index.
        std::atomic<int64_t> searched = 0;
        std::once_flag once;
        std::vector<uint32_t> ofRow;
    };

    /// The one member with a value or a default; -1 if there is none; severalGivers if it takes a search to tell.
    int64_t onlyHolderOf(int64_t row, int column) const;
    std::vector<uint32_t> findHolders(int column) const;
    /// To read from: a row of one record needs no search for its winner.
    std::vector<int64_t> membersFor(Rows rows, int column) const;
    int64_t strongestOf(int64_t row, int column) const;
    /// The one record that gives a merged row the inputs of a computed column; -1 if none does; or severalGivers.
    int64_t giverOf(int64_t row, int column) const;
    /// Puts the values of whole rows among the `cells` that were read from members.
    Result<TextColumn> withWholeRows(Result<TextColumn> cells, Rows rows, int column, const Append& append) const;
    void takeEachRecord();
    void group(KeyIndex& index);
    void takePicks();
    /// Nothing for a record that joins no other.
    std::optional<uint32_t> groupOf(int table, int64_t record) const;
    Result<int64_t> searchFor(uint32_t keyId, const QStringList& parts) const;

    SilverPtr m_silver;
    /// What rows are grouped by; null if each record is a row.
    KeyScanPtr SilverTable::*m_grouping = nullptr;
    /// By column, the mapped columns behind one that is computed and not part of the key.
    std::vector<std::vector<int>> m_inputs;
    std::vector<uint32_t> m_starts{0};
    std::vector<uint32_t> m_members;
    std::vector<uint32_t> m_rowOfGroup;
    std::map<int64_t, uint32_t> m_rowOfUnkeyedRecord;
    std::map<std::pair<int64_t, int>, Pick> m_picks;
    /// By column; empty unless rows have many members.
    mutable std::vector<Holders> m_holders;
};
using GoldPtr = std::shared_ptr<const Gold>;

} // namespace cupel
