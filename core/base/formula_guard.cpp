#include "core/base/formula_guard.h"

#include "core/base/text.h"

#include <algorithm>

namespace cupel {
namespace {

bool isUnsignedNumber(std::string_view text)
{
    const size_t end = std::min(text.size(), text.find_first_not_of("0123456789.,"));
    if (std::ranges::none_of(text.substr(0, end), isDigit))
        return false;
    text.remove_prefix(end);
    if (!consume(text, "e") && !consume(text, "E"))
        return text == "%" || isBlank(text);
    consume(text, "-") || consume(text, "+");
    return !text.empty() && std::ranges::all_of(text, isDigit);
}

} // namespace

bool needsFormulaGuard(std::string_view text)
{
    text.remove_prefix(std::min(text.size(), text.find_first_not_of('\'')));
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
    if (text.size() < 2)
        return false;
    if (text.front() == '-' || text.front() == '+')
        return !isUnsignedNumber(text.substr(1));
    return text.front() == '=' || text.front() == '@';
}

} // namespace cupel
