#include "core/silver/scans/kept_values.h"
#include "core/read/limits.h"
#include <atomic>

namespace cupel {

namespace {

constexpr size_t keptBytesInAll = 192 * limits::mebibyte;
std::atomic<size_t> keptBytesAllowed = 0;

} // namespace

KeptValues::~KeptValues()
{
    keptBytesAllowed -= m_allowed;
}

void KeptValues::add(int64_t record, const Value& value)
{
    constexpr size_t bytesBesideText = 9;
    if (m_isFull || value.qualifier.size() > UINT8_MAX)
        return;
    m_used += bytesBesideText + value.qualifier.size() + value.text.size();
    if (m_used > m_allowed) {
        const size_t more = m_used - m_allowed + m_used / 4;
        m_isFull = keptBytesAllowed + more > keptBytesInAll;
        if (m_isFull)
            return;
        keptBytesAllowed += more;
        m_allowed += more;
    }
    m_records.push_back(static_cast<uint32_t>(record));
    m_qualifierSizes.push_back(static_cast<uint8_t>(value.qualifier.size()));
    m_texts.append(value.qualifier.empty() ? value.text
                                           : std::string_view(m_joined.assign(value.qualifier).append(value.text)));
}

} // namespace cupel
