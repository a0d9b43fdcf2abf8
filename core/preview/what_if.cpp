#include "core/preview/what_if.h"

#include "core/base/text.h"
#include "core/silver/findings/findings.h"
#include "core/view/board.h"
#include <QSet>

namespace cupel {
namespace {

Result<WhatIf> describeRows(const SnapshotPtr& preview, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr after, withOverlaps(preview, job));
    WhatIf outcome{describeMerge(*after->gold, *after->overlaps)};
    const RecordCounts counts = countRecords(*after->silver, after->silver->scope);
    for (const auto& [count, words] :
         {std::pair(counts.quarantined, tr("%1 quarantined")),
          {counts.warned, tr("%1 with warnings")},
          {counts.leftOut(), tr("%1 left out")},
          {after->rowRules->count(Severity::Fatal), tr("%1 with a broken rule across columns")}})
        if (count > 0)
            outcome.text += "; " + words.arg(grouped(count));
    int64_t displaced = 0;
    for (const SilverTable& table : after->silver->tables)
        for (const FindingGroup& group : table.findings)
            displaced += group.problem == Problem::SecondValue ? group.count : 0;
    if (displaced > 0)
        outcome.text += "; " + counted(displaced, tr("%1 value displaced by another attribute"),
                                       tr("%1 values displaced by another attribute"));
    outcome.severity = displaced == 0 && after->overlaps->conflicts.empty() ? Severity::Valid : Severity::Warning;
    return outcome;
}

std::vector<Occurrence> occurrencesOf(const Silver& silver, const AttributeRef& from)
{
    std::vector<Occurrence> found;
    for (const int table : silver.scope) {
        for (int attribute = 0;
             silver.tables[table].isCurrent() && attribute < std::ssize(silver.tables[table].mappings); ++attribute) {
            const Mappings& mappings = silver.tables[table].mappings[attribute];
            const bool isWaiting = mappings.empty() && silver.bronze->tables[table].delivery->vendor == from.vendor &&
                                   silver.bronze->table(table).attributes[attribute].name == from.attribute;
            if (isWaiting || (!mappings.empty() && attributeOf(*mappings.front()) == from))
                found.push_back({table, attribute});
        }
    }
    return found;
}

WhatIf describeValues(const Silver& silver, const std::vector<Occurrence>& occurrences, int column)
{
    int64_t values = 0;
    int64_t read = 0;
    std::map<std::pair<Problem, Severity>, int64_t> problems;
    Bitmap seen;
    for (const Occurrence& occurrence : occurrences) {
        const SilverTable& state = silver.tables[occurrence.table];
        if (seen.test(occurrence.table) || !state.columns[column])
            continue;
        seen.set(occurrence.table);
        Bitmap failed;
        for (const FindingGroup& group : state.findings) {
            if (group.column != column || group.isWaived || group.problem == Problem::EmptyKey)
                continue;
            problems[{group.problem, group.severity}] +=
                group.isOfTable() ? silver.bronze->table(occurrence.table).recordCount : group.count;
            if (group.severity == Severity::Fatal)
                failed |= group.records;
        }
        const int64_t tried =
            ((state.columns[column]->present.whole() | failed) - state.deleted - state.filtered).count();
        values += tried;
        read += tried - failed.count();
    }
    WhatIf outcome{values == 0 ? tr("No values to read") : tr("%1 of %2 read").arg(grouped(read), grouped(values))};
    for (const auto& [problem, count] : problems) {
        outcome.text += ", " + grouped(count) + ' ' + summaryOf(problem.first);
        outcome.severity = std::max(outcome.severity, problem.second);
    }
    return outcome;
}

/// The first few records with each finding of these columns, and then the table's first.
std::vector<int64_t> sampleOf(const Silver& silver, const Occurrence& occurrence, const std::vector<int>& columns)
{
    constexpr int64_t ofEachFinding = 30;
    constexpr size_t most = 300;
    std::vector<int64_t> records;
    for (const FindingGroup& group : silver.tables[occurrence.table].findings)
        if (!group.isOfTable() && std::ranges::count(columns, group.column) > 0)
            std::ranges::copy(group.records.select(rowRange(0, std::min(group.count, ofEachFinding))),
                              std::back_inserter(records));
    const Table& table = silver.bronze->table(occurrence.table);
    for (int64_t record = 0; record < table.recordCount && records.size() < most; ++record)
        if (hasCell(table, occurrence.attribute, record))
            records.push_back(record);
    return records;
}

/// The row ends with the text that a value map is asked for.
Result<HeldRow> readingOf(const Silver& silver, const Occurrence& occurrence, int64_t record,
                          const std::vector<int>& columns)
{
    RecordCursor cursor = silver.bronze->cursor(occurrence.table, occurrence.attribute);
    HeldRow row{{toQString(cursor.at(record).text)}};
    CUPEL_TRY(cursor.status());
    QString asked = row.cells.front().trimmed();
    for (const int column : columns) {
        ColumnReader reader = silver.reader(occurrence.table, column);
        const bool isConstant = silver.tables[occurrence.table].columns[column]->plan.isConstant;
        row.cells << toQString(
            (isConstant ? reader.read(record).value : reader.sourceOf(occurrence.attribute).read(record)).spelled());
        if (!isConstant)
            asked = toQString(reader.sourceOf(occurrence.attribute).textBeforeMap(record));
        CUPEL_TRY(reader.status());
    }
    CUPEL_ASSIGN(const std::vector<Finding> findings, FindingReader(silver, occurrence.table).ofRecord(record));
    QStringList faults;
    for (const Finding& finding : findings) {
        if (finding.subject.attribute == occurrence.attribute && finding.subject.column >= 0) {
            faults << finding.fault;
            row.severity = std::max(row.severity, finding.severity);
        }
    }
    row.cells << faults.join(' ') << asked;
    return row;
}

} // namespace

