#pragma once

#include "core/read/pdf/page_hints.h"
#include "core/read/pdf/page_text.h"
#include "core/read/pdf/printed_table.h"

namespace cupel::pdf {

/// The tables on the page that fit what a steward drew. Their words are taken out of the page.
std::vector<PrintedTable> takeDrawnTables(TidyPage& page, const DrawnTable& drawn);

bool isSkipped(const TidyPage& page, const QStringList& skipped);

// These turn what a steward points at into hints that hold for other reports. Places are as a viewer shows the page.

/// Nothing if the area has no words. `edges` may be empty, for Cupel to find the columns.
std::optional<DrawnTable> drawnTableAt(const TidyPage& page, const QRectF& area, const std::vector<QPointF>& edges);
/// The words at a point, or else nothing.
QString labelAt(const TidyPage& page, QPointF point);
/// The words near the top that may tell this kind of page from others, the likeliest first.
QStringList headingsOf(const TidyPage& page);

} // namespace cupel::pdf
