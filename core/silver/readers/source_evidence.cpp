#include "core/silver/readers/source_evidence.h"

#include "core/silver/readers/plain_cells.h"
#include "core/silver/readers/table_notes.h"
#include "core/silver/readers/text_reader.h"

namespace cupel {
namespace {

class EvidenceCounter {
public:
    EvidenceCounter(const ChunkStore& store, const Table& table, MissingWords missingWords, const Job& job)
        : m_store(store), m_table(table), m_missingWords(std::move(missingWords)), m_job(job)
    {
    }

    template <class Kind>
    Result<Kind> ofSource(const ColumnPlan& plan, const Source& source)
    {
        TextReader texts(m_store, m_table, plan, source);
        Kind evidence;
        const auto evidenceOf = [&](int64_t) -> Kind& { return evidence; };
        if (!texts.changesText() && !source.cell.corrections && hasRuns(m_table, source.cell.attribute))
            CUPEL_TRY(countRuns(source.cell.attribute, 0, m_table.recordCount, evidenceOf));
        else
            CUPEL_TRY(countEach(
                m_table.recordsWithCell(source.cell.attribute), [&](int64_t record) { return texts.at(record).cell; },
                evidenceOf));
        CUPEL_TRY(texts.status());
        return evidence;
    }

    Result<NumberEvidence> ofLimits(const Source& source)
    {
        InputCursor limits(m_store, m_table, source.limit);
        NumberEvidence evidence;
        CUPEL_TRY(countEach(
            m_table.recordsWithCell(source.cell.attribute), [&](int64_t record) { return limits.at(record); },
            [&](int64_t) -> NumberEvidence& { return evidence; }));
        CUPEL_TRY(limits.status());
        return evidence;
    }

    /// One pass over a lane of a long table serves all its kinds of result.
    Result<std::vector<NumberEvidence>> byResult(int slot)
    {
        const int64_t partCount =
            std::min<int64_t>(m_table.recordCount / recordsPerStep + 1, static_cast<int64_t>(workerCount()));
        std::vector<std::vector<NumberEvidence>> parts(partCount,
                                                       std::vector<NumberEvidence>(m_table.attributes.size()));
        const auto startOf = [&](size_t part) { return m_table.recordCount * static_cast<int64_t>(part) / partCount; };
        CUPEL_TRY(parallelFor(parts.size(), [&](size_t part) {
            const auto evidenceOf = [all = parts[part].data(), resultOf = m_table.resultOf.data()](
                                        int64_t record) -> NumberEvidence& { return all[resultOf[record]]; };
            return countRuns(slot, startOf(part), startOf(part + 1), evidenceOf);
        }));
        for (size_t part = 1; part < parts.size(); ++part)
            for (size_t attribute = 0; attribute < parts[part].size(); ++attribute)
                parts.front()[attribute] += parts[part][attribute];
        return std::move(parts.front());
    }

private:
    template <class Kind>
    void add(Kind& evidence, CellText cell) const
    {
        if (const std::string_view text = trimmed(cell.text);
            !text.empty() && !cell.isNumber && !m_missingWords.contains(text))
            evidence.add(text);
    }

    /// The results of a sample repeat its date, so what the last one showed is remembered.
    void add(DateEvidence& evidence, const TextColumn& cells, size_t index)
    {
        if (cells.numbers().test(index))
            return;
        if (!isSameText(cells[index], m_lastDate)) {
            m_lastDate = cells[index];
            add(m_ofLastDate = {}, cells.cell(index));
        }
        evidence += m_ofLastDate;
    }

    void add(NumberEvidence& evidence, const TextColumn& cells, size_t index) const
    {
        const DecimalShape shape = shapeOf(cells, index);
        if (shape == DecimalShape::Other && shapeOf(cells, index, ',') == DecimalShape::Pointed &&
            !cells.numbers().test(index) && !m_missingWords.contains(cells[index]))
            ++(couldBeGrouped(cells[index], ',') ? evidence.unclear : evidence.commas);
        else if (shape == DecimalShape::Other)
            add(evidence, cells.cell(index));
        else if (!cells.numbers().test(index) && !m_missingWords.contains(cells[index]))
            evidence.addPlain(cells[index], shape == DecimalShape::Pointed);
    }

