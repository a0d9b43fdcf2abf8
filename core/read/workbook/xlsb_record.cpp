#include "core/read/workbook/xlsb_record.h"

#include "core/base/text.h"
#include "core/read/limits.h"
#include "core/read/workbook/refusals.h"

namespace cupel {
namespace {

constexpr size_t mostTypeBytes = 2;
constexpr size_t mostSizeBytes = 4;

/// Seven bits from each byte, whose eighth says that another follows. Nothing if the bytes run out.
std::optional<size_t> takeVariableNumber(std::string_view& bytes, size_t mostBytes)
{
    size_t number = 0;
    for (size_t i = 0; i < bytes.size(); ++i) {
        const auto byte = static_cast<uint8_t>(bytes[i]);
        number |= size_t{byte & 0x7fU} << (7 * i);
        if (byte < 0x80 || i + 1 == mostBytes) {
            bytes.remove_prefix(i + 1);
            return number;
        }
    }
    return std::nullopt;
}

} // namespace

Status visitXlsbRecords(const StreamOpener& open, XlsbType last, const XlsbVisitor& visit,
                        const std::function<bool()>& hasEnough)
{
    CUPEL_ASSIGN(ByteStream stream, open());
    std::string held;
    size_t start = 0;
    while (!hasEnough || !hasEnough()) {
        std::string_view rest = std::string_view(held).substr(start);
        const std::optional<size_t> type = takeVariableNumber(rest, mostTypeBytes);
        const std::optional<size_t> size = type ? takeVariableNumber(rest, mostSizeBytes) : std::nullopt;
        if (size > limits::rowBytes)
            return damagedWorkbook(tr("a record is too long"));
        if (!size || *size > rest.size()) {
            CUPEL_ASSIGN(const QByteArray piece, stream.next());
            if (piece.isEmpty())
                return damagedWorkbook(tr("it is cut short"));
            held.erase(0, std::exchange(start, 0)).append(bytesIn(piece));
            continue;
        }
        if (static_cast<XlsbType>(*type) == last) {
            // The zip's checksum is compared at the end of the part.
            for (bool hasMore = true; hasMore;) {
                CUPEL_ASSIGN(const QByteArray piece, stream.next());
                hasMore = !piece.isEmpty();
            }
            break;
        }
        start = held.size() - rest.size() + *size;
        BiffRecord fields(rest.substr(0, *size));
        const Status visited = visit(static_cast<XlsbType>(*type), fields);
        CUPEL_TRY(fields.status());
        CUPEL_TRY(visited);
    }
    return {};
}

QString readWideText(BiffRecord& fields, size_t length)
{
    const std::string bytes = fields.bytes(2 * length);
    QString text(std::ssize(bytes) / 2, Qt::Uninitialized);
    qFromLittleEndian<char16_t>(bytes.data(), text.size(), text.data());
    return text;
}

QString readWideString(BiffRecord& fields)
{
    constexpr uint32_t null = 0xffffffff;
    const auto length = fields.read<uint32_t>();
    return length == null ? QString() : readWideText(fields, length);
}

XlsbRichString readRichString(BiffRecord& fields, const CellStyles& styles)
{
    const bool hasRuns = (fields.read<uint8_t>() & 1) != 0;
    const QString text = readWideString(fields);
    std::vector<FontRun> runs;
    for (uint32_t count = hasRuns ? fields.read<uint32_t>() : 0; count > 0 && !fields.isOverrun(); --count)
        runs.push_back({fields.read<uint16_t>(), fields.read<uint16_t>()});
    return {text.toStdString(), runsIn(text, runs, styles)};
}

} // namespace cupel
