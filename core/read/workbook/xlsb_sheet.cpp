#include "core/read/workbook/xlsb_sheet.h"

#include "core/base/text.h"
#include "core/read/limits.h"
#include "core/read/workbook/refusals.h"
#include "core/read/workbook/xlsb_record.h"

namespace cupel {
namespace {

Area readXlsbArea(BiffRecord& fields)
{
    const auto next = [&] { return int64_t{fields.read<uint32_t>()}; };
    return {next(), next() + 1, next(), next() + 1};
}

/// A number too large for any sheet stays so.
int xlsbColumn(int64_t number)
{
    return static_cast<int>(std::min<int64_t>(number, limits::columns));
}

class XlsbSheetReader {
public:
    XlsbSheetReader(const XlsxBook& book, SheetWriter& writer) : m_book(book), m_writer(writer), m_speller(book.epoch)
    {
    }

    Status read(XlsbType type, BiffRecord& fields)
    {
        using enum XlsbType;
        if (type == BeginSheetData || type == EndSheetData) {
            m_isInData = type == BeginSheetData;
        } else if (!m_isInData) {
            return readOutsideData(type, fields);
        } else if (!m_writer.wantsRows()) {
            ++m_passedOver;
        } else if (type == RowHdr) {
            return beginRow(fields);
        } else if (type <= FmlaError || type == CellRString) {
            m_cell.column = xlsbColumn(fields.read<uint32_t>());
            return readCell(type, fields);
        } else if (type <= ShortIsst || type == ShortRString) {
            constexpr int shortOffset = static_cast<int>(ShortBlank) - static_cast<int>(CellBlank);
            m_cell.column = xlsbColumn(m_cell.column + 1);
            return readCell(type == ShortRString ? CellRString : XlsbType(static_cast<int>(type) - shortOffset),
                            fields);
        }
        return {};
    }

    /// Merges are listed after the cells. A preview passes over some more records in the hope of reaching them.
    bool hasEnough() const { return m_passedOver > 1'000'000; }

private:
    Status readOutsideData(XlsbType type, BiffRecord& fields)
    {
        if (type <= XlsbType::ShortIsst)
            return damagedWorkbook(tr("a cell lies outside its sheet's data"));
        if (type == XlsbType::MergeCell)
            m_writer.addMerge(readXlsbArea(fields));
        else if (type == XlsbType::ColInfo)
            readColumns(fields);
        else if (type == XlsbType::BeginConditionalFormatting)
            readConditioned(fields);
        else if (type == XlsbType::BeginCfRule)
            readRule(fields);
        return {};
    }

    void readColumns(BiffRecord& fields)
    {
        const int64_t first = fields.read<uint32_t>();
        const int64_t last = fields.read<uint32_t>();
        const auto width = fields.read<uint32_t>();
        fields.skip(4); // the style
        if (((fields.read<uint16_t>() & 1) != 0 || width == 0) && first <= last)
            m_writer.grid().hideColumns(first, last - first + 1);
    }

    void readConditioned(BiffRecord& fields)
    {
        m_conditioned.clear();
        fields.skip(8); // the count of rules, and whether they are a pivot table's
        for (auto count = fields.read<int32_t>(); count > 0 && !fields.isOverrun(); --count)
            m_conditioned.push_back(readXlsbArea(fields));
    }

    void readRule(BiffRecord& fields)
    {
        fields.skip(8); // its type and template
        const auto style = fields.read<uint32_t>();
        if (style < m_book.changesMeaning.size() && m_book.changesMeaning[style])
            for (const Area& area : std::exchange(m_conditioned, {}))
                m_writer.grid().addAside({Aside::Kind::ConditionalFormat, area});
    }