    Status countRuns(int attribute, int64_t first, int64_t end, const auto& evidenceOf)
    {
        while (first < end) {
            CUPEL_TRY(m_job.failIfCancelled());
            CUPEL_ASSIGN(const CellRun run, cellRunAt(m_store, m_table, attribute, first));
            for (int64_t record = std::exchange(first, std::min(end, run.endRecord)); run.chunk && record < first;
                 ++record)
                add(evidenceOf(record), *run.chunk, record + run.shift);
        }
        return {};
    }

    /// Of these records, or else of all.
    Status countEach(const std::vector<uint32_t>* records, const auto& cellAt, const auto& evidenceOf)
    {
        for (int64_t i = 0; i < (records ? std::ssize(*records) : m_table.recordCount); ++i) {
            if (i % recordsPerStep == 0)
                CUPEL_TRY(m_job.failIfCancelled());
            const int64_t record = records ? (*records)[i] : i;
            add(evidenceOf(record), cellAt(record));
        }
        return {};
    }

    const ChunkStore& m_store;
    const Table& m_table;
    MissingWords m_missingWords;
    const Job& m_job;
    std::string m_lastDate;
    DateEvidence m_ofLastDate;
};

/// Whether it is read for a result of a long table, from a lane that all results share and nobody has corrected.
bool isSharedLane(const Table& table, const Source& source, const Input& input)
{
    return table.recordsWithCell(source.cell.attribute) && !input.corrections && !table.layout.isTransposed &&
           table.attributes[table.slotOf(input.attribute)].kind == Attribute::Kind::Lane &&
           (input.attribute == source.cell.attribute || !table.recordsWithCell(input.attribute));
}

} // namespace

Result<SourceEvidence> gatherEvidence(const ChunkStore& store, const Table& table, const TableScan& whole,
                                      const ColumnPlan& plan, const Source& source, const Job& job)
{
    SourceEvidence evidence;
    const bool countsDates =
        hasDate(plan.type) && source.mapping.dateFormat.isEmpty() && !declaredDateRules(plan, source);
    if (!countsDates && (!isNumeric(plan.type) || declaredRules(plan, source)))
        return evidence;
    const MissingWords missingWords = missingWordsOf(table, plan);
    EvidenceCounter counter(store, table, missingWords, job);
    if (countsDates) {
        CUPEL_ASSIGN(evidence.dates, counter.ofSource<DateEvidence>(plan, source));
        return evidence;
    }
    const auto ofSharedLane = [&](const Input& input) {
        const int slot = table.slotOf(input.attribute);
        return whole.evidenceOfResult(source.cell.attribute, slot, missingWords,
                                      [&] { return counter.byResult(slot); });
    };
    CUPEL_ASSIGN(evidence.numbers, isSharedLane(table, source, source.cell) && !changesText(plan, source)
                                       ? ofSharedLane(source.cell)
                                       : counter.ofSource<NumberEvidence>(plan, source));
    if (source.limit.isSet()) {
        CUPEL_ASSIGN(evidence.limits,
                     isSharedLane(table, source, source.limit) ? ofSharedLane(source.limit) : counter.ofLimits(source));
    }
    return evidence;
}

std::optional<NumberRules> declaredRules(const ColumnPlan& plan, const Source& source)
{
    const QString& own = source.mapping.decimalMark;
    return own.isEmpty() ? declaredRules(plan.vendor.decimalMark, plan.vendor.thousandsMark) : declaredRules(own, {});
}

std::optional<DateRules> declaredDateRules(const ColumnPlan& plan, const Source& source)
{
    return declaredRules(source.mapping.dateOrder.isEmpty() ? plan.vendor.dateOrder : source.mapping.dateOrder);
}

MissingWords missingWordsOf(const Table& table, const ColumnPlan& plan)
{
    const QString& own = plan.vendor.missingWords;
    const QStringList noted = isNumeric(plan.type) ? missingCodesIn(table.notes) : QStringList();
    return MissingWords(noted.isEmpty() ? own : (own.isEmpty() ? MissingWords::usual() : own) + '|' + noted.join('|'));
}

} // namespace cupel