Result<WhatIf> whatIfMapped(Project& project, const AttributeRef& from, const QString& columnId, MapMode mode, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr after,
                 project.preview(
                     from.dataset, [&](Edit& edit) { return mapAttribute(edit, from, columnId, mode); }, job));
    CUPEL_ASSIGN(const CanonicalColumn* definition, existingColumn(after->catalog(), from.dataset, columnId));
    const Silver& silver = *after->silver;
    WhatIf outcome = describeValues(silver, occurrencesOf(silver, from), silver.columnIndex(definition->columnId));
    if (definition->isKey) {
        CUPEL_ASSIGN(const WhatIf rows, describeRows(after, job));
        outcome = {outcome.text + "; " + rows.text, std::max(outcome.severity, rows.severity)};
    }
    return outcome;
}

Result<Readings> whatIfRead(Project& project, const Command& command, const AttributeRef& from, Job& job)
{
    constexpr size_t enough = 500;
    CUPEL_ASSIGN(const SnapshotPtr after, project.preview(from.dataset, command, job));
    const Silver& silver = *after->silver;
    std::vector<Occurrence> occurrences = occurrencesOf(silver, from);
    Readings readings;
    std::vector<int> columns;
    QStringList headings{tr("As written")};
    QStringList summaries;
    for (const Mapping& mapping : mappingsOf(after->catalog(), from)) {
        if (const int column = silver.columnIndex(mapping.columnId); column >= 0) {
            const WhatIf outcome = describeValues(silver, occurrences, column);
            columns.push_back(column);
            headings << silver.columns[column]->name;
            summaries << headings.back() + ": " + outcome.text;
            readings.summary.severity = std::max(readings.summary.severity, outcome.severity);
        }
    }
    readings.summary.text = summaries.join(". ");

    std::ranges::reverse(occurrences);
    std::ranges::stable_partition(occurrences,
                                  [&](const Occurrence& one) { return silver.tables[one.table].fatal.any(); });
    std::vector<HeldRow> rows;
    QSet<QStringList> seen;
    for (size_t i = 0; i < occurrences.size() && rows.size() < enough; ++i) {
        for (const int64_t record : sampleOf(silver, occurrences[i], columns)) {
            CUPEL_TRY(job.failIfCancelled());
            if (!hasCell(silver.bronze->table(occurrences[i].table), occurrences[i].attribute, record))
                continue;
            CUPEL_ASSIGN(HeldRow row, readingOf(silver, occurrences[i], record, columns));
            if (!row.cells.join(QString()).isEmpty() && !seen.contains(row.cells))
                seen << rows.emplace_back(std::move(row)).cells;
        }
    }
    std::ranges::stable_sort(rows, std::greater(), &HeldRow::severity);
    for (HeldRow& row : rows)
        readings.texts << row.cells.takeLast();
    readings.listing = linkedListingOf(columnsNamed(headings << tr("Finding")), std::move(rows));
    return readings;
}

Result<WhatIf> whatIfMerged(Project& project, const QString& dataset, const Command& command, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr after, project.preview(dataset, command, job));
    return describeRows(after, job);
}

} // namespace cupel
