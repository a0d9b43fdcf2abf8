#include "core/silver/scans/column_scan.h"

#include "core/base/time_limit.h"
#include "core/catalog/categories.h"
#include "core/silver/readers/plain_cells.h"
#include "core/silver/readers/source_conventions.h"

namespace cupel {
namespace {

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
        scan.problems[value.problem].set(record);
    if (outcome.rival >= 0 && value.isPresent())
        scan.problems[Problem::SecondValue].set(record);
    for (size_t rule = 0; rule < plan.rules.size(); ++rule)
        if (const auto isBrokenBy = plan.rules[rule].kind->isBrokenBy;
            isBrokenBy && isBrokenBy(plan.rules[rule], {value, plan.type, outcome.hasCell()}))
            scan.broken[rule].set(record);
    if (!scan.hashes.empty())
        scan.hashes[record] = hashText(comparable(value.text, plan.type));
    if (!scan.moments.empty())
        scan.moments[record] = momentOf(value.text);
    if (plan.isRole) {
        scan.roles[record] = roleNamed(value.text).value_or(Role::Sample);
        if (scan.roles[record] != Role::Sample)
            scan.qcSamples.set(record);
    }
}

void takeAndKeep(ColumnScan& scan, int64_t record, const Outcome& outcome)
{
    take(scan, record, outcome);
    if (outcome.value.isPresent() && outcome.value.problem == Problem::None)
        scan.kept.add(record, outcome.value);
}

/// In a long table, the few records that can give the column anything. Nothing if any may.
std::optional<std::vector<uint32_t>> ownRecordsOf(const ColumnScan& scan, const Table& table)
{
    const ColumnPlan& plan = scan.plan;
    const auto mindsOthers = [&](const ColumnRule& rule) {
        return rule.kind->isBrokenBy && rule.kind->isBrokenBy(rule, {Value(), plan.type, false});
    };
    if (plan.sources.empty() || !plan.fallback.empty() || !scan.hashes.empty() ||
        std::ranges::any_of(plan.rules, mindsOthers))
        return std::nullopt;
    std::vector<uint32_t> all;
    for (const Source& source : plan.sources) {
        const std::vector<uint32_t>* own = table.recordsWithCell(source.cell.attribute);
        if (!own)
            return std::nullopt;
        const auto added = all.insert(all.end(), own->begin(), own->end());
        std::ranges::inplace_merge(all, added);
    }
    return all;
}

Status scanEach(ColumnScan& scan, const Table& table, ColumnReader& reader, Job& job)
{
    const TimeLimit limit(scan.plan.isComputed() ? tr("The formula %1").arg(inQuotes(scan.plan.formula.text))
                                                 : tr("A mapping or rule of one column"),
                          job);
    const std::optional<std::vector<uint32_t>> own = ownRecordsOf(scan, table);
    const int64_t count = own ? std::ssize(*own) : table.recordCount;
    for (int64_t first = 0; first < count; first += recordsPerStep) {
        const int64_t end = std::min(count, first + recordsPerStep);
        for (int64_t i = first; i < end; ++i) {
            CUPEL_TRY(limit.failIfOverAt(i));
            const int64_t record = own ? (*own)[i] : i;
            takeAndKeep(scan, record, reader.evaluate(record));
        }
        job.advance(end - first);
    }
    job.advance(table.recordCount - count);
    return {};
}

/// Only the cells that are not plain go through the reader.
void scanRun(ColumnScan& scan, const CellRun& run, ColumnReader& reader)
{
    const ColumnPlan& plan = scan.plan;
    const Conventions& conventions = scan.conventions.front().values;
    const int attribute = plan.sources.front().cell.attribute;
    const bool needsValues = !plan.rules.empty() || plan.isReportDate;
    const bool hasCorrections = scan.notPlain.any();
    int64_t firstPresent = run.firstRecord;
    std::string buffer;
    for (int64_t record = run.firstRecord; record < run.endRecord; ++record) {
        const std::string_view text = run.chunk ? (*run.chunk)[record + run.shift] : std::string_view();
        const bool isPlain = (text.empty() ? plan.fallback.empty()
                                           : isPlainCell(*run.chunk, record + run.shift, plan.type, conventions)) &&
                             !(hasCorrections && scan.notPlain.test(record));
        if (isPlain && !text.empty() && !needsValues)
            continue;
        scan.present.setRange(std::exchange(firstPresent, record + 1), record);
        if (!isPlain) {
            scan.notPlain.set(record);
            takeAndKeep(scan, record, reader.evaluate(record));
        } else if (needsValues) {
            take(scan, record, {{scan.hasPlainCommas ? withPoint(text, buffer) : text}, attribute});
        }
    }
    scan.present.setRange(firstPresent, run.endRecord);
}

Status scanRuns(ColumnScan& scan, const ChunkStore& store, const Table& table, ColumnReader& reader, Job& job)
{
    const Input& input = scan.plan.sources.front().cell;
    scan.hasPlainCommas =
        scan.plan.type == DataType::Numeric && scan.conventions.front().values.numbers.decimalMark == ',';
    if (input.corrections)
        for (const auto& correction : *input.corrections)
            scan.notPlain.set(correction.first);
    for (int64_t record = 0; record < table.recordCount;) {
        CUPEL_ASSIGN(const CellRun run, cellRunAt(store, table, input.attribute, record));
        scanRun(scan, run, reader);
        job.advance(run.endRecord - std::exchange(record, run.endRecord));
        CUPEL_TRY(job.failIfCancelled());
    }
    scan.hasPlainCells = true;
    return {};
}

/// Marks that are about another column fall on all kinds of value.
void findMarkedZeros(ColumnScan& scan, const Table& table, const std::map<int, Bitmap>& marks, ColumnReader& reader)
{
    const auto isOwn = [&](const auto& entry) {
        return std::ranges::any_of(scan.plan.sources, [&](const Source& source) {
            return source.flag.attribute == entry.first || source.cell.attribute == entry.first;
        });
    };
    for (const auto& entry : marks) {
        Bitmap zeros;
        bool fallsElsewhere = false;
        if (isOwn(entry))
            continue;
        entry.second.forEach([&](int64_t record) {
            const Outcome outcome = fallsElsewhere ? Outcome() : reader.read(record);
            if (outcome.attribute < 0 || outcome.value.isCensored() || outcome.value.problem != Problem::None)
                return;
            // In a long table each result has a row to itself, so there the mark is about it whatever its value.
            const bool isResult = table.slotOf(outcome.attribute) == table.parts.value;
            if (isResult || (!outcome.value.text.empty() && compareDecimals(outcome.value.text, "0") == 0))
                zeros.set(record);
            else
                fallsElsewhere = !outcome.value.text.empty();
        });
        if (!fallsElsewhere && zeros.any())
            scan.markedZeros[entry.first] = std::move(zeros);
    }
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
    const auto ofTable = [&] { return (scan->tableEvidence = whole)->evidence(store, table); };
    for (const Source& source : plan.sources) {
        CUPEL_TRY(job.failIfCancelled());
        CUPEL_ASSIGN(scan->conventions.emplace_back(), findConventions(store, table, plan, source, ofTable, job));
    }
    scan->broken.resize(plan.rules.size());
    if (std::ranges::any_of(plan.rules, &ColumnRule::spansRows))
        scan->hashes.resize(table.recordCount);
    if (plan.isReportDate)
        scan->moments.resize(table.recordCount);
    if (plan.isRole)
        scan->roles.resize(table.recordCount);

    ColumnReader reader = scan->reader(store, table);
    const int only = plan.sources.size() == 1 ? plan.sources.front().cell.attribute : -1;
    const bool mayBePlain = only >= 0 && hasRuns(table, only) && reader.sourceOf(only).takesCellsAsTheyAre();
    CUPEL_TRY(mayBePlain ? scanRuns(*scan, store, table, reader, job) : scanEach(*scan, table, reader, job));
    if (isNumeric(plan.type) && !plan.sources.empty()) {
        const Result<std::map<int, Bitmap>>& marks = whole->nonDetectMarks(store, table);
        if (!marks)
            return Failure(marks.error());
        if (!marks->empty())
            scan->tableEvidence = whole;
        findMarkedZeros(*scan, table, *marks, reader);
    }
    CUPEL_TRY(reader.status());
    return scan;
}

} // namespace cupel
