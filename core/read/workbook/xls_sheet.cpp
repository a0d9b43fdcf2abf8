#include "core/read/workbook/xls_sheet.h"

#include "core/base/text.h"
#include "core/read/workbook/refusals.h"

#include <bit>

namespace cupel {
namespace {

class SheetReader {
public:
    SheetReader(const XlsBook& book, SheetWriter& writer) : m_book(book), m_writer(writer), m_speller(book.epoch) {}

    Status read(BiffRecord& record)
    {
        switch (record.type()) {
        case RecordType::Number:
            readPlace(record);
            return putNumber(record.read<double>());
        case RecordType::Rk:
            readPlace(record);
            return putNumber(decodeRk(record.read<uint32_t>()));
        case RecordType::MulRk:
            return readRkRun(record);
        case RecordType::LabelSst:
            return readSharedString(record);
        case RecordType::Label:
        case RecordType::RString:
            readPlace(record);
            return readText(record, m_cell, m_style);
        case RecordType::BoolErr:
            return readBooleanOrError(record);
        case RecordType::Formula:
        case RecordType::Biff3Formula:
        case RecordType::Biff4Formula:
            return readFormula(record);
        case RecordType::String:
            return m_awaitsText ? readText(record, *std::exchange(m_awaitsText, std::nullopt), m_formulaStyle)
                                : Status();
        case RecordType::MergeCells:
            readMerges(record);
            return {};
        case RecordType::Row:
            readRow(record);
            return {};
        case RecordType::ColInfo:
            readColumns(record);
            return {};
        case RecordType::Note:
            readNote(record);
            return {};
        case RecordType::Index:
            m_hasIndex = true;
            return {};
        case RecordType::Biff2Integer:
        case RecordType::Biff2Number:
        case RecordType::Biff2Label:
        case RecordType::Biff2BoolErr:
            return unsupportedWorkbook(tr("a workbook with the cells of Excel 2 (BIFF2)"));
        default:
            return {};
        }
    }

    /// Marks a formula whose text result never came.
    Status settleFormula()
    {
        return m_awaitsText ? m_writer.put(*std::exchange(m_awaitsText, std::nullopt), {uncalculatedFormula})
                            : Status();
    }

private:
    void readPlace(BiffRecord& record)
    {
        m_cell.row = record.read<uint16_t>();
        m_cell.column = record.read<uint16_t>();
        m_style = record.read<uint16_t>();
    }

    Status put(CellText cell)
    {
        return m_writer.put(m_cell, m_speller.inLettering(cell, m_book.styles.at(m_style).lettering));
    }
    Status putNumber(double value) { return put(m_speller.number(value, *m_book.styles.at(m_style).format)); }

    Status readRkRun(BiffRecord& record)
    {
        readPlace(record);
        while (true) {
            CUPEL_TRY(putNumber(decodeRk(record.read<uint32_t>())));
            // After the last number, this is its column instead.
            m_style = record.read<uint16_t>();
            if (record.bytesLeft() < sizeof(uint32_t))
                return {};
            ++m_cell.column;
        }
    }

    Status readSharedString(BiffRecord& record)
    {
        readPlace(record);
        const auto index = record.read<uint32_t>();
        if (index >= m_book.sharedStrings.size())
            return damagedCell(m_cell, tr("the cell's text is missing"));
        return m_writer.put(m_cell, m_speller.text(m_book.sharedStrings.text(index), m_book.styles.at(m_style),
                                                   m_book.sharedStrings.runs(index)));
    }

    Status readText(BiffRecord& record, CellPosition cell, size_t style)
    {
        CUPEL_ASSIGN(const std::string text, m_book.text(record, record.read<uint16_t>()));
        const TextRuns runs = record.type() == RecordType::RString
                                  ? runsIn(toQString(text), readRuns(record), m_book.styles)
                                  : TextRuns();
        return m_writer.put(cell, m_speller.text(text, m_book.styles.at(style), runs));
    }

