#pragma once

#include "core/base/dictionary.h"
#include "core/catalog/rules.h"

namespace cupel {

/// What one vendor's values of one column are to become.
class ValueMap {
public:
    /// The vendor's own entries come before those for every vendor.
    ValueMap(std::span<const ValueMapEntry* const> entries, const QString& vendor);

    /// An exact entry, or else the only one that differs in letter case.
    std::optional<std::string_view> find(std::string_view text) const;
    std::optional<std::string_view> findInAnyCase(std::string_view text) const;
    /// Whether some entry gives this value.
    bool isTarget(std::string_view text) const { return m_targets.find(text).has_value(); }

    bool operator==(const ValueMap& other) const { return m_exact == other.m_exact; }
    static void pack(const ValueMap& self, auto& all) { all(self.m_exact); }

private:
    Dictionary m_exact;
    Dictionary m_folded;
    Dictionary m_targets;
};

} // namespace cupel