    Status beginRow(BiffRecord& fields)
    {
        enum : uint16_t { Hidden = 0x1000, HasOwnHeight = 0x2000 };
        constexpr int twipsPerPoint = 20;
        m_cell = {fields.read<uint32_t>(), -1};
        fields.skip(4); // the style
        const auto height = fields.read<uint16_t>();
        const auto flags = fields.read<uint16_t>();
        if ((flags & Hidden) != 0 || ((flags & HasOwnHeight) != 0 && height < twipsPerPoint))
            m_writer.hideRows(m_cell.row);
        return m_writer.rowsAreComplete();
    }

    Status readCell(XlsbType type, BiffRecord& fields)
    {
        constexpr uint32_t styleBits = 0xffffff;
        if (m_cell.row < 0)
            return damagedWorkbook(tr("a cell is in no row"));
        m_style = m_book.styles.at(fields.read<uint32_t>() & styleBits);
        switch (type) {
        case XlsbType::CellRk:
            return putNumber(decodeRk(fields.read<uint32_t>()));
        case XlsbType::CellReal:
            return putNumber(fields.read<double>());
        case XlsbType::FmlaNum: {
            const auto result = fields.read<double>();
            return result == 0 && m_book.awaitsCalculation ? put({uncalculatedFormula}) : putNumber(result);
        }
        case XlsbType::CellError:
        case XlsbType::FmlaError:
            return put({biffErrorText(fields.read<uint8_t>())});
        case XlsbType::CellBool:
        case XlsbType::FmlaBool:
            return put(ValueSpeller::boolean(fields.read<uint8_t>() != 0));
        case XlsbType::CellSt:
        case XlsbType::FmlaString:
            return putText(readWideString(fields).toStdString(), {});
        case XlsbType::CellRString: {
            const XlsbRichString string = readRichString(fields, m_book.styles);
            return putText(string.text, string.runs);
        }
        case XlsbType::CellIsst: {
            const auto index = fields.read<uint32_t>();
            if (index >= m_book.sharedStrings.size())
                return damagedCell(m_cell, tr("the cell's text is missing"));
            return putText(m_book.sharedStrings.text(index), m_book.sharedStrings.runs(index));
        }
        default:
            return {};
        }
    }

    Status put(CellText cell) { return m_writer.put(m_cell, m_speller.inLettering(cell, m_style.lettering)); }
    Status putNumber(double value) { return put(m_speller.number(value, *m_style.format)); }
    Status putText(std::string_view text, std::span<const TextRun> runs)
    {
        return m_writer.put(m_cell, m_speller.text(text, m_style, runs));
    }

    const XlsxBook& m_book;
    SheetWriter& m_writer;
    ValueSpeller m_speller;
    bool m_isInData = false;
    int m_passedOver = 0;
    /// The ranges of the conditional format that is being read.
    std::vector<Area> m_conditioned;
    CellPosition m_cell{-1, -1};
    CellStyle m_style;
};

Status readXlsbComments(const StreamOpener& open, const CellStyles& styles, GridBuilder& grid)
{
    Area commented;
    return visitXlsbRecords(open, XlsbType::EndComments, [&](XlsbType type, BiffRecord& fields) -> Status {
        if (type == XlsbType::BeginComment) {
            fields.skip(4); // the author
            commented = readXlsbArea(fields);
        } else if (type == XlsbType::CommentText) {
            grid.addComment({commented.firstRow, xlsbColumn(commented.firstColumn)},
                            readRichString(fields, styles).text);
        }
        return {};
    });
}

} // namespace

Status readXlsbSheet(const XlsxBook::Worksheet& sheet, const XlsxBook& book, SheetWriter& writer)
{
    XlsbSheetReader reader(book, writer);
    CUPEL_TRY(visitXlsbRecords(
        sheet.open, XlsbType::EndSheet, [&](XlsbType type, BiffRecord& fields) { return reader.read(type, fields); },
        [&] { return reader.hasEnough(); }));
    return sheet.comments ? readXlsbComments(sheet.comments, book.styles, writer.grid()) : Status();
}

} // namespace cupel
