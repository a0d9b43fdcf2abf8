#pragma once

#include "core/silver/plans/column_plan.h"

namespace cupel {

/// In quotes, and whole unless it is very long: what matters may come at its end.
QString quotedNote(const Note& note);
/// As SourceConventions::placeOfUnit has it: "the note in A1".
QString placeOfNote(const Note& note);

// What a table's titles and footnotes say of its values.

/// A unit that a note names, and that converts to a column's.
struct NotedUnit {
    const Note* note = nullptr;
    QString unit;
    /// It is said of the attribute or of the whole table, as in "All results in µg/L", and no note says otherwise.
    bool isSure = false;
    /// It is a bare scale, and would be sure if the table had no other figures: "Figures in thousands".
    bool isScaleOfAll = false;
};

/// Without those that are said of other attributes.
std::vector<NotedUnit> unitsInNotes(const Table& table, int attribute, const ColumnPlan& plan);

/// The -9999 of "Missing value: -9999", or the .. of ".. not available".
QStringList missingCodesIn(std::span<const Note> notes);

/// "dmy" or "mdy", if the attribute's header or a note spells it out; otherwise empty.
QString dateOrderStated(const Table& table, int attribute);

/// The UTC+10 of "All times are UTC+10"; or nothing.
QString zoneInNotes(const Table& table);

/// One that says that a minus sign stands for "less than"; or null.
const Note* noteOnNegatives(const Table& table);

} // namespace cupel
