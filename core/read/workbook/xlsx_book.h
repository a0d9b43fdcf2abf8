#pragma once

#include "core/read/packed/archive_file.h"
#include "core/read/workbook/value_speller.h"

namespace cupel {

/// All that an xlsx or xlsb file holds outside its worksheets, and where those are.
struct XlsxBook {
    struct Worksheet {
        QString name;
        StreamOpener open;
        /// Empty for a sheet without any.
        StreamOpener comments;
        StreamOpener drawing;
        bool isHidden = false;
    };

    std::vector<Worksheet> sheets;
    SharedTexts sharedStrings;
    CellStyles styles;
    /// For each style of conditional formats, whether it strikes a value out or adds words to it.
    std::vector<bool> changesMeaning;
    /// For each cell style, the number of its fill; 0 for none.
    std::vector<int> fills;
    Epoch epoch = Epoch::From1900;
    /// The workbook asks to be calculated on opening, as those do whose writer cannot calculate.
    bool awaitsCalculation = false;
    /// Its parts are the records of xlsb, not XML.
    bool isBinary = false;
};

/// Whether a conditional format with this number format adds words to a value.
inline bool addsWords(std::string_view formatCode)
{
    return formatCode.find_first_of("\"<>") != std::string_view::npos;
}

/// Refuses, by name, a package that is some other document.
Result<XlsxBook> readXlsxBook(const ArchiveFile& package);

} // namespace cupel
