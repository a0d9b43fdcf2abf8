#include "core/read/workbook/xls_book.h"

#include "core/base/text.h"
#include "core/read/workbook/refusals.h"

#include <QStringDecoder>

namespace cupel {
namespace {

constexpr uint16_t biff8Version = 0x0600;
constexpr uint16_t globalsSubstream = 0x0005;
constexpr uint16_t worksheetSubstream = 0x0010;

QByteArray encodingOf(int codePage)
{
    switch (codePage) {
    case 0:
    case 367:  // ASCII
    case 1200: // UTF-16, which BIFF5 cannot hold
    case 32769:
        return "windows-1252";
    case 10000:
    case 32768:
        return "macintosh";
    case 65001:
        return "UTF-8";
    default:
        return (codePage < 874 ? "cp" : "windows-") + QByteArray::number(codePage);
    }
}

Status addSheet(BiffRecord& record, XlsBook& book)
{
    const auto offset = record.read<uint32_t>();
    const bool isHidden = (record.read<uint8_t>() & 3) != 0;
    const bool isWorksheet = record.read<uint8_t>() == 0;
    CUPEL_ASSIGN(const std::string name, book.text(record, record.read<uint8_t>()));
    if (isWorksheet)
        book.sheets.push_back({toQString(name), offset, isHidden});
    return {};
}

Status addFormat(BiffRecord& record, XlsBook& book)
{
    const auto id = record.read<uint16_t>();
    const size_t length = book.isBiff8 ? record.read<uint16_t>() : record.read<uint8_t>();
    CUPEL_ASSIGN(const std::string code, book.text(record, length));
    book.styles.defineFormat(id, code);
    return {};
}

/// It reads a copy, since simple exporters write shorter records than they should.
void addFont(BiffRecord record, CellStyles& styles)
{
    // No font has the number 4.
    if (styles.fontCount() == 4)
        styles.addFont({});
    record.skip(2); // the size
    const auto flags = record.read<uint16_t>();
    record.skip(4); // the colour and the weight
    styles.addFont(biffLettering(flags, record.read<uint16_t>()));
}

/// Writers get the count of strings wrong, so the record's end is trusted instead. A cell that
/// refers to a string past the last whole one is an error.
void addSharedStrings(BiffRecord record, XlsBook& book)
{
    record.skip(8);
    while (!record.atEnd()) {
        std::vector<FontRun> runs;
        const QString text = record.unicodeText(record.read<uint16_t>(), &runs);
        if (!record.isOverrun())
            book.sharedStrings.append(text.toStdString(), runsIn(text, runs, book.styles));
    }
}

Status readGlobal(BiffRecord& record, XlsBook& book, bool keepsEncoding)
{
    switch (record.type()) {
    case RecordType::FilePass:
        return passwordProtected();
    case RecordType::BoundSheet:
        return addSheet(record, book);
    case RecordType::Format:
        return addFormat(record, book);
    case RecordType::CodePage:
        if (!keepsEncoding)
            book.encoding = encodingOf(record.read<uint16_t>());
        break;
    case RecordType::Date1904:
        book.epoch = record.read<uint16_t>() != 0 ? Epoch::From1904 : Epoch::From1900;
        break;
    case RecordType::Font:
        addFont(record, book.styles);
        break;
    case RecordType::Xf: {
        const auto font = record.read<uint16_t>();
        book.styles.addStyle(record.read<uint16_t>(), font);
        break;
    }
    case RecordType::Sst:
        addSharedStrings(record, book);
        break;
    case RecordType::RecalcId:
        book.wasCalculated = true;
        break;
    default:
        break;
    }
    return record.status();
}

} // namespace

Result<std::string> XlsBook::text(BiffRecord& record, size_t length) const
{
    std::string bytes = isBiff8 ? record.unicodeText(length).toStdString() : record.bytes(length);
    CUPEL_TRY(record.status());
    if (isBiff8 || isAscii(bytes))
        return bytes;
    QStringDecoder decoder(encoding.constData(), QStringConverter::Flag::Stateless);
    const QString decoded = decoder.isValid() ? QString(decoder(QByteArrayView(bytes))) : QString();
    if (!decoder.isValid() || decoder.hasError())
        return fail(tr("The workbook's text cannot be read as %1.").arg(QString::fromUtf8(encoding)),
                    tr("Set the encoding (--encoding), or open it in a spreadsheet program and save a copy as xlsx."));
    return decoded.toStdString();
}

bool startsAsBiff(std::string_view start)
{
    // The second byte is twice the version, less four, until BIFF5. The record's length and its kind of
    // substream are checked too, since UTF-16 text may begin with a tab.
    if (start.size() < 8 || start[0] != 0x09 || start[3] != 0 || start[2] < 4 || start[2] > 20)
        return false;
    const auto kind = qFromLittleEndian<uint16_t>(start.data() + 6);
    const bool isSubstream = kind == globalsSubstream || kind == worksheetSubstream || kind == 0x0100;
    return isSubstream && (start[1] == 0 || start[1] == 2 || start[1] == 4 || start[1] == 8);
}

Result<XlsBook> readXlsBook(std::string_view stream, const QString& encoding)
{
    if (!startsAsBiff(stream))
        return damagedWorkbook(tr("its first record is wrong"));
    CUPEL_ASSIGN(BiffRecord first, BiffRecord::take(stream));
    if (first.type() != RecordType::Bof)
        return unsupportedWorkbook(tr("a workbook of Excel 4 or earlier (BIFF2 to BIFF4)"));
    XlsBook book;
    book.isBiff8 = first.read<uint16_t>() == biff8Version;
    book.encoding = encoding.isEmpty() ? encodingOf(0) : encoding.toUtf8();
    // Simple exporters write one worksheet and nothing else. What globals it has are among its cells.
    if (first.read<uint16_t>() == worksheetSubstream)
        book.sheets.emplace_back();
    while (true) {
        CUPEL_ASSIGN(BiffRecord record, BiffRecord::take(stream));
        if (record.type() == RecordType::Eof)
            return book;
        CUPEL_TRY(readGlobal(record, book, !encoding.isEmpty()));
    }
}

} // namespace cupel
