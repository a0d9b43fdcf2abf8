#pragma once

#include "core/silver/column_plan.h"

namespace cupel {

/// Finds the unit that each value of a source is in, and what takes it to its column's.
class UnitReader {
public:
    struct Route {
        Problem problem = Problem::None;
        /// For a message about the problem.
        QString detail;
        QString from;
        /// To the column's unit, and that with the mapping's own factor and offset.
        Conversion toUnit;
        Conversion whole;
    };

    /// All but the store must outlive the reader.
    UnitReader(const ChunkStore& store, const Table& table, const ColumnPlan& plan, const Source& source,
               const SourceHabits& habits);

    /// Whether text after a number is a unit, and not just any word.
    bool isUnit(std::string_view suffix) const;
    /// `suffix` is the unit in the value itself, if it has one. The route lasts as long as the reader.
    const Route& routeOf(int64_t record, std::string_view suffix)
    {
        return m_cells || !suffix.empty() ? statedRoute(record, suffix) : m_usual;
    }
    /// For a value that is in the column's unit by its nature, such as the duration 1:30:00.
    const Route& direct() const { return m_direct; }
    void explain(const Route& route, std::string_view suffix, std::string_view number, Trail& trail) const;
    Status status() const { return m_cells ? m_cells->status() : Status(); }

private:
    const Route& statedRoute(int64_t record, std::string_view suffix);
    Route routeFrom(const QString& stated) const;

    const ColumnPlan& m_plan;
    const Mapping& m_mapping;
    const SourceHabits& m_habits;
    std::optional<InputCursor> m_cells;
    Conversion m_own;
    Route m_usual;
    Route m_direct;
    std::map<std::string, Route, std::less<>> m_routes;
};

} // namespace cupel
