#pragma once

#include "core/silver/values/values.h"

namespace cupel {

/// Values that took work to read, so that reading them again takes none. All instances share one allowance of memory;
/// what does not fit is not kept, and is worked out again.
class KeptValues {
public:
    KeptValues() = default;
    KeptValues(const KeptValues&) = delete;
    KeptValues& operator=(const KeptValues&) = delete;
    ~KeptValues();

    /// Records must ascend. The value must have no problem.
    void add(int64_t record, const Value& value);
    /// `hint` starts at 0, and makes a search for the next record quick.
    std::optional<Value> find(int64_t record, size_t& hint) const
    {
        if (hint >= m_records.size() || m_records[hint] != record)
            hint = std::ranges::lower_bound(m_records, record) - m_records.begin();
        if (hint == m_records.size() || m_records[hint] != record)
            return std::nullopt;
        const std::string_view both = m_texts[hint];
        const size_t split = m_qualifierSizes[hint++];
        return Value{both.substr(split), both.substr(0, split)};
    }

private:
    std::vector<uint32_t> m_records;
    /// Each qualifier, followed by its text.
    TextColumn m_texts;
    std::vector<uint8_t> m_qualifierSizes;
    std::string m_joined;
    size_t m_allowed = 0;
    size_t m_used = 0;
    bool m_isFull = false;
};

} // namespace cupel
