#pragma once

#include "core/read/format.h"

namespace cupel {

QStringList formatNames();

/// Reads a file of any format, told from its content. Returns what Format::read does.
Result<QString> readGrids(const StreamOpener& open, const ReadOptions& options, GridBuilder& grids);

} // namespace cupel
