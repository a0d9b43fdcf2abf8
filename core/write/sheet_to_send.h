#pragma once

#include "core/base/job.h"
#include "core/listing/listing.h"
#include "core/write/workbook.h"

namespace cupel {

struct SheetToSend {
    QString name;
    ListingPtr rows;
    /// An output has the receiver's headings, and all of them.
    bool isAsDefined = false;
};

/// Fails if a sheet cannot hold it.
Status checkFitsSheet(const QString& name, int64_t rowCount, size_t columnCount);
/// Numbers and dates are real ones in their columns' formats, a non-detect is its text, and an exceedance is bold and
/// red. Returns whether it marked any.
Result<bool> writeSheet(Workbook& book, const SheetToSend& sheet, Job& job);

} // namespace cupel
