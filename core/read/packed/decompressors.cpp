#include "core/read/packed/decompressors.h"

#include "core/base/text.h"

#include <utility>

namespace cupel {

Result<std::string_view> PackedInput::ahead(size_t count)
{
    while (static_cast<size_t>(m_held.size() - m_offset) < count) {
        CUPEL_ASSIGN(const QByteArray piece, m_stream.next());
        if (piece.isEmpty())
            break;
        *m_fetched += piece.size();
        m_held.remove(0, std::exchange(m_offset, 0));
        m_held += piece;
    }
    return std::string_view(m_held.constData() + m_offset, m_held.size() - m_offset);
}

Status PackedInput::checkEnd()
{
    while (true) {
        CUPEL_ASSIGN(const std::string_view rest, ahead());
        if (rest.empty())
            return {};
        if (rest.find_first_not_of('\0') != std::string_view::npos)
            return damagedCompression(tr("other bytes follow its end"));
        skip(rest.size());
    }
}

Failure damagedCompression(const QString& detail)
{
    return fail(tr("The compressed data is damaged (%1).").arg(detail),
                tr("Check the compression option if one is set, or ask the vendor to send the file again."));
}

Failure compressionCutShort()
{
    return damagedCompression(tr("it is cut short"));
}

} // namespace cupel