    /// This and the next three read a copy, since a record that is too short for them has all of its value.
    std::vector<FontRun> readRuns(BiffRecord record) const
    {
        const auto field = [&]() -> uint16_t {
            return m_book.isBiff8 ? record.read<uint16_t>() : record.read<uint8_t>();
        };
        std::vector<FontRun> runs;
        for (int count = field(); count > 0 && !record.atEnd(); --count)
            runs.push_back({field(), field()});
        return runs;
    }

    void readRow(BiffRecord record)
    {
        enum : uint16_t { Hidden = 0x20, HasOwnHeight = 0x40 };
        constexpr int twipsPerPoint = 20;
        const auto row = record.read<uint16_t>();
        record.skip(4); // its first and last columns
        const auto height = record.read<uint16_t>();
        record.skip(4);
        const auto flags = record.read<uint16_t>();
        if ((flags & Hidden) != 0 || ((flags & HasOwnHeight) != 0 && height < twipsPerPoint))
            m_writer.hideRows(row);
    }

    void readColumns(BiffRecord record)
    {
        const auto first = record.read<uint16_t>();
        const auto last = record.read<uint16_t>();
        record.skip(4); // the width and the style
        if ((record.read<uint16_t>() & 1) != 0)
            m_writer.grid().hideColumns(first, last - first + 1);
    }

    /// Its text is in a drawing, which is not read.
    void readNote(BiffRecord record)
    {
        m_writer.grid().addComment({record.read<uint16_t>(), record.read<uint16_t>()}, {});
    }

    Status readBooleanOrError(BiffRecord& record)
    {
        readPlace(record);
        const auto value = record.read<uint8_t>();
        return put(record.read<uint8_t>() != 0 ? CellText{biffErrorText(value)} : ValueSpeller::boolean(value != 0));
    }

    Status readFormula(BiffRecord& record)
    {
        enum : uint8_t { Text, Boolean, Error };
        CUPEL_TRY(settleFormula());
        readPlace(record);
        const auto result = record.read<uint64_t>();
        if (result >> 48 != 0xffff)
            return putNumber(std::bit_cast<double>(result));
        const auto value = static_cast<uint8_t>(result >> 16);
        switch (static_cast<uint8_t>(result)) {
        case Text:
            m_awaitsText = m_cell;
            m_formulaStyle = m_style;
            return {};
        case Boolean:
            return put(ValueSpeller::boolean(value != 0));
        case Error:
            return put({biffErrorText(value)});
        default:
            // Empty text, which is also what a writer that cannot calculate stores. Those leave out both records.
            return m_book.wasCalculated || m_hasIndex ? Status() : put({uncalculatedFormula});
        }
    }

    void readMerges(BiffRecord& record)
    {
        for (int count = record.read<uint16_t>(); count > 0 && !record.atEnd(); --count)
            m_writer.addMerge({record.read<uint16_t>(), record.read<uint16_t>() + 1, record.read<uint16_t>(),
                               record.read<uint16_t>() + 1});
    }

    const XlsBook& m_book;
    SheetWriter& m_writer;
    ValueSpeller m_speller;
    CellPosition m_cell;
    size_t m_style = 0;
    bool m_hasIndex = false;
    /// The formula whose result is in the next String record.
    std::optional<CellPosition> m_awaitsText;
    size_t m_formulaStyle = 0;
};

} // namespace

Status readXlsSheet(std::string_view stream, const XlsBook& book, SheetWriter& writer)
{
    CUPEL_ASSIGN(const BiffRecord first, BiffRecord::take(stream));
    if (first.type() != RecordType::Bof)
        return damagedWorkbook(tr("a sheet is not where it should be"));
    SheetReader reader(book, writer);
    // A chart on the sheet is a substream inside the sheet's, with cell records of its own.
    for (int depth = 1; depth > 0;) {
        CUPEL_ASSIGN(BiffRecord record, BiffRecord::take(stream));
        depth += (record.type() == RecordType::Bof) - (record.type() == RecordType::Eof);
        if (depth == 1) {
            CUPEL_TRY(reader.read(record));
            CUPEL_TRY(record.status());
        }
    }
    return reader.settleFormula();
}

} // namespace cupel
