#include "core/silver/findings.h"

#include "core/base/text.h"

namespace cupel {
namespace {

QString waiting(int64_t records)
{
    return counted(records, tr("%1 record waits"), tr("%1 records wait"));
}

void gatherTableFindings(const Silver& silver, const Table& table, SilverTable& state)
{
    const auto add = [&](Problem problem, int column) {
        state.findings.push_back({.problem = problem, .severity = severityOf(problem), .column = column});
        state.isHeld |= severityOf(problem) == Severity::Fatal;
    };
    if (!table.layout.doubtful.empty())
        add(Problem::DoubtfulLines, -1);
    if (table.recordCount == 0)
        return;
    if (!silver.keyColumns.empty() && !state.keys)
        return add(Problem::KeyUnmapped, silver.keyColumns.front());
    for (int column = 0; state.isMapped && column < std::ssize(silver.columns); ++column) {
        if (!state.columns[column] && silver.columns[column]->isRequired)
            add(Problem::RequiredUnmapped, column);
        else if (!state.columns[column] && silver.columns[column]->isKey)
            add(Problem::KeyPartUnmapped, column);
    }
}

QString columnNameOf(const Silver& silver, Problem problem, int column)
{
    if (problem == Problem::KeyUnmapped || problem == Problem::EmptyKey)
        return silver.keyNames();
    return column < 0 ? QString() : silver.columns[column]->name;
}

} // namespace

void gatherFindings(Silver& silver, int table)
{
    SilverTable& state = silver.tables[table];
    gatherTableFindings(silver, silver.bronze->table(table), state);
    const auto add = [&](const Bitmap& records, FindingGroup group) {
        if (!records.any())
            return;
        group.records = &records;
        group.count = records.count();
        if (group.problem != Problem::None)
            group.severity = severityOf(group.problem);
        (group.severity == Severity::Fatal ? state.fatal : state.warned) |= records;
        state.findings.push_back(group);
    };
    if (state.keys) {
        const auto mapped =
            std::ranges::find_if(silver.keyColumns, [&](int column) { return state.columns[column] != nullptr; });
        add(state.keys->empty, {.problem = Problem::EmptyKey, .column = *mapped});
    }
    for (const auto& [problem, records] : state.whole->flawed)
        add(records, {.problem = problem});
    for (const auto& [attribute, records] : state.whole->beyondHeader)
        if (state.mappings[attribute].empty())
            add(records, {.problem = Problem::BeyondHeader, .attribute = attribute});
    for (int column = 0; column < std::ssize(state.columns); ++column) {
        if (!state.columns[column])
            continue;
        add(state.columns[column]->fatal, {.severity = Severity::Fatal, .column = column});
        add(state.columns[column]->warned, {.severity = Severity::Warning, .column = column});
    }
}

Result<Finding> FindingReader::read(const FindingGroup& group, int64_t record)
{
    if (!group.records)
        return ofTable(group);
    const Table& table = m_silver.bronze->table(m_table);
    Finding finding{
        .problem = group.problem,
        .subject = {.table = m_table, .record = record, .attribute = group.attribute, .column = group.column}};
    Subject& subject = finding.subject;
    QString detail = group.attribute < 0 ? QString() : inQuotes(table.attributes[group.attribute].name);
    if (group.column >= 0) {
        ColumnReader& reader = readerOf(group.column);
        const Outcome outcome = reader.read(record);
        subject.attribute = outcome.blamed;
        if (group.problem == Problem::None) {
            finding.problem = outcome.value.problem;
            detail = reader.detailOf(outcome, record);
        }
        CUPEL_TRY(reader.status());
    }
    if (subject.attribute >= 0) {
        subject.cell = table.cellOf(record, subject.attribute);
        RecordCursor cursor = m_silver.bronze->cursor(m_table, subject.attribute);
        finding.text = toQString(cursor.at(record).text);
        CUPEL_TRY(cursor.status());
    } else if (group.column < 0) {
        const std::vector<GridFlaw>& flaws = table.grid->flaws;
        const int64_t line = table.lineOf(record);
        const auto lineOf = [&](const GridFlaw& flaw) { return table.layout.lineOf(flaw.cell); };
        const CellPosition cell = (table.layout.isTransposed ? std::ranges::find(flaws, line, lineOf)
                                                             : std::ranges::lower_bound(flaws, line, {}, lineOf))
                                      ->cell;
        const std::optional<int> slot = table.slotAt(cell);
        subject.cell = cell;
        subject.attribute = slot ? table.attributeAt(record, *slot) : -1;
        GridCursor cursor(*m_silver.bronze->store, *table.grid);
        finding.text = toQString(cursor.at(cell).text);
        CUPEL_TRY(cursor.status());
    }
    finding.message = messageOf(finding.problem, finding.text.trimmed(),
                                columnNameOf(m_silver, finding.problem, group.column), detail);
    return finding;
}

Result<std::vector<Finding>> FindingReader::ofRecord(int64_t record)
{
    std::vector<Finding> findings;
    const SilverTable& state = m_silver.tables[m_table];
    if (state.statusOf(record) == Severity::Valid)
        return findings;
    for (const FindingGroup& group : state.findings) {
        if (group.records ? !group.records->test(record) : group.severity != Severity::Fatal)
            continue;
        CUPEL_ASSIGN(findings.emplace_back(), read(group, record));
    }
    return findings;
}

Finding FindingReader::ofTable(const FindingGroup& group) const
{
    const Table& table = m_silver.bronze->table(m_table);
    Finding finding{.problem = group.problem, .subject = {.table = m_table, .column = group.column}};
    QString detail = waiting(table.recordCount);
    finding.subject.cell = table.layout.cellAt(table.layout.firstLine, table.layout.firstLane);
    if (group.problem == Problem::DoubtfulLines) {
        const std::vector<int64_t>& lines = table.layout.doubtful;
        detail = table.layout.lineName(lines.front());
        if (lines.size() > 1)
            detail = tr("%1, and %2 more like it,").arg(detail, grouped(std::ssize(lines) - 1));
        finding.subject.cell = table.layout.cellAt(lines.front(), table.layout.firstLane);
    }
    finding.message = messageOf(group.problem, {}, columnNameOf(m_silver, group.problem, group.column), detail);
    return finding;
}

ColumnReader& FindingReader::readerOf(int column)
{
    auto reader = m_readers.find(column);
    if (reader == m_readers.end())
        reader = m_readers.emplace(column, m_silver.reader(m_table, column)).first;
    return reader->second;
}

CellMark markOf(const std::vector<Finding>& findings, const std::function<bool(const Finding&)>& isWanted)
{
    CellMark mark;
    for (const Finding& finding : findings) {
        if (!isWanted(finding))
            continue;
        mark.severity = std::max(mark.severity, severityOf(finding.problem));
        mark.message += (mark.message.isEmpty() ? "" : " | ") + finding.message;
    }
    return mark;
}

RecordCounts countRecords(const Silver& silver, const Scope& scope)
{
    RecordCounts counts;
    for (const int table : scope) {
        const SilverTable& state = silver.tables[table];
        const int64_t records = silver.records.start(table + 1) - silver.records.start(table);
        const int64_t quarantined = state.isHeld ? records : state.fatal.count();
        counts.records += records;
        counts.quarantined += quarantined;
        if (!state.isMapped) {
            counts.unmapped += records - quarantined;
        } else if (!state.isHeld && state.warned.any()) {
            Bitmap either = state.warned;
            counts.warned += (either |= state.fatal).count() - quarantined;
        }
        for (const FindingGroup& group : state.findings)
            (group.severity == Severity::Fatal ? counts.fatalFindings : counts.warnings) += group.count;
    }
    return counts;
}

QStringList missingReasons(const Silver& silver, const Scope& scope)
{
    std::map<std::pair<Problem, int>, int64_t> held;
    int64_t heldRecords = 0;
    for (const int table : scope) {
        const int64_t records = silver.bronze->table(table).recordCount;
        heldRecords += silver.tables[table].isHeld ? records : 0;
        for (const FindingGroup& group : silver.tables[table].findings)
            if (!group.records && group.severity == Severity::Fatal)
                held[{group.problem, group.column}] += records;
    }
    QStringList reasons;
    for (const auto& [cause, records] : held)
        reasons << messageOf(cause.first, {}, columnNameOf(silver, cause.first, cause.second), waiting(records));
    const RecordCounts counts = countRecords(silver, scope);
    if (counts.unmapped > 0)
        reasons << tr("%1 for a mapping: drag an attribute onto a canonical column.").arg(waiting(counts.unmapped));
    if (counts.quarantined > heldRecords)
        reasons << counted(counts.quarantined - heldRecords, tr("%1 record is quarantined by a fatal finding."),
                           tr("%1 records are quarantined by fatal findings."));
    return reasons;
}

} // namespace cupel
