#pragma once

#include "core/read/workbook/format_code.h"

// Tells the literal text of a number format that says something from that which only dresses the number.
namespace cupel {

/// The numbers that a section is used for.
enum class SectionRole { Any, Negative, Zero };

/// A section's literal text, without padding, signs, brackets and the name of its scale.
struct FormatWords {
    std::string before;
    /// As it is written before a number: "€", "CHF ".
    std::string currency;
    std::string after;
    /// It shows a minus sign or brackets.
    bool hasMinus = false;
    /// It has `<`, `CR` or the like.
    bool isQualified = false;

    bool isEmpty() const { return before.empty() && after.empty(); }

    /// Whether these words of a section for negative numbers are all that tells them from the `usual` ones.
    bool standForMinus(const FormatWords& usual, bool hasColour) const;
};

/// Whether it shows 1500 as 1.5 kg, and not merely as 1.5 k.
bool showsLargerUnit(const CodeSection& section);

FormatWords wordsOf(const CodeSection& section, SectionRole role);

/// A currency's symbol or code, as it is written before a number.
std::string currencyPrefix(std::string_view currency);

// All that is kept of the text in a format of dates or times.
std::string comparisonBefore(const CodeSection& section);
bool endsInUtc(const CodeSection& section);

} // namespace cupel
