#pragma once

#include "core/catalog/rules.h"

#include <map>
#include <optional>
#include <span>

namespace cupel {

/// What one vendor's flags mean.
class Flags {
public:
    /// The vendor's own meanings come before those for every vendor.
    Flags(std::span<const FlagMeaning> all, const QString& vendor);

    /// Letter case does not count.
    std::optional<FlagEffect> meaningOf(std::string_view flag) const;

    bool operator==(const Flags&) const = default;
    static void pack(const Flags& self, auto& all) { all(self.m_meanings); }

private:
    std::map<std::string, FlagEffect> m_meanings;
};

} // namespace cupel
