#pragma once

#include "core/read/workbook/biff_values.h"
#include "core/read/workbook/value_speller.h"

namespace cupel {

/// All that a BIFF stream holds outside its worksheets, and where those are.
struct XlsBook {
    struct Worksheet {
        QString name;
        /// Of its first record, in the stream.
        size_t offset = 0;
        bool isHidden = false;
    };

    std::vector<Worksheet> sheets;
    SharedTexts sharedStrings;
    CellStyles styles;
    Epoch epoch = Epoch::From1900;
    bool isBiff8 = false;
    /// Of BIFF5's text. BIFF8's is Unicode.
    QByteArray encoding;
    /// It records which engine calculated it.
    bool wasCalculated = false;

    /// Reads a string whose length has just been read.
    Result<std::string> text(BiffRecord& record, size_t length) const;
};

/// `encoding`, unless empty, overrides the code page that a BIFF5 workbook names.
Result<XlsBook> readXlsBook(std::string_view stream, const QString& encoding);

/// Whether these bytes begin with the first record of any version of BIFF.
bool startsAsBiff(std::string_view start);

} // namespace cupel
