#pragma once

#include "core/base/text.h"

#include <QString>

#include <string>
#include <vector>

namespace cupel {

/// What a vendor writes for "no value". It counts in typed columns only.
class MissingWords {
public:
    static QString usual();

    MissingWords() = default;
    /// Split by `|`; empty for the usual ones. A number such as -999 stands for -999.0 too.
    explicit MissingWords(const QString& words);

    bool contains(std::string_view trimmedText) const
    {
        return !trimmedText.empty() && (m_anyStartsWithDigit || !isDigit(trimmedText.front())) && isListed(trimmedText);
    }

    /// Without letter case, and a number with a point and no zeros at its end.
    const std::vector<std::string>& words() const;

    bool operator==(const MissingWords&) const = default;

private:
    bool isListed(std::string_view text) const;

    /// Empty for the usual ones.
    std::vector<std::string> m_words;
    /// Without such a word, most values can be passed over at their first character.
    bool m_anyStartsWithDigit = false;
};

} // namespace cupel
