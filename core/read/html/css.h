#pragma once

#include "core/read/workbook/lettering.h"
#include "core/read/workbook/number_format.h"

#include <string>
#include <string_view>

namespace cupel {

/// What of an element's style bears on a value. What is not declared is unset.
struct CssStyle {
    enum class Display : uint8_t { None, Inline, Block };

    std::optional<Display> display;
    std::optional<bool> isInvisible;
    std::optional<bool> isStruck;
    std::optional<Lettering::Height> height;
    std::optional<bool> keepsSpaces;
    /// Excel's `mso-number-format`.
    const NumberFormat* format = nullptr;
    /// Excel spans cells that text merely runs over.
    bool ignoresSpan = false;
    /// Excel writes several empty rows as one.
    int rowCount = 1;
    /// The text of a `content`, and that of the rules for `::before` and `::after`.
    std::optional<std::string> content;
    std::optional<std::string> before;
    std::optional<std::string> after;

    void overrideWith(const CssStyle& later);
    bool operator==(const CssStyle&) const = default;
};

/// By format code. Styles point into it.
using CssFormats = std::map<std::string, NumberFormat, std::less<>>;

struct CssDeclarations {
    CssStyle normal;
    CssStyle important;
};

/// Reads `display: none; color: red`.
CssDeclarations parseDeclarations(std::string_view text, CssFormats& formats);

/// Takes all up to the first of `stops` that is outside quotes, brackets and escapes, and that one too, which is
/// returned in `stop`.
std::string_view takeCssUntil(std::string_view& css, std::string_view stops, char* stop = nullptr);

std::string withoutCssComments(std::string_view css);
std::string inLowerAscii(std::string_view text);

} // namespace cupel
