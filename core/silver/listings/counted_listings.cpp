#include "core/silver/findings/findings.h"
#include "core/silver/listings/listings.h"

namespace cupel {
namespace {

/// Sorts rows that were gathered with a count, and holds them.
struct CountedRow {
    QStringList cells;
    Subject subject;
    Severity severity = Severity::Valid;
    int64_t count = 0;
};

ListingPtr countedListing(const TypedColumns& columns, std::vector<CountedRow> counted)
{
    std::ranges::stable_sort(counted, std::greater(),
                             [](const CountedRow& row) { return std::pair(row.severity, row.count); });
    std::vector<HeldRow> rows;
    for (CountedRow& row : counted) {
        row.cells.insert(std::ranges::find(columns, "count", &TypedColumn::name) - columns.begin(),
                         QString::number(row.count));
        rows.push_back({std::move(row.cells), row.subject, row.severity});
    }
    return linkedListingOf(columns, std::move(rows));
}

} // namespace

Result<ListingPtr> causesListing(const SilverPtr& silver, const Scope& scope)
{
    std::vector<CountedRow> rows;
    std::map<std::tuple<int64_t, Problem, Severity, int>, size_t> rowOfCause;
    for (const int table : scope) {
        const Delivery& delivery = *silver->bronze->tables[table].delivery;
        FindingReader reader(*silver, table);
        for (const FindingGroup& group : silver->tables[table].findings) {
            if (group.isWaived)
                continue;
            const auto [entry, isNew] =
                rowOfCause.try_emplace({delivery.id, group.problem, group.severity, group.column}, rows.size());
            if (isNew) {
                CUPEL_ASSIGN(const Finding first, reader.read(group, group.firstRecord()));
                rows.push_back(
                    {{nameOf(group.severity), group.column < 0 ? QString() : silver->columns[group.column]->name,
                      summaryOf(group.problem), delivery.vendor, delivery.fileName, first.message,
                      causeOf(group.problem)},
                     first.subject,
                     isUnfinished(group.problem) ? Severity::Valid : group.severity});
            }
            rows[entry->second].count += group.count;
        }
    }
    return countedListing({common::severity, headed("count", "Count", DataType::Integer), common::column,
                           headed("summary", "Finding"), common::vendor, common::file,
                           headed("first_message", "First message"), headed("cause", "Cause")},
                          std::move(rows));
}

Result<ListingPtr> unmatchedListing(const SilverPtr& silver, const Scope& scope, const Job& job)
{
    std::vector<CountedRow> rows;
    std::map<std::tuple<int, QString, std::string>, size_t> rowOfValue;
    const auto gather = [&](int index, int column, const ColumnPlan& plan, const Source& source) {
        const Table& table = silver->bronze->table(index);
        const QString& vendor = plan.vendor.name;
        TextReader texts(*silver->bronze->store, table, plan, source);
        for (int64_t record = 0; record < table.recordCount; ++record) {
            const Fate fate = silver->tables[index].fateOf(record);
            if ((fate != Fate::InGold && fate != Fate::Quarantined && fate != Fate::QcSample) ||
                !hasCell(table, source.cell.attribute, record))
                continue;
            const std::string_view text = texts.at(record).unmatched;
            if (text.empty())
                continue;
            const auto [entry, isNew] = rowOfValue.try_emplace({column, vendor, std::string(text)}, rows.size());
            if (isNew)
                rows.push_back({{silver->columns[column]->name, vendor, toQString(text)},
                                {index, record, source.cell.attribute, column}});
            ++rows[entry->second].count;
        }
        return texts.status();
    };
    for (const int table : scope) {
        for (int column = 0; column < std::ssize(silver->columns); ++column) {
            const ColumnScanPtr& scan = silver->tables[table].columns[column];
            for (size_t i = 0; scan && scan->plan.valueMap && i < scan->plan.sources.size(); ++i) {
                CUPEL_TRY(job.failIfCancelled());
                CUPEL_TRY(gather(table, column, scan->plan, scan->plan.sources[i]));
            }
        }
    }
    return countedListing({common::column, common::vendor, headed("value", "Value", std::nullopt),
                           headed("count", "Count", DataType::Integer)},
                          std::move(rows));
}

} // namespace cupel
