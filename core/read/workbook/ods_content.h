#pragma once

#include "core/read/workbook/ods_styles.h"
#include "core/read/workbook/sheet_writer.h"

namespace cupel {

/// Streams every sheet of an OpenDocument body into `writer`. The styles ahead of the body are added to `styles`.
Status readOdsContent(const StreamOpener& open, OdsStyles& styles, SheetWriter& writer);

} // namespace cupel
