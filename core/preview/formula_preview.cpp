#include "core/preview/formula_preview.h"

#include "core/base/text.h"
#include "core/gold/lineage/provenance.h"
#include "core/listing/typed_table.h"
#include "core/silver/findings/findings.h"

namespace cupel {
namespace {

constexpr int64_t mostRecords = 200;

struct Tally {
    int64_t computed = 0;
    int64_t flawed = 0;
    Severity severity = Severity::Valid;
    std::vector<int64_t> flawedRecords;
    std::vector<int64_t> otherRecords;
};

Tally tally(const Silver& silver, int column)
{
    Tally found;
    for (const int table : silver.scope) {
        const SilverTable& state = silver.tables[table];
        if (!state.columns[column] || !state.isCurrent())
            continue;
        Bitmap flawed;
        for (const FindingGroup& group : state.findings) {
            if (group.column == column && !group.isWaived) {
                flawed |= group.records;
                found.severity = std::max(found.severity, group.severity);
            }
        }
        const auto take = [&](const Bitmap& records, std::vector<int64_t>& into) {
            for (const int64_t record :
                 records.select(rowRange(0, std::min(records.count(), mostRecords - std::ssize(into)))))
                into.push_back(silver.records.start(table) + record);
        };
        take(flawed, found.flawedRecords);
        take(state.columns[column]->present.whole() - flawed, found.otherRecords);
        found.computed += state.columns[column]->present.count();
        found.flawed += flawed.count();
    }
    return found;
}

/// For a formula whose inputs are in different records, as the results of a long table are.
Result<Readings> inMergedRows(const GoldPtr& gold, int column, const Job& job)
{
    CUPEL_ASSIGN(Bitmap filled, gold->wholeRowValues(column, job));
    for (int64_t row = 0; row < gold->rowCount(); ++row)
        if (gold->winnerOf(row, column) >= 0)
            filled.set(row);
    std::vector<int> shown = gold->formulaOf(column).columns();
    shown.push_back(column);
    std::vector<MadeColumn> columns;
    for (const int index : shown)
        columns.push_back({{gold->silver().columns[index]->name, std::nullopt},
                           [=](Rows rows) { return gold->readReported(filled.select(rows), index); }});
    return Readings{{tr("%1 of %2 get a value")
                         .arg(grouped(filled.count()), counted(gold->rowCount(), tr("%1 row"), tr("%1 rows"))),
                     Severity::Valid},
                    typedTableOf(std::min(filled.count(), mostRecords), std::move(columns)).listing};
}

} // namespace

Result<Readings> whatIfComputed(Project& project, const QString& dataset, const Command& command, const QString& name,
                                Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr after, project.preview(dataset, command, job));
    const SilverPtr silver = after->silver;
    const int column = static_cast<int>(std::ranges::find(silver->columns, name.trimmed(), &CanonicalColumn::name) -
                                        silver->columns.begin());
    const auto computed = std::ranges::find(silver->computed, column, &std::pair<int, Formula>::first);
    if (computed == silver->computed.end())
        return fail(tr("%1 has no formula.").arg(inQuotes(name)));
    CUPEL_ASSIGN(const Bitmap ofWholeRows, after->gold->wholeRowValues(column, job));
    if (ofWholeRows.any())
        return inMergedRows(after->gold, column, job);
    const Tally found = tally(*silver, column);
    std::vector<int64_t> records = found.flawedRecords;
    records.insert(records.end(), found.otherRecords.begin(), found.otherRecords.end());

    std::vector<int> shown = computed->second.columns();
    shown.push_back(column);
    std::vector<MadeColumn> columns;
    for (const int index : shown)
        columns.push_back(textField({silver->columns[index]->name, std::nullopt}, [=](int64_t row) {
            return silver->read({&records[row], 1}, index).map([](const TextColumn& value) {
                return toQString(value[0]);
            });
        }));
    columns.push_back(textField({tr("Finding")}, [=](int64_t row) {
        const auto [table, record] = silver->records.find(records[row]);
        return FindingReader(*silver, table).ofRecord(record).map([&](const std::vector<Finding>& findings) {
            return markOf(findings, [&](const Finding& one) { return one.subject.column == column; }).message;
        });
    }));
    QString text =
        tr("%1 of %2 get a value")
            .arg(grouped(found.computed), counted(silver->records.total(), tr("%1 record"), tr("%1 records")));
    if (found.flawed > 0)
        text += "; " + tr("%1 with a finding").arg(grouped(found.flawed));
    return Readings{{text, found.severity}, typedTableOf(std::ssize(records), std::move(columns)).listing};
}

Result<Readings> whatIfRuled(Project& project, const QString& dataset, const Command& command, const QString& name,
                             Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr after, project.preview(dataset, command, job));
    const GoldPtr gold = after->gold;
    CUPEL_ASSIGN(const RowRuleResultsPtr rowRules, applyRowRules(*gold, job));
    const auto result = std::ranges::find_if(
        rowRules->all, [&](const RowRuleResult& one) { return one.rule && one.rule->name == name.trimmed(); });
    if (result == rowRules->all.end())
        return fail(tr("There is no rule %1.").arg(inQuotes(name)));
    const Bitmap* broken = &result->broken;
    const auto inGold = [rowRules, broken](Rows rows) { return broken->select(rows); };
    std::vector<MadeColumn> columns{textField({tr("Key")}, [=](int64_t row) {
        return keyTextOf(*gold, inGold({&row, 1}).front());
    })};
    for (const int column : result->formula.columns())
        columns.push_back({{gold->silver().columns[column]->name},
                           [=](Rows rows) { return gold->readReported(inGold(rows), column); }});
    QString text =
        tr("Broken in %1 of %2").arg(grouped(broken->count()), counted(gold->rowCount(), tr("%1 row"), tr("%1 rows")));
    if (result->undecided > 0)
        text +=
            "; " + tr("%1 pass unchecked, because a value is empty or a non-detect").arg(grouped(result->undecided));
    return Readings{{text, broken->any() ? result->severity : Severity::Valid},
                    typedTableOf(broken->count(), std::move(columns)).listing};
}

} // namespace cupel
