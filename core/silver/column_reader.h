#pragma once

#include "core/bronze/table.h"
#include "core/silver/values.h"

namespace cupel {

/// An attribute that feeds a canonical column.
struct Source {
    int attribute = 0;
    /// The unit that its mapping states.
    QString unit;

    bool operator==(const Source&) const = default;
};

/// All of the catalog that bears on one canonical column of one table. While it stays equal, so do the results.
struct ColumnPlan {
    DataType type = DataType::String;
    std::string min;
    std::string max;
    bool isRequired = false;
    QString unit;
    QString decimalMark;
    QString thousandsMark;
    QString dateOrder;
    /// In the order of the table.
    std::vector<Source> sources;

    bool operator==(const ColumnPlan&) const = default;
};

/// One record's outcome for a canonical column.
struct Outcome {
    /// Its `problem` is the record's worst for this column.
    Value value;
    /// The attribute that the value came from, or would have.
    int attribute = -1;
    /// The attribute whose cell has the problem.
    int blamed = -1;
};

/// Reads, types and checks a canonical column of a table. What it returns lasts until the next call.
class ColumnReader {
public:
    /// `conventions` has one entry per source. The plan and the conventions must outlive the reader.
    ColumnReader(const ChunkStore& store, const Table& table, const ColumnPlan& plan,
                 std::span<const Conventions> conventions);

    Outcome read(int64_t record);

    /// One source's own value, before the column's rules.
    Value readSource(size_t source, int64_t record);

    /// The `detail` of messageOf() for an outcome that was just read.
    QString detailOf(const Outcome& outcome, int64_t record);

    /// Whether all the cells so far could be fetched.
    Status status() const;

private:
    struct Input {
        RecordCursor cells;
        /// The attribute is a long table's results, which have units, flags and limits beside them.
        bool isResult = false;
        bool hasOtherUnit = false;
        std::string buffer;
    };

    void qualify(Value& value, size_t source, int64_t record);
    Problem checkRange(const Value& value) const;
    QString statedUnit(size_t source, int64_t record);
    QString expectedUnit(size_t source) const;

    const Table& m_table;
    const ColumnPlan& m_plan;
    std::span<const Conventions> m_conventions;
    std::vector<Input> m_inputs;
    std::optional<RecordCursor> m_units;
    std::optional<RecordCursor> m_flags;
    std::optional<RecordCursor> m_limits;
};

} // namespace cupel
