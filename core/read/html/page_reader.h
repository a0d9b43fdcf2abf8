#pragma once

#include "core/read/html/markup.h"
#include "core/read/html/page.h"
#include "core/read/html/style_sheet.h"
#include "core/read/workbook/value_speller.h"

#include <functional>

namespace cupel {

/// What the pages of one file share.
struct PageContext {
    StyleSheet styles;
    Epoch epoch = Epoch::From1900;
    /// Long tables are then read only at their start.
    bool isPreview = false;
    /// Asked now and then. It fails once the read is cancelled.
    std::function<Status()> mayGoOn;
};

Result<HtmlBlocks> readPage(const Markup& markup, PageContext& context);

} // namespace cupel
