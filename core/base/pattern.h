#pragma once

#include "core/base/result.h"

#include <memory>
#include <optional>
#include <string>

namespace re2 {
class RE2;
} // namespace re2

namespace cupel {

/// A steward's regular expression, in RE2's syntax, which runs in linear time. One that is not valid matches nothing.
class Pattern {
public:
    Pattern() = default;
    explicit Pattern(const QString& text);

    bool isSet() const { return m_compiled != nullptr; }

    /// Says what is wrong with the pattern, or with a replacement that refers to its groups.
    Status validate(const QString& replacement = {}) const;

    bool matchesWhole(std::string_view text) const;
    bool isFoundIn(std::string_view text) const;

    /// The first group of the first match, or the whole match if the pattern has no group.
    std::optional<std::string_view> extract(std::string_view text) const;

    /// `\1` in the replacement stands for the first group.
    void replaceAll(std::string& text, const std::string& replacement) const;

    bool operator==(const Pattern& other) const { return m_text == other.m_text; }
    static void pack(const Pattern& self, auto& all) { all(self.m_text); }

private:
    QString m_text;
    std::shared_ptr<const re2::RE2> m_compiled;
};

} // namespace cupel
