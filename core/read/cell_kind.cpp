#include "core/read/cell_kind.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace cupel {
namespace {

bool isMonth(std::string_view word)
{
    constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
    return word.size() >= 3 && std::ranges::any_of(months, [&](std::string_view month) {
               return equalsIgnoringCase(word, month.substr(0, word.size()));
           });
}

/// Letters that belong in a number or a date: an exponent, ISO's T and Z, AM and PM, or a month.
bool belongsInValue(std::string_view cell, size_t start, size_t end)
{
    const std::string_view word = cell.substr(start, end - start);
    if (isMonth(word))
        return true;
    if (start == 0)
        return false;
    if (equalsIgnoringCase(word, "e") || word == "T")
        return isDigit(cell[start - 1]) && end < cell.size();
    return cell.find(':') < start && (word == "Z" || equalsIgnoringCase(word, "am") || equalsIgnoringCase(word, "pm"));
}

} // namespace

CellKind kindOf(std::string_view cell)
{
    cell = trimmed(cell);
    if (cell.empty())
        return CellKind::Blank;
    if (cell == "-" || cell == "." || cell == "--" || equalsIgnoringCase(cell, "n/a") || cell == "ND" ||
        equalsIgnoringCase(cell, "null"))
        return CellKind::Placeholder;
    if (cell.size() > 40 || std::ranges::none_of(cell, isDigit))
        return CellKind::Word;
    if (cell.size() == 4 && std::ranges::all_of(cell, isDigit) && (cell.starts_with("19") || cell.starts_with("20")))
        return CellKind::Year;
    consume(cell, "£") || consume(cell, "€") || consume(cell, "−");
    for (size_t i = 0; i < cell.size();) {
        size_t end = i;
        while (end < cell.size() && isLetter(cell[end]))
            ++end;
        if (end > i ? !belongsInValue(cell, i, end)
                    : std::string_view("0123456789+-.,:/ '()<>=%$").find(cell[i]) == std::string_view::npos)
            return CellKind::Word;
        i = std::max(end, i + 1);
    }
    return CellKind::Value;
}

} // namespace cupel
