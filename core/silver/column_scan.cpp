#include "core/silver/column_scan.h"

#include "core/base/time_limit.h"
#include "core/silver/habits.h"
#include "core/silver/plain_cells.h"

namespace cupel {
namespace {

/// A limit breaks a range only if every value that it allows does.
bool breaks(const Check& check, const Outcome& outcome, DataType type)
{
    const Value& value = outcome.value;
    if (check.problem == Problem::Missing)
        return !value.isPresent() && outcome.hasCell() && severityOf(value.problem) != Severity::Fatal;
    if (value.text.empty())
        return check.problem == Problem::NoLimit && value.isPresent();
    switch (check.problem) {
    case Problem::BelowMin:
        return !value.isAbove() && compareValues(value.text, check.bound, type) < (value.qualifier == "<" ? 1 : 0);
    case Problem::AboveMax:
        return !value.isBelow() && compareValues(value.text, check.bound, type) > (value.qualifier == ">" ? -1 : 0);
    case Problem::OffPattern:
        return !check.pattern.matchesWhole(value.text);
    case Problem::NotAccepted:
    case Problem::NotInLookup:
        return !check.allowed->find(comparable(value.text, type));
    default:
        return false;
    }
}

void take(ColumnScan& scan, int64_t record, const Outcome& outcome)
{
    const ColumnPlan& plan = scan.plan;
    const Value& value = outcome.value;
    // A rejected result takes part in the merge as an empty value, so that it takes back an earlier one.
    if (value.isPresent() || value.problem == Problem::Rejected)
        scan.present.set(record);
    if (outcome.isFallback && !plan.isConstant)
        scan.defaulted.set(record);
    if (value.problem != Problem::None)
        scan.troubled[value.problem].set(record);
    if (outcome.rival >= 0 && value.isPresent())
        scan.troubled[Problem::SecondValue].set(record);
    for (size_t check = 0; check < plan.checks.size(); ++check)
        if (breaks(plan.checks[check], outcome, plan.type))
            scan.broken[check].set(record);
    if (!scan.hashes.empty())
        scan.hashes[record] = hashText(comparable(value.text, plan.type));
    if (!scan.moments.empty())
        scan.moments[record] = momentOf(value.text);
}

Status scanEach(ColumnScan& scan, const Table& table, ColumnReader& reader, Job& job)
{
    const TimeLimit limit(scan.plan.isComputed() ? tr("The formula %1").arg(inQuotes(scan.plan.formula.text))
                                                 : tr("A mapping or rule of one column"),
                          job);
    for (int64_t first = 0; first < table.recordCount; first += recordsPerStep) {
        const int64_t end = std::min(table.recordCount, first + recordsPerStep);
        for (int64_t record = first; record < end; ++record) {
            CUPEL_TRY(limit.checkAt(record));
            take(scan, record, reader.rework(record));
        }
        job.advance(end - first);
    }
    return {};
}

/// Only the cells that are not plain go through the reader.
void scanRun(ColumnScan& scan, const CellRun& run, ColumnReader& reader)
{
    const ColumnPlan& plan = scan.plan;
    const Conventions& conventions = scan.habits.front().values;
    const int attribute = plan.sources.front().cell.attribute;
    const bool needsValues = !plan.checks.empty() || plan.isReportDate;
    const bool hasCorrections = scan.reworked.any();
    int64_t firstPresent = run.firstRecord;
    for (int64_t record = run.firstRecord; record < run.endRecord; ++record) {
        const std::string_view text = run.chunk ? (*run.chunk)[record + run.shift] : std::string_view();
        const bool isPlain = (text.empty() ? plan.fallback.empty()
                                           : isPlainCell(*run.chunk, record + run.shift, plan.type, conventions)) &&
                             !(hasCorrections && scan.reworked.test(record));
        if (isPlain && !text.empty() && !needsValues)
            continue;
        scan.present.setRange(std::exchange(firstPresent, record + 1), record);
        if (!isPlain)
            scan.reworked.set(record);
        if (!isPlain || needsValues)
            take(scan, record, isPlain ? Outcome{{text}, attribute} : reader.rework(record));
    }
    scan.present.setRange(firstPresent, run.endRecord);
}

Status scanRuns(ColumnScan& scan, const ChunkStore& store, const Table& table, ColumnReader& reader, Job& job)
{
    const Input& input = scan.plan.sources.front().cell;
    if (input.corrections)
        for (const auto& correction : *input.corrections)
            scan.reworked.set(correction.first);
    for (int64_t record = 0; record < table.recordCount;) {
        CUPEL_ASSIGN(const CellRun run, cellRunAt(store, table, input.attribute, record));
        scanRun(scan, run, reader);
        job.advance(run.endRecord - std::exchange(record, run.endRecord));
        CUPEL_TRY(job.check());
    }
    scan.hasPlainCells = true;
    return {};
}

} // namespace

uint64_t momentOf(std::string_view iso)
{
    uint64_t moment = 0;
    for (const size_t at : {0, 1, 2, 3, 5, 6, 8, 9, 11, 12, 14, 15, 17, 18})
        moment = moment * 10 + (at < iso.size() ? iso[at] - '0' : 0);
    return moment;
}

QString isoTimeOf(uint64_t moment)
{
    return QString::number(moment)
               .rightJustified(14, '0')
               .insert(12, ':')
               .insert(10, ':')
               .insert(8, 'T')
               .insert(6, '-')
               .insert(4, '-') +
           'Z';
}

Result<ColumnScanPtr> scanColumn(const ChunkStore& store, const Table& table, const TableScanPtr& whole,
                                 const Shared<ColumnPlan>& shared, Job& job)
{
    const ColumnPlan& plan = *shared;
    auto scan = std::make_shared<ColumnScan>(shared);
    const auto ofTable = [&] { return (scan->witness = whole)->evidence(store, table); };
    for (const Source& source : plan.sources) {
        CUPEL_TRY(job.check());
        CUPEL_ASSIGN(scan->habits.emplace_back(), habitsOf(store, table, plan, source, ofTable, job));
    }
    scan->broken.resize(plan.checks.size());
    if (std::ranges::count(plan.checks, Problem::NotUnique, &Check::problem) > 0)
        scan->hashes.resize(table.recordCount);
    if (plan.isReportDate)
        scan->moments.resize(table.recordCount);

    ColumnReader reader = scan->reader(store, table);
    const int only = plan.sources.size() == 1 ? plan.sources.front().cell.attribute : -1;
    const bool mayBePlain = only >= 0 && hasRuns(table, only) && reader.sourceOf(only).takesCellsAsTheyAre();
    CUPEL_TRY(mayBePlain ? scanRuns(*scan, store, table, reader, job) : scanEach(*scan, table, reader, job));
    CUPEL_TRY(reader.status());
    return scan;
}

} // namespace cupel
