#pragma once

#include "core/base/job.h"
#include "core/listing/listing.h"

class QIODevice;

namespace cupel {

struct CsvStyle {
    char delimiter = ',';
    bool hasDecimalCommas = false;
    /// Excel needs the mark to take a file for UTF-8.
    bool hasByteOrderMark = false;
    /// No `'` before text that a spreadsheet would run.
    bool isVerbatim = false;
    bool hasHeader = true;

    bool operator==(const CsvStyle&) const = default;
};

/// Streams a listing as RFC 4180.
Status writeCsv(const Listing& listing, const CsvStyle& style, QIODevice& out, Job& job);

/// Some cells as tab-separated text, which spreadsheets take from the clipboard.
Result<QString> clipboardText(const Listing& listing, Rows rows, std::span<const int> columns, const CsvStyle& style);

} // namespace cupel
