#pragma once

#include "core/read/pdf/fields.h"

namespace cupel::pdf {

/// The tables that upright and level rules mark out. Their words are taken out of `words`, but not a title or a note
/// that has a whole row at the top or the foot.
std::vector<PrintedTable> takeRuledTables(std::vector<PrintedWord>& words, const PageRules& rules,
                                          const FieldReader& fields);

} // namespace cupel::pdf
