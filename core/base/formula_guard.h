#pragma once

#include <string_view>

namespace cupel {

/// Whether an export must put a `'` before this text so that a spreadsheet does not run it. Numbers such as -5 need
/// none. Text that only looks guarded already needs one more, so that taking one off always gives the text back.
bool needsFormulaGuard(std::string_view text);

inline std::string_view withoutFormulaGuard(std::string_view text)
{
    return text.starts_with('\'') && needsFormulaGuard(text.substr(1)) ? text.substr(1) : text;
}

} // namespace cupel
