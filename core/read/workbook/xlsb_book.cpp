#include "core/read/workbook/xlsb_book.h"

#include "core/read/workbook/refusals.h"
#include "core/read/workbook/xlsb_record.h"

namespace cupel {
namespace {

/// Whether a conditional format's style strikes a value out or adds words. It reads a copy: no value depends on it.
bool dxfChangesMeaning(BiffRecord fields)
{
    enum : uint16_t { Strike = 29, FormatCode = 38 };
    constexpr int headerBytes = 4;
    fields.skip(4); // flags
    for (int count = fields.read<uint16_t>(); count > 0 && !fields.atEnd(); --count) {
        const auto kind = fields.read<uint16_t>();
        const std::string bytes = fields.bytes(std::max(fields.read<uint16_t>() - headerBytes, 0));
        BiffRecord property(bytes);
        if (kind == Strike && property.read<uint8_t>() != 0)
            return true;
        if (kind == FormatCode && addsWords(readWideText(property, property.read<uint16_t>()).toStdString()))
            return true;
    }
    return false;
}

/// It reads a copy, since writers differ on the record's length.
bool asksForCalculation(BiffRecord fields)
{
    fields.skip(24); // the engine, the mode, and the settings of iteration and threads
    return (fields.read<uint8_t>() & 1) != 0;
}

} // namespace

Status readXlsbWorkbook(const StreamOpener& open, const SheetLister& addSheet, XlsxBook& book)
{
    return visitXlsbRecords(open, XlsbType::EndBook, [&](XlsbType type, BiffRecord& fields) -> Status {
        if (type == XlsbType::WbProp) {
            book.epoch = (fields.read<uint32_t>() & 1) != 0 ? Epoch::From1904 : Epoch::From1900;
        } else if (type == XlsbType::CalcProp) {
            book.awaitsCalculation = asksForCalculation(fields);
        } else if (type == XlsbType::BundleSh) {
            const bool isHidden = fields.read<uint32_t>() != 0;
            fields.skip(4); // its tab's number
            const QString id = readWideString(fields);
            return addSheet(readWideString(fields), id, isHidden);
        }
        return {};
    });
}

Status readXlsbStyles(const StreamOpener& open, XlsxBook& book)
{
    // Named styles are Xf records too.
    bool isInCellStyles = false;
    return visitXlsbRecords(open, XlsbType::EndStyleSheet, [&](XlsbType type, BiffRecord& fields) -> Status {
        if (type == XlsbType::BeginCellXfs || type == XlsbType::EndCellXfs) {
            isInCellStyles = type == XlsbType::BeginCellXfs;
        } else if (type == XlsbType::Fmt) {
            const auto id = fields.read<uint16_t>();
            book.styles.defineFormat(id, readWideString(fields).toStdString());
        } else if (type == XlsbType::Font) {
            fields.skip(2); // the size
            const auto flags = fields.read<uint16_t>();
            fields.skip(2); // the weight
            book.styles.addFont(biffLettering(flags, fields.read<uint16_t>()));
        } else if (type == XlsbType::Xf && isInCellStyles) {
            fields.skip(2); // the named style
            const auto format = fields.read<uint16_t>();
            book.styles.addStyle(format, fields.read<uint16_t>());
        } else if (type == XlsbType::Dxf) {
            book.changesMeaning.push_back(dxfChangesMeaning(fields));
        }
        return {};
    });
}

Status readXlsbStrings(const StreamOpener& open, XlsxBook& book)
{
    return visitXlsbRecords(open, XlsbType::EndSst, [&](XlsbType type, BiffRecord& fields) -> Status {
        if (type != XlsbType::SstItem)
            return {};
        const XlsbRichString string = readRichString(fields, book.styles);
        book.sharedStrings.append(string.text, string.runs);
        return checkSharedTextBytes(book.sharedStrings.memory());
    });
}

} // namespace cupel
