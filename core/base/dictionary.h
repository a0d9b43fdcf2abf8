#pragma once

#include "core/base/interner.h"
#include "core/base/text_column.h"

namespace cupel {

/// Text by text, or with empty values a set. Two compare by a hash of their entries, so large ones compare at once.
class Dictionary {
public:
    /// A key that is already there keeps its value.
    void add(std::string_view key, std::string_view value = {})
    {
        if (m_keys.intern(key) < m_values.size())
            return;
        m_values.append(value);
        m_fingerprint += hashText(std::string(key).append("\xff").append(value));
    }

    std::optional<std::string_view> find(std::string_view key) const
    {
        const std::optional<uint32_t> id = m_keys.find(key);
        return id ? std::optional(m_values[*id]) : std::nullopt;
    }

    std::string_view keyAt(size_t index) const { return m_keys[index]; }
    size_t size() const { return m_values.size(); }
    bool operator==(const Dictionary& other) const { return m_fingerprint == other.m_fingerprint; }
    static void pack(const Dictionary& self, auto& all) { all(self.m_fingerprint); }

private:
    Interner m_keys;
    TextColumn m_values;
    uint64_t m_fingerprint = 0;
};

} // namespace cupel
