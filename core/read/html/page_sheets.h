#pragma once

#include "core/read/html/page.h"

#include <QString>

namespace cupel {

/// A table of data, and the text and small tables around it.
struct HtmlSheet {
    /// Its caption or heading, if it has one.
    QString name;
    HtmlBlocks blocks;
};

/// A sheet for each table of data, or for a run of them with one header and each its own fields. A page with none is
/// one sheet, unless it has no table with any text.
std::vector<HtmlSheet> sheetsOfPage(const HtmlBlocks& page);

/// Whether the table's cells are all headers. A grid that scrolls has them in a table of their own.
bool isHeaderAlone(const HtmlTable& table);

} // namespace cupel
