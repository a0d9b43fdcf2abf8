#include "core/read/workbook/biff_record.h"

#include "core/base/text.h"
#include "core/read/workbook/refusals.h"

namespace cupel {
namespace {

constexpr size_t headerBytes = 4;

RecordType typeAt(std::string_view stream)
{
    return static_cast<RecordType>(qFromLittleEndian<uint16_t>(stream.data()));
}

/// The body of the record at the front of `stream`; nothing if it is not all there.
std::optional<std::string_view> takeBody(std::string_view& stream)
{
    if (stream.size() < headerBytes)
        return std::nullopt;
    const size_t size = qFromLittleEndian<uint16_t>(stream.data() + 2);
    if (stream.size() < headerBytes + size)
        return std::nullopt;
    const std::string_view body = stream.substr(headerBytes, size);
    stream.remove_prefix(headerBytes + size);
    return body;
}

} // namespace

Result<BiffRecord> BiffRecord::take(std::string_view& stream)
{
    const std::string_view start = stream;
    const std::optional<std::string_view> body = takeBody(stream);
    if (!body)
        return damagedWorkbook(tr("it is cut short"));
    BiffRecord record;
    record.m_type = typeAt(start);
    record.m_part = *body;
    record.m_continuations = stream;
    while (stream.size() >= headerBytes && typeAt(stream) == RecordType::Continue)
        if (!takeBody(stream))
            return damagedWorkbook(tr("it is cut short"));
    record.m_continuations.remove_suffix(stream.size());
    return record;
}

Status BiffRecord::status() const
{
    return m_isOverrun ? damagedWorkbook(tr("a record is too short")) : Status();
}

std::string BiffRecord::bytes(size_t count)
{
    std::string taken;
    while (taken.size() < count && (!m_part.empty() || nextPart())) {
        const std::string_view piece = m_part.substr(0, count - taken.size());
        taken += piece;
        m_part.remove_prefix(piece.size());
    }
    return taken;
}

QString BiffRecord::unicodeText(size_t length, std::vector<FontRun>* runs)
{
    enum : uint8_t { Wide = 1, HasPhonetics = 4, HasRuns = 8 };
    if (length == 0 && atEnd())
        return {};
    const auto flags = read<uint8_t>();
    const size_t runCount = flags & HasRuns ? read<uint16_t>() : 0;
    const size_t phoneticBytes = flags & HasPhonetics ? read<uint32_t>() : 0;
    bool isWide = flags & Wide;
    QString text;
    while (static_cast<size_t>(text.size()) < length && !m_isOverrun) {
        // Each continuation of the characters says anew how wide they are.
        if (m_part.empty())
            isWide = read<uint8_t>() & Wide;
        else
            text += QChar(isWide ? read<uint16_t>() : read<uint8_t>());
    }
    for (size_t i = 0; i < runCount && !m_isOverrun; ++i) {
        const FontRun run{read<uint16_t>(), read<uint16_t>()};
        if (runs != nullptr)
            runs->push_back(run);
    }
    skip(phoneticBytes);
    return text;
}

bool BiffRecord::nextPart()
{
    const std::optional<std::string_view> body = takeBody(m_continuations);
    m_part = body.value_or("");
    m_isOverrun |= !body;
    return body.has_value();
}

} // namespace cupel
