#pragma once

#include "core/silver/plans/column_plan.h"

#include <set>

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
        bool changesValues = false;
    };

    /// All but the store must outlive the reader.
    UnitReader(const ChunkStore& store, const Table& table, const ColumnPlan& plan, const Source& source,
               const SourceConventions& conventions);
    UnitReader(UnitReader&&) = default;

    /// Whether text after a number is a unit, and not just any word.
    bool isUnit(std::string_view suffix);
    /// `suffix` is the unit in the value itself, if it has one. The route lasts as long as the reader.
    const Route& routeOf(int64_t record, std::string_view suffix)
    {
        return !suffix.empty() ? routeOf(suffix) : m_cells ? routeOf(trimmed(m_cells->at(record).text)) : m_usual;
    }
    /// For a unit as a value or its column of units states it, or for none.
    const Route& routeOf(std::string_view stated);
    /// For a value that is in the column's unit by its nature, such as the duration 1:30:00.
    const Route& direct() const { return m_direct; }
    void explain(const Route& route, std::string_view suffix, std::string_view number, Trail& trail) const;
    Status status() const { return m_cells ? m_cells->status() : Status(); }

private:
    Route routeFrom(const QString& stated) const;

    const ColumnPlan& m_plan;
    const Mapping& m_mapping;
    const SourceConventions& m_conventions;
    std::optional<InputCursor> m_cells;
    Conversion m_own;
    Route m_usual;
    Route m_direct;
    std::map<std::string, Route, std::less<>> m_routes;
    /// The one of them that was asked for last, or null.
    const std::pair<const std::string, Route>* m_last = nullptr;
    std::set<std::string, std::less<>> m_knownSuffixes;
};

/// What is taken for granted of values in the stated unit, which may be empty: "in mg/L", "as N". Empty for nothing.
QString assumptionAbout(const ColumnPlan& plan, const QString& stated);

} // namespace cupel
