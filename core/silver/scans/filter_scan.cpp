#include "core/silver/scans/filter_scan.h"

#include "core/base/time_limit.h"

namespace cupel {
namespace {

std::function<bool(std::string_view)> testOf(const FilterPlan& plan)
{
    const bool isWanted = !isNegated(plan.test);
    if (!takesArgument(plan.test))
        return [=](std::string_view text) { return text.empty() == isWanted; };
    if (takesPattern(plan.test))
        return [=, pattern = Pattern(plan.argument)](std::string_view text) {
            return pattern.isFoundIn(text) == isWanted;
        };

    const DataType type = plan.column ? plan.column->plan.type : DataType::String;
    Dictionary values;
    for (const QString& item : itemsOf(plan.argument))
        values.add(foldCase(comparableItem(item, type)));
    return [=](std::string_view text) { return values.find(foldCase(comparable(text, type))).has_value() == isWanted; };
}

} // namespace

Result<FilterScanPtr> scanFilter(const ChunkStore& store, const Table& table, FilterPlan plan, const Job& job)
{
    auto scan = std::make_shared<FilterScan>(FilterScan{std::move(plan)});
    const auto isCaught = testOf(scan->plan);
    const TimeLimit limit(tr("The filter %1").arg(inQuotes(scan->plan.argument)), job);
    const auto scanWith = [&](const auto& catches) -> Status {
        for (int64_t record = 0; record < table.recordCount; ++record) {
            CUPEL_TRY(limit.failIfOverAt(record));
            if (catches(record))
                scan->caught.set(record);
        }
        return {};
    };
    if (scan->plan.column) {
        ColumnReader values = scan->plan.column->reader(store, table);
        CUPEL_TRY(scanWith([&](int64_t record) {
            const Outcome outcome = values.read(record);
            return (outcome.hasCell() || outcome.isFallback) && outcome.value.problem == Problem::None &&
                   isCaught(outcome.value.spelled());
        }));
        CUPEL_TRY(values.status());
    } else {
        InputCursor cells(store, table, scan->plan.cell);
        CUPEL_TRY(scanWith([&](int64_t record) {
            return hasCell(table, scan->plan.cell.attribute, record) && isCaught(trimmed(cells.at(record).text));
        }));
        CUPEL_TRY(cells.status());
    }
    return scan;
}

QString describeFilter(const RowFilter& filter, const Catalog& catalog)
{
    const CanonicalColumn* column =
        filter.columnId.isEmpty() ? nullptr : catalog.columnCalled(filter.dataset, filter.columnId);
    const QString test = QStringList{column ? column->name : filter.attribute, labelOf(filter.test), filter.argument}
                             .join(' ')
                             .trimmed();
    return filter.reason.isEmpty() ? test : tr("%1 (%2)").arg(filter.reason, test);
}

} // namespace cupel
