#include "core/silver/findings/aside_doubts.h"

#include "core/base/word_list.h"
#include "core/silver/readers/table_notes.h"

namespace cupel {

namespace {

FindingGroup doubtAboutAside(const Aside& aside, CellPosition cell, int64_t others)
{
    const QString name = toQString(cellName(cell));
    if (aside.kind == Aside::Kind::HiddenColumns)
        return {.problem = Problem::HiddenColumn, .detail = tr("column %1").arg(toQString(columnLetters(cell.column)))};
    if (aside.kind == Aside::Kind::ConditionalFormat)
        return {.problem = Problem::UnreadFormatting,
                .detail = tr("A conditional format may strike out or reword %1").arg(areaName(aside.area))};
    const QString comment = aside.text.isEmpty() ? tr("%1 has a comment").arg(name)
                                                 : tr("%1 has the comment %2").arg(name, inQuotes(aside.text));
    return {.problem = Problem::CellComment,
            .detail = others == 0 ? comment
                                  : comment + counted(others, tr(" and %1 more cell has one"),
                                                      tr(" and %1 more cells have one"))};
}

/// A cell that is merged over several records gives its value to the first alone, unless a shape fills it down.
std::optional<FindingGroup> doubtAboutMerge(const Table& table, int attribute)
{
    if (table.arrangement)
        return std::nullopt;
    for (const Area& merge : table.grid->merges) {
        const CellPosition first{merge.firstRow, static_cast<int>(merge.firstColumn)};
        const int64_t line = table.layout.lineOf(first);
        const int64_t lastLine = table.layout.lineOf({merge.endRow - 1, static_cast<int>(merge.endColumn - 1)});
        if (lastLine > line && table.firstCellIn(merge, attribute) == first && !table.recordsAt(lastLine).empty())
            return FindingGroup{
                .problem = Problem::UnreadFormatting,
                .detail =
                    tr("%1 is merged over several records, and only the first has its value").arg(areaName(merge)),
                .cell = first};
    }
    return std::nullopt;
}

} // namespace

void addAsidesOfRecords(Silver& silver, int index)
{
    static const QRegularExpression voiding = WordList("words that void a record").pattern();
    static const QRegularExpression changing = WordList("statements that change values").pattern();
    static const QRegularExpression harmless = WordList("keys that change no value").pattern();
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    QSet<QString> asked;
    for (const Aside& aside : table.grid->asides) {
        const bool isColour = aside.kind == Aside::Kind::KeyedColour;
        const CellPosition cell{aside.area.firstRow, static_cast<int>(aside.area.firstColumn)};
        const std::optional<CellOwner> owner =
            isColour || aside.kind == Aside::Kind::Comment ? table.ownerOf(cell) : std::nullopt;
        if (!owner || owner->record < 0 || asked.contains(aside.text))
            continue;
        const bool isUsed = state.feedsColumn(table.attributeAt(owner->record, owner->slot));
        const auto isInGold = [&](const auto& entry) {
            return state.feedsColumn(entry.first) && entry.second.contains(aside.text, Qt::CaseInsensitive);
        };
        if (isColour ? aside.text.contains(harmless) || std::ranges::any_of(*state.words, isInGold)
                     : isUsed || !(aside.text.contains(voiding) || aside.text.contains(changing)))
            continue;
        asked << aside.text;
        state.doubts.push_back({.problem = Problem::UnreadNote,
                                .detail = (isColour ? tr("%1 has the colour of %2") : tr("%1 has the comment %2"))
                                              .arg(toQString(cellName(cell)), inQuotes(aside.text)),
                                .cell = cell});
    }
}

void addAsideDoubts(Silver& silver, int index, int column)
{
    static const QRegularExpression legend = WordList("statements on formatting").pattern();
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    const ColumnScan& scan = *state.columns[column];
    std::map<Aside::Kind, std::vector<std::pair<const Aside*, CellPosition>>> found;
    for (const Source& source : scan.plan.sources)
        for (const Aside& aside : table.grid->asides)
            if (const std::optional<CellPosition> cell = table.firstCellIn(aside.area, source.cell.attribute);
                cell && aside.kind < Aside::Kind::HiddenSheet && table.attributes[source.cell.attribute].filled > 0)
                found[aside.kind].emplace_back(&aside, *cell);
    for (const auto& [kind, asides] : found) {
        FindingGroup& doubt = state.doubts.emplace_back(
            doubtAboutAside(*asides.front().first, asides.front().second, std::ssize(asides) - 1));
        doubt.column = column;
        doubt.cell = asides.front().second;
    }
    for (const Source& source : scan.plan.sources) {
        if (std::optional<FindingGroup> doubt = doubtAboutMerge(table, source.cell.attribute)) {
            doubt->column = column;
            state.doubts.push_back(*doubt);
        }
    }
    if (!isNumeric(scan.plan.type) || !scan.present.any())
        return;
    for (const Note& note : table.notes)
        if (note.text.contains(legend))
            return state.doubts.push_back({.problem = Problem::UnreadFormatting,
                                           .column = column,
                                           .detail = tr("A note says %1").arg(quotedNote(note)),
                                           .cell = note.cell});
}

} // namespace cupel
