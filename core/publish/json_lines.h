#pragma once

#include "core/base/job.h"
#include "core/read/byte_stream.h"

#include <QJsonObject>

#include <cstring>

namespace cupel {

/// Text that is put together from many short parts, which it takes more quickly than a string does.
class JsonText {
public:
    JsonText& add(std::string_view json)
    {
        std::memcpy(roomFor(json.size()), json.data(), json.size());
        m_size += json.size();
        return *this;
    }
    /// With its quotes and escapes.
    JsonText& addString(std::string_view text);
    JsonText& addNumber(int64_t number);

    std::string_view bytes() const { return {m_bytes.data(), m_size}; }
    void clear() { m_size = 0; }

private:
    char* roomFor(size_t count)
    {
        if (m_size + count > m_bytes.size())
            m_bytes.resize(2 * (m_size + count));
        return m_bytes.data() + m_size;
    }

    std::string m_bytes;
    size_t m_size = 0;
};

/// Its members as JSON, each after a comma.
std::string jsonMembersOf(const QJsonObject& object);

/// Writes what `append` adds for each number from 0 up to `count`. The job advances by one for each.
Status writeLines(int64_t count, const std::function<Status(int64_t, JsonText&)>& append, bool isGzipped,
                  QIODevice& out, Job& job);

/// Gives `take` each line of a file that may be gzipped.
Status readJsonLines(const QString& path, const std::function<Status(const QJsonObject&)>& take);

} // namespace cupel
