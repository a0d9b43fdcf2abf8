#include "core/read/layout/fields.h"

#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "core/base/word_list.h"

#include <QRegularExpression>
#include <QSet>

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

void addOwnFields(const SheetView& sheet, std::vector<Layout>& tables)
{
    constexpr int64_t mostRows = 12;
    if (tables.size() < 2)
        return;
    std::vector<std::vector<Field>> own;
    QHash<QString, QSet<QString>> values;
    for (const Layout& table : tables) {
        const int64_t end = table.area().firstRow;
        const std::vector<Line> lines = readLines(sheet, Layout(), std::max<int64_t>(0, end - mostRows), end);
        own.emplace_back();
        for (auto line = lines.rbegin(); line != lines.rend() && (line->isLabelled() || line->filled == 1); ++line)
            addFieldsOf(*line, own.back());
        for (const Field& field : own.back())
            values[foldName(field.name)] << toQString(valueOfField(field, trimmed(sheet.cell(field.cell))));
    }
    for (size_t i = 0; i < tables.size(); ++i) {
        std::vector<Field>& fields = tables[i].fields;
        for (const Field& field : own[i]) {
            if (values[foldName(field.name)].size() < 2 ||
                tables[i].shape.blockFields.contains(field.name, Qt::CaseInsensitive) || tables[i].shape.isAsItIs ||
                tables[i].shape.isForm)
                continue;
            const auto same =
                std::ranges::find(fields, foldName(field.name), [](const Field& one) { return foldName(one.name); });
            (same == fields.end() ? fields.emplace_back() : *same) = field;
        }
    }
}

std::string_view valueOfField(const Field& field, std::string_view cell)
{
    return field.isAfterLabel ? trimmed(cell.substr(cell.find(':') + 1)) : cell;
}

std::vector<int> slotsNamed(const QStringList& attributes, const char* list)
{
    auto& compiled = perThread([] { return std::map<std::string, std::vector<QRegularExpression>>(); });
    const auto [patterns, isNew] = compiled.try_emplace(list);
    for (const QString& pattern : isNew ? WordList(list).entries() : QStringList())
        patterns->second.emplace_back(pattern);
    QStringList folded;
    // The fields of XML and JSON may all start with the name of their record.
    const QString stem = attributes.value(attributes.size() / 2).section('_', 0, 0) + '_';
    const bool isShared =
        attributes.size() > 2 &&
        std::ranges::count_if(attributes, [&](const QString& name) { return name.startsWith(stem); }) * 4 >
            attributes.size() * 3;
    for (const QString& attribute : attributes)
        folded << foldName(isShared && attribute.startsWith(stem) ? attribute.mid(stem.size()) : attribute);
    std::vector<int> found;
    for (const QRegularExpression& pattern : patterns->second)
        for (int slot = 0; slot < folded.size(); ++slot)
            if (folded[slot].contains(pattern) && std::ranges::count(found, slot) == 0)
                found.push_back(slot);
    return found;
}

bool namesLookLong(const QStringList& attributes)
{
    return !slotsNamed(attributes, "long name").empty() && !slotsNamed(attributes, "long value").empty();
}

} // namespace cupel
