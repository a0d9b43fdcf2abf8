#include "core/read/workbook/xls.h"

#include "core/base/text.h"
#include "core/read/workbook/compound_file.h"
#include "core/read/workbook/refusals.h"
#include "core/read/workbook/xls_sheet.h"

#include <set>

namespace cupel {
namespace {

bool recognisesXls(const FileStart& start, const ReadOptions&)
{
    return startsAsCompoundFile(start.bytes) || startsAsBiff(start.bytes);
}

Result<QByteArray> recordsOf(const StreamOpener& open)
{
    CUPEL_ASSIGN(QByteArray file, readWhole(open));
    if (startsAsCompoundFile(bytesIn(file)))
        return workbookStream(file);
    if (!startsAsBiff(bytesIn(file)))
        return notOfFormat("xls");
    return file;
}

/// Each sheet's records end where the next one's begin, so no byte is read twice.
Result<std::set<size_t>> sheetBounds(const XlsBook& book, size_t streamBytes)
{
    std::set<size_t> bounds{streamBytes};
    for (const XlsBook::Worksheet& sheet : book.sheets)
        if (sheet.offset >= streamBytes || !bounds.insert(sheet.offset).second)
            return damagedWorkbook(tr("the sheet %1 is missing").arg(inQuotes(sheet.name)));
    return bounds;
}

Status readSheet(const XlsBook::Worksheet& sheet, std::string_view records, const XlsBook& book, SheetWriter& writer)
{
    writer.beginSheet(sheet.name);
    if (sheet.isHidden)
        writer.grid().hideSheet();
    CUPEL_TRY(readXlsSheet(records, book, writer));
    return writer.endSheet();
}

Result<QString> readXls(const StreamOpener& open, const ReadOptions& options, GridBuilder& grids)
{
    CUPEL_ASSIGN(const QByteArray records, recordsOf(open));
    CUPEL_ASSIGN(const XlsBook book, readXlsBook(bytesIn(records), options.encoding));
    if (book.sheets.empty())
        return noWorksheets();
    CUPEL_ASSIGN(const std::set<size_t> bounds, sheetBounds(book, records.size()));
    SheetWriter writer(grids, records.size());
    for (const XlsBook::Worksheet& sheet : book.sheets) {
        const std::string_view own = bytesIn(records).substr(0, *bounds.upper_bound(sheet.offset)).substr(sheet.offset);
        CUPEL_TRY(inSheet(sheet.name, readSheet(sheet, own, book, writer)));
    }
    return book.isBiff8 ? tr("Excel 97-2003 workbook (xls)") : tr("Excel 5 or 95 workbook (xls)");
}

} // namespace

const Format xlsFormat{"xls", recognisesXls, readXls};

} // namespace cupel
