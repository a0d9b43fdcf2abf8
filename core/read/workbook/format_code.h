#pragma once

#include "core/read/workbook/number_format.h"

namespace cupel {

/// One of a format code's parts between semicolons, as it is written.
struct CodeSection {
    /// In `text`, each symbol of the number; and the `@` that stands for a cell's text.
    static constexpr char numberMark = '\1';
    static constexpr char textMark = '\2';

    /// What is neither quoted, escaped nor in brackets, in lower case.
    std::string symbols;
    /// As NumberFormat::Section::pattern.
    std::string pattern;
    /// The literal text, with the marks above.
    std::string text;
    /// Of `[$€-407]`. It is in `text` too.
    std::string currency;
    std::optional<NumberFormat::Condition> condition;
    bool isElapsed = false;
    bool hasColour = false;
    bool hasQuotes = false;
    /// Commas after the digits divide the number by thousands.
    bool isScaled = false;
    int fractionBars = 0;

    bool hasAny(std::string_view wanted) const { return symbols.find_first_of(wanted) != std::string::npos; }
    bool hasNumber() const { return text.find(numberMark) != std::string::npos; }
    std::string_view beforeNumber() const { return std::string_view(text).substr(0, text.find(numberMark)); }
    std::string_view afterNumber() const
    {
        return hasNumber() ? std::string_view(text).substr(text.rfind(numberMark) + 1) : std::string_view();
    }
};

/// At least one, and no more than any spreadsheet program writes.
std::vector<CodeSection> splitFormatCode(std::string_view code);

} // namespace cupel
