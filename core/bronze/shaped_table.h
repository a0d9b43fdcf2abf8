#pragma once

#include "core/bronze/table.h"

namespace cupel {

/// Gives a table whose layout has a shape its records, its attributes, its totals and its notes.
void addShape(const SheetView& sheet, Table& table);

/// A field whose cell is the first block's or the first heading's names that attribute, and is none of its own.
/// Returns whether it did.
bool nameShapedAttribute(const Field& field, Table& table);

/// Why the attribute's cell is this record's, in a sentence; empty if it is in the record's own row and its alone.
QString belongingOf(const Table& table, int64_t record, int attribute);

} // namespace cupel
