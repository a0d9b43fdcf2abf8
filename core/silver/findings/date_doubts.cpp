#include "core/silver/findings/date_doubts.h"

#include "core/base/word_list.h"
#include "core/silver/readers/table_notes.h"
#include "core/silver/values/zones.h"

namespace cupel {

namespace {

/// The attribute after a timestamp's that has its times, or a part of them, and cannot be read with it.
std::optional<FindingGroup> doubtAboutTimes(const Table& table, const SilverTable& state, int column, size_t source)
{
    static const NameTest isOfTimes("names of columns of times");
    const ColumnScan& scan = *state.columns[column];
    const Source& own = scan.plan.sources[source];
    if (own.halfOfDay.isSet() && !scan.conventions[source].hasTimes &&
        table.attributes[own.halfOfDay.attribute].filled > 0)
        return FindingGroup{.problem = Problem::UnreadNote,
                            .column = column,
                            .detail = tr("%1 has halves of days, but the dates have no times")
                                          .arg(inQuotes(table.attributes[own.halfOfDay.attribute].name)),
                            .cell = table.headerOf(own.halfOfDay.attribute)};
    const int next = own.cell.attribute + 1;
    if (scan.plan.type != DataType::Timestamp || next >= table.width || own.join.isSet() ||
        scan.conventions[source].hasTimes)
        return std::nullopt;
    const Attribute& other = table.attributes[next];
    if (other.filled == 0 || !isOfTimes(other.name) || state.feedsColumn(next))
        return std::nullopt;
    return FindingGroup{.problem = Problem::UnusedTimes,
                        .column = column,
                        .detail = tr("%1 has times").arg(inQuotes(other.name)),
                        .topic = other.name,
                        .cell = table.headerOf(next)};
}

/// One that gold does not use, and that moves its dates: "Day offset". Or -1.
int attributeThatMovesDates(const Table& table, const SilverTable& state)
{
    static const NameTest movesDates("names of shifts of dates");
    for (int other = 0; other < table.width; ++other)
        if (table.attributes[other].filled > 0 && movesDates(table.attributes[other].name) && !state.feedsColumn(other))
            return other;
    return -1;
}

/// The zone of a town in the header, if the times are read in another or in none.
QString unusedZoneOf(const Table& table, const Source& source, const DateRules& rules)
{
    const QString name = table.attributes[source.join.isSet() ? source.join.attribute : source.cell.attribute].name;
    const QString zone = source.zone.isSet() || rules.namedOffset ? QString() : zoneOfTownIn(name);
    return rules.zone && QString(rules.zone->id()).section('/', -1) == zone.section('/', -1) ? QString() : zone;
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
        if (const QString zone = scan.plan.type == DataType::Timestamp
                                     ? unusedZoneOf(table, scan.plan.sources[i], conventions.values.dates)
                                     : QString();
            !zone.isEmpty())
            state.doubts.push_back(
                {.problem = Problem::UnreadNote,
                 .column = column,
                 .detail = tr("The header suggests the time zone %1, which is not the vendor's time_zone").arg(zone),
                 .cell = table.headerOf(attribute)});
        if (const std::optional<FindingGroup> doubt = doubtAboutTimes(table, state, column, i))
            state.doubts.push_back(*doubt);
    }
    if (const int other = scan.plan.sources.empty() ? -1 : attributeThatMovesDates(table, state); other >= 0)
        state.doubts.push_back(
            {.problem = Problem::UnreadNote,
             .column = column,
             .detail = tr("%1 may move these dates, and is not used").arg(inQuotes(table.attributes[other].name)),
             .cell = table.headerOf(other)});
    return values.status();
}

} // namespace cupel
