#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Asks about a note that says how values are to be read, where nothing has applied it or asked already. A note that
/// a vendor sends again is not asked about once it is waived.
Status addNoteDoubts(Silver& silver, const Scope& tables);

/// Whether a column is read in a unit that it has from the note.
bool givesUnit(const Note& note, const SilverTable& state);

} // namespace cupel
