#pragma once

#include "core/read/pdf/fields.h"

namespace cupel::pdf {

/// Takes paragraphs out of the lines, since they may stand beside a table, and returns them as lines of their own.
PrintedLines takeProse(PrintedLines& lines, const Rulings& level);

/// The tables that only the alignment of their text marks out. Their lines are taken out of `lines`. `before` is the
/// table that one without a header may go on from.
std::vector<PrintedTable> takeOpenTables(PrintedLines& lines, const PageRules& rules, const FieldReader& fields,
                                         const PrintedTable* before);

} // namespace cupel::pdf
