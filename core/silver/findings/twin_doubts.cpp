#include "core/silver/findings/twin_doubts.h"

#include "core/silver/readers/source_conventions.h"

namespace cupel {
namespace {

constexpr int64_t comparedRecords = 200;

std::string figuresIn(std::string_view text)
{
    return significantDigitsOf(splitUnit(trimmed(text)).first);
}

/// Those of its first two cells that have any. Empty if they are the same, which tells nothing.
Result<std::string> firstFiguresOf(RecordCursor cells, int64_t recordCount)
{
    std::vector<std::string> found;
    for (int64_t record = 0; record < std::min(recordCount, comparedRecords) && found.size() < 2; ++record)
        if (std::string figures = figuresIn(cells.at(record).text);
            !figures.empty() && (found.empty() || figures != found[0]))
            found.push_back(std::move(figures));
    CUPEL_TRY(cells.status());
    return found.size() < 2 ? std::string() : found[0] + ' ' + found[1];
}

Status compareWithTwin(Silver& silver, int index, int column, int twin)
{
    const ChunkStore& store = *silver.bronze->store;
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    const ColumnPlan& plan = state.columns[column]->plan;
    const Source source{.cell = {twin}};
    CUPEL_ASSIGN(const SourceConventions conventions,
                 findConventions(store, table, plan, source, {}, [&] { return state.whole->evidence(store, table); }));
    SourceReader shownValues(store, table, plan, source, conventions);
    ColumnReader values = silver.reader(index, column);
    RecordCursor shownCells(store, table, twin);
    InputCursor cells(store, table, plan.sources.front().cell);
    for (int64_t record = 0; record < std::min(table.recordCount, comparedRecords); ++record) {
        const std::string_view text = trimmed(shownCells.at(record).text);
        const std::string figures = figuresIn(text);
        if (figures.empty() || isPlainDecimal(text) || figures != figuresIn(cells.at(record).text))
            continue;
        const Value shown = shownValues.read(record);
        const Value value = values.valueAt(record);
        if (shown.text.empty() || value.text.empty() ||
            (compareDecimals(shown.text, value.text) == 0 && shown.isCensored() == value.isCensored()))
            continue;
        state.doubts.push_back({.problem = Problem::UnreadNote,
                                .column = column,
                                .detail = tr("%1 has %2 where the value is %3")
                                              .arg(inQuotes(table.attributes[twin].name), inQuotes(toQString(text)),
                                                   toQString(value.spelled())),
                                .topic = table.attributes[twin].name,
                                .cell = table.cellOf(record, twin)});
        break;
    }
    for (const Status& status : {shownValues.status(), values.status(), shownCells.status(), cells.status()})
        CUPEL_TRY(status);
    return {};
}

} // namespace

Status addTwinDoubts(Silver& silver, int index)
{
    const Table& table = silver.bronze->table(index);
    const SilverTable& state = silver.tables[index];
    const auto figuresOf = [&](int attribute) {
        return firstFiguresOf(silver.bronze->cursor(index, attribute), table.recordCount);
    };
    std::map<std::string, int> ignored;
    for (int attribute = 0; attribute < table.width; ++attribute) {
        if (state.isIgnored(attribute) && table.attributes[attribute].filled > 1) {
            CUPEL_ASSIGN(const std::string figures, figuresOf(attribute));
            if (!figures.empty())
                ignored.emplace(figures, attribute);
        }
    }
    for (int column = 0; !ignored.empty() && column < std::ssize(state.columns); ++column) {
        const ColumnScanPtr& scan = state.columns[column];
        if (!scan || !isNumeric(scan->plan.type) || scan->plan.isDetail || scan->plan.sources.size() != 1 ||
            !scan->markedZeros.empty())
            continue;
        CUPEL_ASSIGN(const std::string figures, figuresOf(scan->plan.sources.front().cell.attribute));
        if (const auto twin = ignored.find(figures); twin != ignored.end())
            CUPEL_TRY(compareWithTwin(silver, index, column, twin->second));
    }
    return {};
}

} // namespace cupel
