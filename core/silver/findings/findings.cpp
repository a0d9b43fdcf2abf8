#include "core/silver/findings/findings.h"

#include "core/silver/findings/finding_groups.h"

namespace cupel {
namespace {

QString waiting(int64_t records)
{
    return counted(records, tr("%1 record waits"), tr("%1 records wait"));
}

QString columnNameOf(const Silver& silver, Problem problem, int column)
{
    if (problem == Problem::KeyUnmapped || problem == Problem::EmptyKey)
        return silver.keyNames();
    return column < 0 ? QString() : silver.columns[column]->name;
}

} // namespace

namespace {

/// What became of a text the last time that the table's vendor sent it: "corrected to “27”".
QString earlierDecisionOn(const Silver& silver, int table, const QString& attribute, const QString& text)
{
    QString done = tr("changed by a decision");
    for (const Decision& one : silver.bronze->catalog->all<Decision>()) {
        if (one.vendor != silver.deliveryOf(table).vendor || foldName(one.attribute) != foldName(attribute) ||
            one.expectedText.trimmed() != text)
            continue;
        if (one.kind == DecisionKind::Correction)
            done = tr("corrected to %1").arg(inQuotes(one.value));
        else if (one.kind == DecisionKind::Deletion)
            done = tr("deleted with its record");
        else if (one.judgesResult())
            done = one.kind == DecisionKind::Rejection ? tr("rejected") : tr("qualified as %1").arg(one.value);
    }
    return done;
}

} // namespace

Result<Finding> FindingReader::read(const FindingGroup& group, int64_t record)
{
    const Table& table = m_silver.bronze->table(m_table);
    const SilverTable& state = m_silver.tables[m_table];
    Finding finding{.problem = group.problem,
                    .severity = group.severity,
                    .subject = {.table = m_table,
                                .record = group.isOfTable() ? -1 : record,
                                .attribute = group.attribute,
                                .column = group.column,
                                .findingGroup = static_cast<int>(&group - state.findings.data())}};
    Subject& subject = finding.subject;
    QString detail = group.detail;
    if (group.isOfTable()) {
        detail = locateInTable(group, finding);
    } else if (group.column >= 0) {
        CUPEL_ASSIGN(detail, locateInColumn(group, finding));
    } else if (group.attribute < 0) {
        locateFlaw(finding);
    }

    QString value;
    if (subject.attribute >= 0) {
        subject.cell = table.cellOf(record, subject.attribute);
        RecordCursor cursor = m_silver.bronze->cursor(m_table, subject.attribute);
        finding.text = toQString(cursor.at(record).text);
        CUPEL_TRY(cursor.status());
        const Decision* correction = state.overlay.correctionOf(record, subject.attribute);
        value = correction ? correction->value : finding.text.trimmed();
    } else if (subject.cell && !group.isOfTable()) {
        GridCursor cursor(*m_silver.bronze->store, *table.grid);
        value = finding.text = toQString(cursor.at(*subject.cell).text);
        CUPEL_TRY(cursor.status());
    } else if (group.column >= 0 && !group.isOfTable()) {
        value = toQString(m_readers.at(group.column).read(record).value.spelled());
        // A computed value is found by its first input.
        if (const std::vector<const Source*> inputs = state.columns[group.column]->plan.allSources(); !inputs.empty())
            subject.cell = table.cellOf(record, inputs.front()->cell.attribute);
    }

    if (group.problem == Problem::SentAgain)
        detail = earlierDecisionOn(m_silver, m_table, table.attributes[subject.attribute].name, value);
    const QString column = columnNameOf(m_silver, group.problem, group.column);
    finding.fault = faultOf(group.problem, value, column, detail);
    finding.message = messageOf(group.problem, value, column, detail);
    if (group.isWaived) {
        finding.waiver = waiverOf(m_silver, m_table, group, subject.record);
        finding.severity = group.severity == Severity::Fatal ? Severity::Warning : Severity::Valid;
        finding.message = tr("%1 Waived: %2").arg(finding.fault, reasonOf(*finding.waiver));
    }
    return finding;
}

/// Returns the detail.
QString FindingReader::locateInTable(const FindingGroup& group, Finding& finding) const
{
    const Table& table = m_silver.bronze->table(m_table);
    finding.subject.cell = group.cell       ? group.cell
                           : group.decision ? parseCell(group.decision->cell)
                                            : table.layout.cellAt(table.layout.firstLine, table.layout.firstLane);
    if (group.problem != Problem::DoubtfulLines)
        return group.problem == Problem::KeyUnmapped ? waiting(table.recordCount) : group.detail;
    const std::vector<int64_t>& lines = table.layout.doubtful;
    finding.subject.cell = table.layout.cellAt(lines.front(), table.layout.firstLane);
    const bool isSum = std::ranges::any_of(table.totals, [&](const TotalCheck& total) {
        return total.agrees && table.layout.lineOf(total.cell) == lines.front();
    });
    const QString first = table.layout.lineName(lines.front()) + (isSum ? tr(" (the sum of other rows)") : QString());
    return lines.size() == 1 ? first : tr("%1, and %2 more like it,").arg(first, grouped(std::ssize(lines) - 1));
}

/// Returns the detail.
Result<QString> FindingReader::locateInColumn(const FindingGroup& group, Finding& finding)
{
    if (!m_readers.contains(group.column))
        m_readers.emplace(group.column, m_silver.reader(m_table, group.column));
    ColumnReader& reader = m_readers.at(group.column);
    const Outcome outcome = reader.read(finding.subject.record);
    CUPEL_TRY(reader.status());
    finding.subject.attribute = outcome.isFallback && group.problem != Problem::EmptyKey ? -1 : outcome.attribute;
    if (group.problem == Problem::SecondValue) {
        finding.subject.attribute = outcome.rival;
        return tr("%1 in %2")
            .arg(inQuotes(toQString(outcome.value.spelled())),
                 inQuotes(m_silver.bronze->table(m_table).attributes[outcome.attribute].name));
    }
    if (group.problem != outcome.value.problem)
        return group.detail;
    if (outcome.attribute >= 0) {
        SourceReader& source = reader.sourceOf(outcome.attribute);
        finding.flag = toQString(source.flag());
        if (group.problem == Problem::OtherUnit)
            finding.unit = source.units().routeOf(finding.subject.record, source.unitInValue()).from;
    }
    return reader.detailOf(outcome);
}

void FindingReader::locateFlaw(Finding& finding) const
{
    const Table& table = m_silver.bronze->table(m_table);
    const std::vector<GridFlaw>& flaws = table.grid->flaws;
    const int64_t record = finding.subject.record;
    const auto lineOf = [&](const GridFlaw& flaw) { return table.layout.lineOf(flaw.cell); };
    const auto flaw = table.layout.isTransposed ? std::ranges::find(flaws, table.lineOf(record), lineOf)
                                                : std::ranges::lower_bound(flaws, table.lineOf(record), {}, lineOf);
    const CellPosition cell =
        flaw == flaws.end() ? table.layout.cellAt(table.lineOf(record), table.layout.firstLane) : flaw->cell;
    const std::optional<CellOwner> owner = table.ownerOf(cell);
    finding.subject.cell = cell;
    finding.subject.attribute = owner ? table.attributeAt(record, owner->slot) : -1;
}

Result<std::vector<Finding>> FindingReader::ofRecord(int64_t record)
{
    std::vector<Finding> findings;
    const SilverTable& state = m_silver.tables[m_table];
    for (const FindingGroup& group : state.findings) {
        if (group.records.test(record) || (group.holdsTable() && state.fateOf(record) == Fate::Quarantined)) {
            CUPEL_ASSIGN(findings.emplace_back(), read(group, record));
        }
    }
    return findings;
}

CellMark markOf(const std::vector<Finding>& findings, const std::function<bool(const Finding&)>& isWanted)
{
    CellMark mark;
    for (const Finding& finding : findings) {
        if (!isWanted(finding))
            continue;
        if (isUnfinished(finding.problem))
            mark.role = CellRole::LeftOut;
        else
            mark.severity = std::max(mark.severity, finding.severity);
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
        counts.records += records;
        counts.deleted += state.deleted.count();
        counts.filtered += state.filtered.count();
        counts.quarantined += state.fatal.count();
        counts.qcSamples += state.setApart.count();
        const int64_t rest = records - state.stopped.count();
        if (state.fate == Fate::InGold)
            counts.warned += (state.warned - (state.stopped - state.setApart)).count();
        else
            (!state.isCurrent()             ? counts.withdrawn
             : state.fate == Fate::Unmapped ? counts.unmapped
                                            : counts.quarantined) += rest;
        for (const FindingGroup& group : state.findings) {
            (group.severity == Severity::Fatal ? counts.fatalFindings : counts.warnings) +=
                group.isWaived ? 0 : group.count;
            counts.waiting +=
                isUnfinished(group.problem) && group.severity == Severity::Fatal && !group.isWaived ? group.count : 0;
        }
    }
    return counts;
}

QStringList missingReasons(const Silver& silver, const Scope& scope)
{
    std::map<std::tuple<Problem, int, QString>, int64_t> held;
    int64_t heldRecords = 0;
    for (const int table : scope) {
        const int64_t records = countRecords(silver, {table}).quarantined;
        heldRecords += silver.tables[table].fate == Fate::Quarantined ? records : 0;
        for (const FindingGroup& group : silver.tables[table].findings)
            if (group.holdsTable())
                held[{group.problem, group.column, group.detail}] += records;
    }
    QStringList reasons;
    for (const auto& [cause, records] : held) {
        const auto& [problem, column, detail] = cause;
        const QString name = columnNameOf(silver, problem, column);
        if (problem == Problem::KeyUnmapped)
            reasons << messageOf(problem, {}, name, waiting(records));
        else if (problem == Problem::RequiredUnmapped)
            reasons << tr("%1 for a required column: map an attribute to %2.").arg(waiting(records), name);
        else
            reasons << tr("%1. %2").arg(waiting(records), messageOf(problem, {}, name, detail));
    }
    QSet<int> lacking;
    for (const int table : scope)
        for (const FindingGroup& group : silver.tables[table].findings)
            if (group.problem == Problem::KeyPartUnmapped && !group.isWaived && !lacking.contains(group.column)) {
                lacking << group.column;
                reasons << tr("Some records lack %1, a part of the key, and may have been merged.")
                               .arg(silver.columns[group.column]->name);
            }
    const RecordCounts counts = countRecords(silver, scope);
    if (counts.unmapped > 0)
        reasons << tr("%1 for a mapping: drag an attribute onto a canonical column.").arg(waiting(counts.unmapped));
    if (counts.quarantined > heldRecords)
        reasons << counted(counts.quarantined - heldRecords, tr("%1 record is quarantined by a fatal finding."),
                           tr("%1 records are quarantined by fatal findings."));
    return reasons;
}

QString reasonLeftOut(const Silver& silver, int table, int64_t record)
{
    const SilverTable& state = silver.tables[table];
    const BronzeTable& source = silver.bronze->tables[table];
    const Fate fate = state.fateOf(record);
    if (fate == Fate::Withdrawn)
        return tr("The delivery was withdrawn at %1").arg(source.delivery->withdrawnAt);
    if (fate == Fate::Replaced)
        return tr("The delivery was replaced by %1").arg(source.replacedBy->fileName);
    if (fate == Fate::QcSample)
        return tr("It is a %1, which is kept in the table results").arg(labelOf(silver.roleOf(table, record)));
    if (fate != Fate::Deleted && fate != Fate::Filtered)
        return {};
    for (const Anchored& one : state.overlay.of(record))
        if (one.decision->kind == DecisionKind::Deletion)
            return reasonOf(*one.decision);
    for (const AppliedFilter& applied : state.filters)
        if (applied.scan && applied.scan->caught.test(record) &&
            (applied.filter->action == FilterAction::Delete) == (fate == Fate::Deleted))
            return describeFilter(*applied.filter, *silver.bronze->catalog);
    return tr("The vendor flagged a later record of this key as deleted");
}

QString reasonOf(const Decision& decision)
{
    return tr("%1 (by %2, %3)").arg(decision.reason, decision.author, decision.decidedAt.section('T', 0, 0));
}

} // namespace cupel
