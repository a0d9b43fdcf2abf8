#include "core/read/cell_kind.h"

#include "core/base/text.h"
#include "core/base/word_list.h"

#include <algorithm>
#include <map>

namespace cupel {
namespace {

/// Letters that belong in a number or a date: an exponent, ISO's T and Z, AM and PM, or a month.
bool belongsInValue(std::string_view cell, size_t start, size_t end)
{
    const std::string_view word = cell.substr(start, end - start);
    if (monthNamed(word) > 0)
        return true;
    if (start == 0)
        return false;
    if (equalsIgnoringCase(word, "e") || word == "T")
        return isDigit(cell[start - 1]) && end < cell.size();
    return cell.find(':') < start && (word == "Z" || equalsIgnoringCase(word, "am") || equalsIgnoringCase(word, "pm"));
}

} // namespace

int monthNamed(std::string_view word)
{
    static const std::multimap<std::string, int> months = [] {
        std::multimap<std::string, int> names;
        const WordList list("months");
        for (int month = 1; month <= list.entries().size(); ++month)
            for (const QString& name : list.entries()[month - 1].split(' '))
                names.emplace(name.toStdString(), month);
        return names;
    }();
    constexpr size_t leastLetters = 3;
    if (word.size() < leastLetters)
        return 0;
    const std::string folded = foldCase(word);
    int found = 0;
    for (auto entry = months.lower_bound(folded); entry != months.end() && entry->first.starts_with(folded); ++entry) {
        const int month = entry->second;
        // The jui of juin and juillet.
        if (found != 0 && found != month)
            return 0;
        found = month;
    }
    return found;
}

CellKind kindOf(std::string_view cell)
{
    cell = trimmed(cell);
    if (cell.empty())
        return CellKind::Blank;
    if (cell.size() > 4 && cell.size() <= 40 && isDigit(cell.front()) &&
        std::ranges::all_of(cell, [](char c) { return isDigit(c) || c == '.' || c == '-'; }))
        return CellKind::Value;
    // Only a month puts letters at the start of a value.
    const std::string_view letters = cell.substr(0, std::ranges::find_if_not(cell, isLetter) - cell.begin());
    if (!letters.empty() && cell.size() > 4 && monthNamed(letters) == 0)
        return CellKind::Word;
    if (cell == "-" || cell == "." || cell == "--" || equalsIgnoringCase(cell, "n/a") || cell == "ND" ||
        equalsIgnoringCase(cell, "null"))
        return CellKind::Placeholder;
    const bool isRatio = cell.size() == 3 && cell[1] == ':';
    if (cell.size() > 40 || isRatio || std::ranges::none_of(cell, isDigit))
        return CellKind::Word;
    if (cell.size() == 4 && std::ranges::all_of(cell, isDigit) && (cell.starts_with("19") || cell.starts_with("20")))
        return CellKind::Year;
    consume(cell, "-");
    const bool isMoney = consume(cell, "£") || consume(cell, "€") || consume(cell, "¥") || consume(cell, "$");
    consume(cell, "−");
    // A scale, as in £000.
    if (cell == "'000" || (isMoney && cell == "000"))
        return CellKind::Word;
    if (cell.ends_with("€"))
        cell.remove_suffix(std::size("€") - 1);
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
