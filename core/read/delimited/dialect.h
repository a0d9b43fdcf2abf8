#pragma once

#include "core/read/delimited/splitter.h"
#include "core/read/read_options.h"

namespace cupel {

/// The dialect that makes the best table of `start`, within what the options fix. `isWhole` says that no text follows.
Dialect detectDialect(std::string_view start, bool isWhole, const ReadOptions& options);

/// "semicolon", or the delimiter itself in quotation marks.
QString delimiterName(const std::string& delimiter);

} // namespace cupel
