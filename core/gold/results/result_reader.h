#pragma once

#include "core/gold/findings/disagreement.h"
#include "core/gold/results/detail_sources.h"
#include "core/gold/results/results.h"

namespace cupel {

/// What a result has for a detail.
struct DetailValue {
    HeldValue value;
    /// -1 for a constant, or for none.
    int attribute = -1;
};

/// Reads results one by one, with all that belongs to them. For one thread; fastest table by table.
class ResultReader {
public:
    explicit ResultReader(const Gold& gold) : ResultReader(gold.silver()) { m_gold = &gold; }
    /// Only for results that have no row.
    explicit ResultReader(const Silver& silver);

    /// The canonical columns that are details, with what each is used for.
    const std::vector<std::pair<int, DetailUse>>& details() const { return m_details; }
    bool has(DetailUse use) const { return std::ranges::count(m_details, use, &std::pair<int, DetailUse>::second) > 0; }

    /// -1 for one that is computed.
    int attributeOf(const LabResult& result);
    /// As the vendor reported it, before a steward qualified or rejected it.
    HeldValue reported(const LabResult& result);
    /// Empty unless the result is a recovery in percent, and not an amount.
    std::string recoveryOf(const LabResult& result);
    /// That of a non-detect, the one beside the result, or else its detail; in the result's unit.
    std::string limitOf(const LabResult& result);
    /// A steward's rejection or qualification, or null.
    const Decision* verdictOn(const LabResult& result);
    /// "E4", or "E4,E5" for one that is computed.
    std::string cellsOf(const LabResult& result);

    /// An amount is in the result's unit, unless its column has one of its own.
    DetailValue detail(const LabResult& result, int column);
    /// From the first detail of that use which the result has. An amount is in the result's unit.
    HeldValue detail(const LabResult& result, DetailUse use);
    /// All of them in the order of their columns, each ended by a unit separator.
    std::string joinedDetails(const LabResult& result);
    /// The value of any column for the result: its detail, or else that of its sample.
    std::string about(const LabResult& result, int column);

    /// Whether all the cells so far could be fetched.
    Status status() const;

private:
    /// Moves to the result's table, and returns its record.
    int64_t visit(const LabResult& result);
    /// Null if the table gives the column nothing.
    ColumnReader* readerOf(int column);
    SourceReader* sourceOf(const LabResult& result);
    HeldValue inRow(int64_t row, int column);
    bool isComputed(const LabResult& result) const { return !m_silver.columns[result.column]->formula.isEmpty(); }
    bool isOfWholeRow(const LabResult& result) const
    {
        return result.row >= 0 && isComputed(result) && m_gold->isOfWholeRow(result.row, result.column);
    }
    void toUnitOf(const LabResult& result, const QString& unit, HeldValue& amount);

    const Gold* m_gold = nullptr;
    const Silver& m_silver;
    std::vector<std::pair<int, DetailUse>> m_details;
    int m_table = -1;
    // Of that table.
    std::map<int, ColumnReader> m_readers;
    std::map<std::array<int, 3>, DetailSource> m_sources;
    Status m_status;
};

/// Calls `visit(place)` for each of the results, in the order in which a ResultReader is fastest.
void inOrderOfRecords(std::span<const LabResult> results, const std::function<void(size_t place)>& visit);
/// A cell for each result, in their order.
Result<TextColumn> readEach(const Gold& gold, std::span<const LabResult> results, bool areNumbers,
                            const std::function<std::string(ResultReader&, const LabResult&)>& text);

} // namespace cupel
