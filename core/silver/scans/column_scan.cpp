#include "core/silver/scans/column_scan.h"

#include "core/base/per_thread.h"
#include "core/base/time_limit.h"
#include "core/base/word_list.h"
#include "core/catalog/categories.h"
#include "core/silver/readers/plain_cells.h"
#include "core/silver/readers/source_conventions.h"
#include "core/silver/scans/missing_codes.h"
#include "core/silver/scans/scan_key.h"
#include "core/silver/values/currencies.h"
#include "core/store/scan_cache.h"

namespace cupel {
namespace {

void take(ColumnScan& scan, int64_t record, const Outcome& outcome)
{
    const ColumnPlan& plan = scan.plan;
    const Value& value = outcome.value;
    // A rejected result takes part in the merge as an empty value, so that it takes back an earlier one.
    if (value.isPresent() || value.problem == Problem::Rejected)
        scan.present.add(record);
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
    if (!outcome.value.isPresent() || outcome.value.problem != Problem::None)
        return;
    if (!scan.kept)
        scan.kept = std::make_unique<KeptValues>();
    scan.kept->add(record, outcome.value);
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

/// Only the cells that are not plain go through the reader.
void scanRun(ColumnScan& scan, const CellRun& run, bool isLong, ColumnReader& reader)
{
    const ColumnPlan& plan = scan.plan;
    const Conventions& conventions = scan.conventions.front().values;
    const Source& source = plan.sources.front();
    const bool needsValues = !plan.rules.empty() || plan.isReportDate;

    const bool marksRepeats = isLong && run.chunk && !source.cell.corrections && !source.limit.isSet();
    int64_t firstPresent = run.firstRecord;
    std::string buffer;
    bool isPlain = false;
    Outcome outcome;
    for (int64_t record = run.firstRecord; record < run.endRecord; ++record) {
        const size_t index = record + run.shift;
        const std::string_view text = run.chunk ? (*run.chunk)[index] : std::string_view();
        const bool isRepeat = marksRepeats && record > run.firstRecord && isSameText(text, (*run.chunk)[index - 1]) &&
                              run.chunk->numbers().test(index) == run.chunk->numbers().test(index - 1);
        if (isRepeat)
            scan.repeats.set(record);
        else
            isPlain = (text.empty() ? plan.fallback.empty() : isPlainCell(*run.chunk, index, plan.type, conventions)) &&
                      !(source.cell.corrections && scan.notPlain.test(record));
        if (isPlain && !text.empty() && !needsValues)
            continue;
        scan.present.addRange(std::exchange(firstPresent, record + 1), record);
        if (!isPlain) {
            scan.notPlain.set(record);
            isRepeat ? take(scan, record, outcome) : takeAndKeep(scan, record, outcome = reader.evaluate(record));
        } else if (needsValues) {
            take(scan, record, {{scan.plainValueOf(text, buffer)}, source.cell.attribute});
        }
    }
    scan.present.addRange(firstPresent, run.endRecord);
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
        scanRun(scan, run, !table.resultOf.empty(), reader);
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

/// Makes the scan of one column: start(), then scanUpTo() as far as there are records, then finish().
class ColumnScanner {
public:
    ColumnScanner(const ChunkStore& store, const Table& table, const TableScanPtr& whole,
                  const Shared<ColumnPlan>& plan, Job& job)
        : m_store(store), m_table(table), m_whole(whole), m_plan(*plan), m_job(job),
          m_scan(std::make_shared<ColumnScan>(plan)), m_cacheKey(cacheKeyOf(table, whole->corrections, *plan))
    {
    }

    /// Does all that needs no step for each record.
    Status start()
    {
        if (std::optional<ColumnMarks> marks = m_cacheKey ? cached<ColumnMarks>(*m_cacheKey) : std::nullopt) {
            static_cast<ColumnMarks&>(*m_scan) = std::move(*marks);
            m_scan->tableEvidence = m_whole;
            m_job.advance(m_table.recordCount);
            CUPEL_TRY(settleConventions());
            if (m_scan->hasPlainCells && m_plan.type == DataType::Numeric)
                settlePlainCells();
            return {};
        }
        for (const Source& source : m_plan.sources) {
            CUPEL_ASSIGN(m_scan->evidence.emplace_back(),
                         gatherEvidence(m_store, m_table, *m_whole, m_plan, source, m_job));
        }
        CUPEL_TRY(settleConventions());
        m_scan->broken.resize(m_plan.rules.size());
        if (std::ranges::any_of(m_plan.rules, &ColumnRule::spansRows))
            m_scan->hashes.resize(m_table.recordCount);
        if (m_plan.isReportDate)
            m_scan->moments.resize(m_table.recordCount);
        if (m_plan.isRole)
            m_scan->roles.resize(m_table.recordCount);

        m_reader = std::make_unique<ColumnReader>(m_store, m_table, *m_scan);
        const int only = m_plan.sources.size() == 1 ? m_plan.sources.front().cell.attribute : -1;
        if (only >= 0 && hasRuns(m_table, only) && settlePlainCells())
            return scanRuns(*m_scan, m_store, m_table, *m_reader, m_job);
        m_own = ownRecordsOf(*m_scan, m_table);
        m_count = m_own ? std::ssize(*m_own) : m_table.recordCount;
        m_job.advance(m_table.recordCount - m_count);
        return {};
    }

    bool hasRecordsLeft() const { return m_next < m_count; }

    Status scanUpTo(int64_t endRecord, const TimeLimit& limit)
    {
        const int64_t first = m_next;
        for (; m_next < m_count; ++m_next) {
            const int64_t record = m_own ? (*m_own)[m_next] : m_next;
            if (record >= endRecord)
                break;
            CUPEL_TRY(limit.failIfOverAt(m_next));
            takeAndKeep(*m_scan, record, m_reader->evaluate(record));
        }
        m_job.advance(m_next - first);
        return {};
    }

    Result<ColumnScanPtr> finish()
    {
        if (!m_reader)
            return m_scan;
        if (isNumeric(m_plan.type) && !m_plan.sources.empty()) {
            const Result<std::map<int, Bitmap>>& marks = m_whole->nonDetectMarks(m_store, m_table);
            if (!marks)
                return Failure(marks.error());
            if (!marks->empty())
                m_scan->tableEvidence = m_whole;
            findMarkedZeros(*m_scan, m_table, *marks, *m_reader);
        }
        CUPEL_TRY(findMissingCodes());
        CUPEL_TRY(m_reader->status());
        if (m_cacheKey)
            cache<ColumnMarks>(*m_cacheKey, *m_scan);
        return m_scan;
    }

private:
    /// Money may well be 99.99.
    Status findMissingCodes()
    {
        static const NameTest isNamedForMoney("names of money");
        if ((!isNumeric(m_plan.type) && !hasDate(m_plan.type)) ||
            (!m_plan.unit.isEmpty() && !currenciesNamed(m_plan.unit).isEmpty()))
            return {};
        for (const Source& source : m_plan.sources) {
            if (isNumeric(m_plan.type) && isNamedForMoney(m_table.attributes[source.cell.attribute].name))
                continue;
            CUPEL_ASSIGN(const Bitmap records,
                         (hasDate(m_plan.type) ? placeholderDatesIn : outlyingCodesIn)(m_store, m_table, source));
            records.forEach([&](int64_t record) {
                if (const Value value = m_reader->evaluate(record).value;
                    !value.text.empty() && value.qualifier.empty() && value.problem == Problem::None)
                    m_scan->problems[Problem::MissingCode].set(record);
            });
        }
        return {};
    }

    Status settleConventions()
    {
        const auto ofTable = [&] { return (m_scan->tableEvidence = m_whole)->evidence(m_store, m_table); };
        std::vector<SourceConventions> found;
        for (size_t i = 0; i < m_plan.sources.size(); ++i) {
            CUPEL_TRY(m_job.failIfCancelled());
            CUPEL_ASSIGN(found.emplace_back(),
                         findConventions(m_store, m_table, m_plan, m_plan.sources[i], m_scan->evidence[i], ofTable));
        }
        auto& recent = perThread([] { return std::array<Shared<std::vector<SourceConventions>>, 64>(); });
        auto& last =
            recent[m_plan.sources.empty() ? 0
                                          : static_cast<size_t>(m_plan.sources.front().cell.attribute) % recent.size()];
        if (!last || *last != found)
            last = Shared(std::move(found));
        m_scan->sharedConventions = last;
        m_scan->conventions = *last;
        return {};
    }

    /// Whether the only source has any use for the test of plain cells.
    bool settlePlainCells()
    {
        SourceReader source(m_store, m_table, m_plan, m_plan.sources.front(), m_scan->conventions.front());
        const UnitReader::Route* route = source.routeOfPlainCells();
        if (route && route->changesValues)
            m_scan->plainConversion = std::make_unique<const Conversion>(route->whole);
        return route != nullptr;
    }

    const ChunkStore& m_store;
    const Table& m_table;
    const TableScanPtr& m_whole;
    const ColumnPlan& m_plan;
    Job& m_job;
    std::shared_ptr<ColumnScan> m_scan;
    std::optional<Packer> m_cacheKey;
    /// Null if the marks came from the cache.
    std::unique_ptr<ColumnReader> m_reader;
    std::optional<std::vector<uint32_t>> m_own;
    int64_t m_count = 0;
    int64_t m_next = 0;
};

} // namespace

std::string_view ColumnScan::plainValueOf(std::string_view cell, std::string& buffer) const
{
    const std::string_view text = hasPlainCommas ? withPoint(cell, buffer) : cell;
    return plainConversion && !text.empty() ? std::string_view(buffer = plainConversion->of(text)) : text;
}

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

Result<std::vector<ColumnScanPtr>> scanColumns(const ChunkStore& store, const Table& table, const TableScanPtr& whole,
                                               std::span<const Shared<ColumnPlan>> plans, Job& job)
{
    std::vector<ColumnScanner> scanners;
    scanners.reserve(plans.size());
    for (const Shared<ColumnPlan>& plan : plans)
        CUPEL_TRY(scanners.emplace_back(store, table, whole, plan, job).start());
    if (std::ranges::any_of(scanners, &ColumnScanner::hasRecordsLeft)) {
        const Formula& formula = plans.front()->formula;
        const TimeLimit limit(formula.text.isEmpty() ? tr("A mapping or rule of one column")
                                                     : tr("The formula %1").arg(inQuotes(formula.text)),
                              job);
        for (int64_t first = 0; first < table.recordCount; first += recordsPerStep)
            for (ColumnScanner& scanner : scanners)
                CUPEL_TRY(scanner.scanUpTo(first + recordsPerStep, limit));
    }
    std::vector<ColumnScanPtr> scans;
    for (ColumnScanner& scanner : scanners) {
        CUPEL_ASSIGN(scans.emplace_back(), scanner.finish());
    }
    return scans;
}

} // namespace cupel
