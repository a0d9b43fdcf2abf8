#pragma once

#include "core/read/packed/archive_file.h"
#include "core/read/workbook/value_speller.h"

namespace cupel {

/// All that an xlsx file holds outside its worksheets, and where those are.
struct XlsxBook {
    struct Worksheet {
        QString name;
        StreamOpener open;
    };

    std::vector<Worksheet> sheets;
    SharedTexts sharedStrings;
    CellStyles styles;
    Epoch epoch = Epoch::From1900;
    /// The workbook asks to be calculated on opening, as those do whose writer cannot calculate.
    bool awaitsCalculation = false;
};

/// Refuses, by name, a package that is some other document.
Result<XlsxBook> readXlsxBook(const ArchiveFile& package);

} // namespace cupel
