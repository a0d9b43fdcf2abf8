#pragma once

#include "core/read/format.h"

namespace cupel {

extern const Format pdfFormat;

namespace pdf {

struct TidyPage;

/// Writes a sheet for each table of the pages, which are numbered from 1 on. Fails if they have none.
Status writeTables(std::vector<TidyPage> pages, const PageHints& hints, GridBuilder& grids);

} // namespace pdf

} // namespace cupel
