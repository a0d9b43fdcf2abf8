#pragma once

#include "core/read/workbook/xlsx_book.h"

// The parts of an xlsb file that are not worksheets.
namespace cupel {

/// Takes a sheet's name and the id of its relationship.
using SheetLister = std::function<Status(const QString& name, const QString& id, bool isHidden)>;

Status readXlsbWorkbook(const StreamOpener& open, const SheetLister& addSheet, XlsxBook& book);
Status readXlsbStyles(const StreamOpener& open, XlsxBook& book);
/// The styles must have been read, for their fonts.
Status readXlsbStrings(const StreamOpener& open, XlsxBook& book);

} // namespace cupel
