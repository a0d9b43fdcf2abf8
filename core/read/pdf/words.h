#pragma once

#include "core/read/pdf/printed_page.h"

namespace cupel::pdf {

/// Turns the page so that most of it reads across, joins raised and lowered marks to their words, drops dot leaders,
/// and takes rows of dashes and bars for rules.
void tidyWords(PrintedPage& page);

/// Where a box of the tidied page is as a viewer shows the page, and the other way.
QRectF asShown(const QRectF& box, const PrintedPage& page);
QRectF asRead(const QRectF& box, const PrintedPage& page);

} // namespace cupel::pdf
