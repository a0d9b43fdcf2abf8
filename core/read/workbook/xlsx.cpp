#include "core/read/workbook/xlsx.h"

#include "core/base/text.h"
#include "core/read/workbook/ods.h"
#include "core/read/workbook/refusals.h"
#include "core/read/workbook/xlsb_sheet.h"
#include "core/read/workbook/xlsx_sheet.h"
#include "core/read/workbook/xml_part.h"

namespace cupel {
namespace {

bool recognisesXlsx(const FileStart& start, const ReadOptions&)
{
    return startsAsZip(start.bytes);
}

bool recognisesXlsb(const FileStart& start, const ReadOptions&)
{
    return startsAsZip(start.bytes) && start.bytes.find("xl/workbook.bin") != std::string_view::npos;
}

class TextBoxHandler : public XmlHandler {
public:
    explicit TextBoxHandler(GridBuilder& grid) : m_grid(grid) {}

    Status begin(std::string_view name, const XmlAttributes& /*attributes*/) override
    {
        m_isInText = localName(name) == "t";
        return {};
    }

    Status end(std::string_view name) override
    {
        m_isInText = false;
        if (localName(name) == "txBody")
            m_grid.addTextBox(std::exchange(m_text, {}));
        return localName(name) == "p" ? appendCellText(m_text, " ") : Status();
    }

    Status text(std::string_view piece) override { return m_isInText ? appendCellText(m_text, piece) : Status(); }

private:
    GridBuilder& m_grid;
    bool m_isInText = false;
    std::string m_text;
};

Status readSheet(const XlsxBook::Worksheet& sheet, const XlsxBook& book, SheetWriter& writer)
{
    writer.beginSheet(sheet.name);
    CUPEL_TRY(book.isBinary ? readXlsbSheet(sheet, book, writer) : readXlsxSheet(sheet, book, writer));
    if (sheet.isHidden)
        writer.grid().hideSheet();
    TextBoxHandler boxes(writer.grid());
    CUPEL_TRY(sheet.drawing ? parsePart(sheet.drawing, boxes) : Status());
    return writer.endSheet();
}

Result<QString> readXlsx(const StreamOpener& open, const ReadOptions& options, GridBuilder& grids)
{
    CUPEL_ASSIGN(const QByteArray bytes, readWhole(open));
    if (!startsAsZip(bytesIn(bytes)))
        return notOfFormat(options.format == xlsbFormat.name ? "xlsb" : "xlsx");
    CUPEL_ASSIGN(const ArchiveFile package, ArchiveFile::read(bytes));
    // An ods that was zipped again may not say what it is at its start.
    if (package.isOpenDocument())
        return odsFormat.read(open, options, grids);
    if (!package.isOfficeOpenXml())
        return fail(tr("This is a zip archive, not a workbook."), tr("Unpack it, and add the files that it holds."));
    CUPEL_ASSIGN(const XlsxBook book, readXlsxBook(package));
    if (book.sheets.empty())
        return noWorksheets();
    SheetWriter writer(grids, bytes.size());
    for (const XlsxBook::Worksheet& sheet : book.sheets)
        CUPEL_TRY(inSheet(sheet.name, readSheet(sheet, book, writer)));
    return book.isBinary ? tr("Excel binary workbook (xlsb)") : tr("Excel workbook (xlsx)");
}

} // namespace

const Format xlsxFormat{"xlsx", recognisesXlsx, readXlsx};
const Format xlsbFormat{"xlsb", recognisesXlsb, readXlsx};

} // namespace cupel
