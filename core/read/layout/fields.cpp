#include "core/read/layout/fields.h"

#include "core/base/text.h"
#include "core/base/word_list.h"

#include <QRegularExpression>

namespace cupel {
namespace {

void addFieldsOf(const Line& line, std::vector<Field>& fields)
{
    const auto nameOf = [](std::string_view label) { return toQString(trimmed(label.substr(0, label.find(':')))); };
    const auto isLabel = [](const std::string& cell) {
        return cell.ends_with(':') || cell.find(": ") != std::string::npos;
    };
    for (size_t lane = 0; lane < line.cells.size(); ++lane) {
        const std::string& cell = line.cells[lane];
        const bool isBareLabel = line.filled == 2 && lane == line.firstFilled;
        if (line.kinds[lane] != CellKind::Word || !(isLabel(cell) || isBareLabel) || nameOf(cell).isEmpty())
            continue;
        if (isLabel(cell) && !cell.ends_with(':')) {
            fields.push_back({nameOf(cell), {line.index, static_cast<int>(lane)}, true, true});
            continue;
        }
        size_t next = lane + 1;
        while (next < line.cells.size() && line.cells[next].empty())
            ++next;
        if (next < line.cells.size() && !isLabel(line.cells[next])) {
            fields.push_back({nameOf(cell), {line.index, static_cast<int>(next)}, true});
            lane = next;
        }
    }
}

/// The first attribute that the earliest of `patterns` finds.
QString firstNamed(const QStringList& attributes, const WordList& patterns)
{
    for (const QString& pattern : patterns.entries()) {
        const QRegularExpression expression(pattern);
        for (const QString& attribute : attributes)
            if (expression.match(foldName(attribute)).hasMatch())
                return attribute;
    }
    return {};
}

} // namespace

std::vector<Field> fieldsAbove(const SheetView& sheet, const Layout& layout)
{
    constexpr int64_t mostRows = 100;
    const int64_t end = layout.area().firstRow;
    std::vector<Field> fields;
    for (const Line& line : readLines(sheet, Layout(), std::max<int64_t>(0, end - mostRows), end))
        addFieldsOf(line, fields);
    return fields;
}

Result<std::vector<Field>> chooseFields(const SheetView& sheet, const Layout& layout, const QStringList& wanted)
{
    const std::vector<Field> proposed = wanted.isEmpty() ? std::vector<Field>() : fieldsAbove(sheet, layout);
    std::vector<Field> chosen;
    for (const QString& text : wanted) {
        const QString label = foldName(text).remove(':');
        const auto field = std::ranges::find(proposed, label, [](const Field& f) { return foldName(f.name); });
        const std::optional<CellPosition> cell = parseCell(text.section('=', -1));
        if (field != proposed.end())
            chosen.push_back(*field);
        else if (cell && text.contains('='))
            chosen.push_back({text.section('=', 0, -2), *cell});
        else
            return fail(tr("No value above the table is labelled %1.").arg(inQuotes(text)),
                        tr("Check the label, or give a name and a cell, as in “Report=B2”."));
    }
    return chosen;
}

std::string_view valueOfField(const Field& field, std::string_view cell)
{
    return field.isAfterLabel ? trimmed(cell.substr(cell.find(':') + 1)) : cell;
}

LongForm proposeLongForm(const QStringList& attributes)
{
    static const std::array<WordList, 6> lists{WordList("long name"),  WordList("long fraction"),
                                               WordList("long value"), WordList("long unit"),
                                               WordList("long flag"),  WordList("long limit")};
    const auto& [names, fractions, values, units, flags, limits] = lists;
    LongForm form{.value = firstNamed(attributes, values),
                  .unit = firstNamed(attributes, units),
                  .flag = firstNamed(attributes, flags),
                  .limit = firstNamed(attributes, limits)};
    const QString name = firstNamed(attributes, names);
    if (name.isEmpty() || form.value.isEmpty())
        return {};
    form.names << name;
    if (const QString fraction = firstNamed(attributes, fractions); !fraction.isEmpty())
        form.names << fraction;
    return form;
}

} // namespace cupel
