#pragma once

#include "core/base/result.h"
#include "core/read/pdf/printed_page.h"
#include <span>

namespace cupel::pdf {

/// Takes the words of `pages` from what `pdftotext -bbox` wrote.
void readWords(const QByteArray& markup, std::span<PrintedPage> pages);

/// Takes their rules and letters from what `pdftocairo -svg` wrote.
Status readDrawings(const QByteArray& svg, std::span<PrintedPage> pages);

} // namespace cupel::pdf
