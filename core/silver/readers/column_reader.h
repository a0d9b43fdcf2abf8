#pragma once

#include "core/silver/readers/source_reader.h"

namespace cupel {

/// One record's outcome for a canonical column, before the column's rules.
struct Outcome {
    Value value;
    /// The attribute that the value came from, or would have. -1 in a long table's records of other results.
    int attribute = -1;
    /// Another attribute that is mapped to the column, and has a different value.
    int rival = -1;
    /// No cell gives the value: it is the vendor's default or constant, or computed with every input empty.
    bool isFallback = false;
    /// It is computed, and the record has a cell for one of the inputs.
    bool hasInputCell = false;

    bool hasCell() const { return attribute >= 0 || hasInputCell; }
};

/// Reads a canonical column of a table. What it returns lasts until the next call.
class ColumnReader {
public:
    /// All must outlive the reader. The scan needs only its plan and its conventions.
    ColumnReader(const ChunkStore& store, const Table& table, const ColumnScan& scan);

    Outcome read(int64_t record)
    {
        if (m_plain && !m_notPlain.test(record))
            return {{plainAt(record)}, m_plan.sources.front().cell.attribute};
        return evaluate(record);
    }
    /// False is certain: in a long table, the record is of another result.
    bool mayHaveValue(int64_t record) const;
    /// Only the value, which is quicker. The scan must be complete.
    Value valueAt(int64_t record);
    /// Works the value out from its sources or its formula, whatever the scan has found.
    Outcome evaluate(int64_t record);
    /// The attribute must be one of the plan's sources.
    SourceReader& sourceOf(int attribute);
    /// The `detail` of messageOf() for the problem of the outcome that was just read.
    QString detailOf(const Outcome& outcome);
    /// Whether all the cells so far could be fetched.
    Status status() const;

private:
    /// Made when first needed, which for a column of plain cells is never.
    std::vector<SourceReader>& sources();
    Outcome compute(int64_t record);
    std::string_view plainAt(int64_t record);

    const ChunkStore& m_store;
    const Table& m_table;
    const ColumnPlan& m_plan;
    std::span<const SourceConventions> m_conventions;
    const Bitmap& m_notPlain;
    const ColumnScan& m_scan;
    size_t m_keptHint = 0;
    /// What valueAt() last worked out, while nothing else has been.
    int64_t m_lastRecord = -1;
    Value m_lastValue;
    std::string m_plainBuffer;
    std::optional<RecordCursor> m_plain;
    std::vector<SourceReader> m_sources;
    std::vector<std::unique_ptr<ColumnReader>> m_inputs;
    std::unique_ptr<FormulaEvaluator> m_evaluator;
    std::vector<std::string_view> m_texts;
};

/// In a long table, a Measured attribute has a cell in only some of the records.
inline bool hasCell(const Table& table, int attribute, int64_t record)
{
    return table.slotOf(attribute) != table.parts.value || table.resultOf[record] == attribute;
}

} // namespace cupel
