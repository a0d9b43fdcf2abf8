#include "core/silver/findings/date_doubts.h"

#include "core/base/word_list.h"

namespace cupel {

Status addDateDoubts(Silver& silver, int index, int column)
{
    static const QRegularExpression ofTimes = WordList("names of columns of times").pattern();
    static const QRegularExpression otherCalendar = WordList("other calendars").pattern();
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    const ColumnScan& scan = *state.columns[column];
    for (size_t i = 0; i < scan.plan.sources.size(); ++i) {
        const Source& source = scan.plan.sources[i];
        if (scan.conventions[i].values.dates.mayBeSwapped)
            state.doubts.push_back(
                {.problem = Problem::SwappedDates, .column = column, .cell = table.headerOf(source.cell.attribute)});
        if (const QString& name = table.attributes[source.cell.attribute].name; name.contains(otherCalendar))
            state.doubts.push_back({.problem = Problem::UnreadNote,
                                    .column = column,
                                    .detail = tr("%1 may have dates of another calendar").arg(inQuotes(name)),
                                    .cell = table.headerOf(source.cell.attribute)});
        const int next = source.cell.attribute + 1;
        if (scan.plan.type == DataType::Timestamp && !source.join.isSet() && next < table.width &&
            foldName(table.attributes[next].name).remove('/') == "ampm")
            state.doubts.push_back(
                {.problem = Problem::UnusedTimes,
                 .column = column,
                 .detail = tr("%1 has a part of the times").arg(inQuotes(table.attributes[next].name)),
                 .topic = table.attributes[next].name,
                 .cell = table.headerOf(next)});
        if (scan.plan.type != DataType::Timestamp || source.join.isSet() || next >= table.width ||
            table.attributes[next].filled == 0 || !foldName(table.attributes[next].name).contains(ofTimes) ||
            state.feedsColumn(next))
            continue;
        InputCursor cells(*silver.bronze->store, table, source.cell);
        if (cells.at(0).text.find(':') == std::string_view::npos)
            state.doubts.push_back({.problem = Problem::UnusedTimes,
                                    .column = column,
                                    .detail = tr("%1 has times").arg(inQuotes(table.attributes[next].name)),
                                    .topic = table.attributes[next].name,
                                    .cell = table.headerOf(next)});
        CUPEL_TRY(cells.status());
    }
    return {};
}

} // namespace cupel
