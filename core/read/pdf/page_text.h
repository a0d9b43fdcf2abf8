#pragma once

#include "core/base/result.h"
#include "core/read/pdf/poppler.h"
#include "core/read/pdf/printed_lines.h"
#include "core/read/pdf/rulings.h"

namespace cupel::pdf {

/// A page made ready for finding tables.
struct TidyPage {
    /// Its words are tidied, and its rules are in `rules`.
    PrintedPage printed;
    PageRules rules;
    /// Where letters are drawn that give no text, or text that is no letters.
    std::vector<QRectF> undecoded;
    /// Its words are not drawn, but lie over a picture.
    bool isFromOcr = false;
};

TidyPage tidied(PrintedPage page);

/// Takes out page numbers, and the lines that are repeated at the foot of the pages. Returns those lines, each once.
QStringList takeFurniture(std::vector<TidyPage>& pages);

} // namespace cupel::pdf
