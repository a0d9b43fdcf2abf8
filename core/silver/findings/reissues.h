#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Whether a table's words or keys suggest that it is another issue of `earlier`, its vendor's last.
std::optional<FindingGroup> doubtOfReissue(const Silver& silver, int table, int earlier);

/// The warning that a table may be the earlier one again.
FindingGroup sentTwice(const Silver& silver, int earlier, const QString& detail);

} // namespace cupel
