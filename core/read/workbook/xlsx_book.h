#pragma once

#include "core/read/packed/archive_file.h"
#include "core/read/workbook/value_speller.h"

namespace cupel {

/// All that an xlsx file holds outside its worksheets, and where those are.
struct XlsxBook {
    struct Worksheet {
        QString name;
        StreamOpener open;
        /// Empty for a sheet without any.
        StreamOpener comments;
    };

    std::vector<Worksheet> sheets;
    SharedTexts sharedStrings;
    CellStyles styles;
    /// For each style of conditional formats, whether it strikes a value out or adds words to it.
    std::vector<bool> changesMeaning;
    Epoch epoch = Epoch::From1900;
    /// The workbook asks to be calculated on opening, as those do whose writer cannot calculate.
    bool awaitsCalculation = false;
};

/// Refuses, by name, a package that is some other document.
Result<XlsxBook> readXlsxBook(const ArchiveFile& package);

} // namespace cupel
