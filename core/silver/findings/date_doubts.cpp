#include "core/silver/findings/date_doubts.h"

#include "core/base/word_list.h"
#include "core/silver/readers/table_notes.h"

namespace cupel {

namespace {

/// The attribute after a timestamp's that has its times, or a part of them, and is not joined to it.
std::optional<FindingGroup> doubtAboutTimes(const Table& table, const SilverTable& state, int column, size_t source)
{
    static const NameTest isOfTimes("names of columns of times");
    const ColumnScan& scan = *state.columns[column];
    const Source& own = scan.plan.sources[source];
    const int next = std::max(own.cell.attribute, own.join.attribute) + 1;
    if (scan.plan.type != DataType::Timestamp || next >= table.width)
        return std::nullopt;
    const Attribute& other = table.attributes[next];
    const bool isPart = foldName(other.name).remove('/') == "ampm";
    if (!isPart && (own.join.isSet() || scan.conventions[source].hasTimes || other.filled == 0 ||
                    !isOfTimes(other.name) || state.feedsColumn(next)))
        return std::nullopt;
    if (own.join.isSet())
        return FindingGroup{.problem = Problem::UnreadNote,
                            .column = column,
                            .detail = tr("%1 has a part of the times").arg(inQuotes(other.name)),
                            .cell = table.headerOf(next)};
    return FindingGroup{.problem = Problem::UnusedTimes,
                        .column = column,
                        .detail =
                            (isPart ? tr("%1 has a part of the times") : tr("%1 has times")).arg(inQuotes(other.name)),
                        .topic = other.name,
                        .cell = table.headerOf(next)};
}

bool goesAgainstStatedOrder(const Table& table, int attribute, const DateRules& rules)
{
    const std::optional<DateRules> stated =
        rules.isDeclared ? declaredRules(dateOrderStated(table, attribute)) : std::nullopt;
    return stated && stated->order != rules.order;
}

/// The Buddhist calendar is 543 years ahead, and the Islamic and Persian ones some six centuries behind.
bool mayBeOfOtherCalendar(const QString& name, std::string_view date)
{
    static const QRegularExpression named = WordList("other calendars").pattern();
    return name.contains(named) || date.starts_with("25") || (date > "138" && date < "146");
}

} // namespace

Status addDateDoubts(Silver& silver, int index, int column)
{
    ColumnReader values = silver.reader(index, column);
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    const ColumnScan& scan = *state.columns[column];
    for (size_t i = 0; i < scan.plan.sources.size(); ++i) {
        const int attribute = scan.plan.sources[i].cell.attribute;
        const SourceConventions& conventions = scan.conventions[i];
        if (conventions.values.dates.mayBeSwapped)
            state.doubts.push_back(
                {.problem = Problem::SwappedDates, .column = column, .cell = table.headerOf(attribute)});
        if (const QString& name = table.attributes[attribute].name; mayBeOfOtherCalendar(name, values.valueAt(0).text))
            state.doubts.push_back({.problem = Problem::UnreadNote,
                                    .column = column,
                                    .detail = tr("%1 may have dates of another calendar").arg(inQuotes(name)),
                                    .cell = table.headerOf(attribute)});
        if (const std::optional<CellPosition> cell = conventions.hasTimes && conventions.firstLoneDate >= 0
                                                         ? table.cellOf(conventions.firstLoneDate, attribute)
                                                         : std::nullopt)
            state.doubts.push_back(
                {.problem = Problem::LoneDate, .column = column, .detail = toQString(cellName(*cell)), .cell = cell});
        if (goesAgainstStatedOrder(table, attribute, conventions.values.dates))
            state.doubts.push_back({.problem = Problem::UnreadNote,
                                    .column = column,
                                    .detail = tr("The file gives %1 another order of day and month than is set for it")
                                                  .arg(inQuotes(table.attributes[attribute].name)),
                                    .cell = table.headerOf(attribute)});
        if (const std::optional<FindingGroup> doubt = doubtAboutTimes(table, state, column, i))
            state.doubts.push_back(*doubt);
    }
    return values.status();
}

} // namespace cupel
