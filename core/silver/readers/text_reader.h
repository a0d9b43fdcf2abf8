#pragma once

#include "core/silver/plans/column_plan.h"
#include "core/silver/values/formatting.h"

namespace cupel {

bool changesText(const ColumnPlan& plan, const Source& source);

/// Reads a source's text and changes it as its mapping says, before it has a type.
class TextReader {
public:
    struct Text {
        CellText cell;
        Problem problem = Problem::None;
        /// The text that the column's value map was asked for, if it neither has it nor gives it.
        std::string_view unmatched;
    };

    /// The plan, which the source is of, must outlive the reader.
    TextReader(const ChunkStore& store, const Table& table, const ColumnPlan& plan, const Source& source);

    /// The text is trimmed, and lasts until the next call.
    [[gnu::always_inline]] Text at(int64_t record, Trail* trail = nullptr)
    {
        CellText cell = m_cells.at(record);
        cell.text = trimmed(cell.text);
        if (hasStruckText(cell.text))
            return {.problem = Problem::StruckText};
        return m_changesText ? changed(cell, record, trail) : Text{cell};
    }
    /// The text that a value map is asked for.
    std::string_view beforeMap(int64_t record)
    {
        changed({trimmed(m_cells.at(record).text)}, record, nullptr);
        return trimmed(m_text);
    }
    bool changesText() const { return m_changesText; }
    /// The `detail` of messageOf().
    QString detailOf(Problem problem) const;
    Status status() const;

private:
    Text changed(CellText cell, int64_t record, Trail* trail);
    bool isNoValue(std::string_view text) const;
    void join(int64_t record);
    std::string withItsMarks(std::string_view piece, bool isOfRange) const;
    Problem reshape(Trail* trail);
    Text lookUp(CellText cell, Trail* trail);

    const ColumnPlan& m_plan;
    const Source& m_source;
    InputCursor m_cells;
    std::optional<InputCursor> m_joined;
    std::optional<InputCursor> m_halves;
    std::optional<InputCursor> m_zones;
    bool m_changesText;
    MissingWords m_missingWords;
    std::string m_separator;
    std::string m_replacement;
    std::string m_text;
    std::string m_lookedUp;
};

} // namespace cupel
