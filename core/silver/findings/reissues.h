#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// Whether a table's words or keys suggest that it is another issue of `earlier`, its vendor's last.
std::optional<FindingGroup> doubtOfReissue(const Silver& silver, int table, int earlier);

/// The warning that a table may be the earlier one again.
FindingGroup sentTwice(const Silver& silver, int earlier, const QString& detail);

/// For a sheet whose name says that it is an old one, beside others of its file.
std::optional<FindingGroup> doubtOfOldSheet(const Silver& silver, int table);

/// The same for a file that these words show to be the older. They are the second line of its topic.
FindingGroup olderThan(const Silver& silver, int earlier, const QString& words);

} // namespace cupel
