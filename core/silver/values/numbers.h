#pragma once

#include "core/silver/values/problem.h"

#include <string>

namespace cupel {

/// Whether a plain decimal has the shape of 1.234.
inline bool couldBeGrouped(std::string_view plain, char mark = '.')
{
    plain.remove_prefix(plain.front() == '-' ? 1 : 0);
    return plain.size() >= 5 && plain.size() <= 7 && plain[plain.size() - 4] == mark && plain.front() != '0';
}

/// What some values say about the decimal mark.
struct NumberEvidence {
    /// Numbers that can only have a decimal point, and only a decimal comma.
    int64_t points = 0;
    int64_t commas = 0;
    /// Of `commas`, those that group their thousands with points.
    int64_t pointGroups = 0;
    /// Numbers such as 1.234 and 1,234, which can be read both ways.
    int64_t unclear = 0;
    /// Whole numbers from 100 to 999, beside which 1.234 is likely to be the next thousand.
    int64_t hundreds = 0;

    /// Returns whether the text is a number at all.
    bool add(std::string_view text);
    void addPlain(std::string_view plain, bool hasPoint)
    {
        if (hasPoint)
            ++(couldBeGrouped(plain) ? unclear : points);
        else if (plain.size() == 3 && plain.front() != '-')
            ++hundreds;
    }
    NumberEvidence& operator+=(const NumberEvidence& other);
    static void pack(auto& self, auto& all)
    {
        auto& [points, commas, pointGroups, unclear, hundreds] = self;
        all(points, commas, pointGroups, unclear, hundreds);
    }
};

/// How the numbers of one column are read.
struct NumberRules {
    enum class Mark : uint8_t { Decimal, Thousands, Unclear };

    char decimalMark = '.';
    /// The meaning of the only mark in 1.234, and in 1,234.
    Mark lonePoint = Mark::Decimal;
    Mark loneComma = Mark::Unclear;

    bool operator==(const NumberRules&) const = default;
};

/// The rules that a vendor's marks give, if it has any.
std::optional<NumberRules> declaredRules(const QString& decimalMark, const QString& thousandsMark);

/// The rules that the evidence gives. `file` is asked only when the column leaves doubt.
NumberRules evidentRules(const NumberEvidence& column, const std::function<NumberEvidence()>& file, bool isInteger);

/// Reads a trimmed number as a plain decimal with the digits it was written with. `text` becomes that decimal, in place
/// or in `buffer`.
Problem readNumber(std::string_view& text, const NumberRules& rules, std::string& buffer);

/// "12.5 ppm" gives "12.5" and "ppm". The unit is empty if the text does not end in one.
std::pair<std::string_view, std::string_view> splitUnit(std::string_view text);

/// Removes `<`, `>`, `<=` or `>=` from the front and returns it. For a word such as ND it returns "ND" and leaves
/// nothing.
std::string_view takeQualifier(std::string_view& text);

} // namespace cupel
