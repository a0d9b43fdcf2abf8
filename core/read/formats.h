#pragma once

#include "core/read/format.h"

namespace cupel {

QStringList formatNames();

/// The name of the format that readGrids() would use.
Result<QString> formatNameOf(const StreamOpener& packed, const ReadOptions& options);

/// Reads a file of any format, compressed or not, told from its content. Returns what Format::read does.
Result<QString> readGrids(const StreamOpener& packed, const ReadOptions& options, GridBuilder& grids);

} // namespace cupel
