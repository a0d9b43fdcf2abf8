#include "core/gold/lineage/lineage.h"

#include "core/base/text.h"
#include "core/bronze/shaped_table.h"
#include "core/gold/findings/overlaps.h"
#include "core/gold/lineage/value_steps.h"
#include "core/silver/findings/findings.h"

namespace cupel {
namespace {

QString shown(const QString& value)
{
    return value.isEmpty() ? tr("(empty)") : value;
}

class Tracer {
public:
    Tracer(const Gold& gold, size_t mostBeaten)
        : m_gold(gold), m_silver(gold.silver()), m_bronze(*m_silver.bronze), m_mostBeaten(mostBeaten)
    {
    }

    Result<Lineage> trace(Subject subject)
    {
        if (subject.aggregate) {
            CUPEL_TRY(traceAggregate(*subject.aggregate));
            return std::move(m_lineage);
        }
        CUPEL_TRY(findCell(subject));
        if (subject.table < 0 && m_gold.isOfWholeRow(subject.goldRow, subject.column)) {
            CUPEL_TRY(traceWholeRow(subject.goldRow, subject.column));
        } else if (subject.table < 0) {
            CUPEL_ASSIGN(const QString key, keyTextOf(m_gold, subject.goldRow));
            const CanonicalColumn& column = *m_silver.columns[subject.column];
            add(Layer::Gold, tr("%1 is empty").arg(column.name),
                (column.formula.isEmpty() ? tr("No record of %1 has a value for it.")
                                          : tr("In %1 its formula gives nothing."))
                    .arg(key),
                subject);
            if (!column.formula.isEmpty())
                add(Layer::Mapping, tr("Computed"), column.formula, {});
        } else if (const ColumnScan* scan = subject.record < 0 || subject.column < 0
                                                ? nullptr
                                                : m_silver.tables[subject.table].columns[subject.column].get();
                   scan && scan->plan.isComputed()) {
            CUPEL_TRY(traceComputed(subject, scan->plan));
        } else if (subject.record < 0 || subject.attribute < 0) {
            CUPEL_TRY(traceWithoutValue(subject));
        } else {
            CUPEL_TRY(traceCell(subject));
        }
        add(m_details);
        return std::move(m_lineage);
    }

private:
    void add(Layer layer, const QString& title, const QString& detail, const Subject& subject,
             Severity severity = Severity::Valid)
    {
        m_lineage.steps.push_back({layer, title, detail, severity, subject});
    }

    void add(const std::vector<LineageStep>& steps)
    {
        m_lineage.steps.insert(m_lineage.steps.end(), steps.begin(), steps.end());
    }

    /// Fills in the table, record and attribute behind a subject, as far as there are any.
    Status findCell(Subject& subject)
    {
        if (subject.findingGroup >= 0) {
            const FindingGroup& group = m_silver.tables[subject.table].findings[subject.findingGroup];
            CUPEL_ASSIGN(const Finding finding, FindingReader(m_silver, subject.table).read(group, subject.record));
            subject = finding.subject;
            if (subject.record < 0)
                add(Layer::Silver, tr("The whole table"), finding.message, {}, finding.severity);
        } else if (const int64_t winner = subject.table < 0 ? m_gold.winnerOf(subject.goldRow, subject.column) : -1;
                   winner >= 0) {
            CUPEL_ASSIGN(const SourceCell source, sourceCellOf(m_silver, winner, subject.column));
            subject = source.subject;
        } else if (subject.record >= 0 && subject.attribute < 0 && subject.column >= 0 &&
                   m_silver.tables[subject.table].columns[subject.column]) {
            ColumnReader reader = m_silver.reader(subject.table, subject.column);
            const Outcome outcome = reader.read(subject.record);
            subject.attribute = outcome.isFallback ? -1 : outcome.attribute;
            return reader.status();
        }
        return {};
    }

    Status traceAggregate(const Aggregate& aggregate)
    {
        add(Layer::Gold, aggregate.title, aggregate.detail, {});
        const int64_t count = aggregate.values->rowCount();
        for (int64_t place = 0; place < count && m_lineage.inputs.size() < m_mostBeaten; ++place) {
            const Subject value = aggregate.values->subjectAt({place, 0});
            CUPEL_ASSIGN(const QString key, keyTextOf(m_gold, value.goldRow));
            CUPEL_ASSIGN(const InputValue input, inputInRow(value.goldRow, value.column));
            add(Layer::Gold, key + ": " + input.value, input.source.place(), value);
        }
        if (const int64_t more = count - std::ssize(m_lineage.inputs); more > 0)
            add(Layer::Gold, tr("And %1 more").arg(grouped(more)), {}, {});
        return {};
    }

    /// Also notes it in the lineage.
    Result<InputValue> inputOf(int64_t member, int column)
    {
        CUPEL_ASSIGN(const TextColumn value, m_silver.read({&member, 1}, column));
        CUPEL_ASSIGN(SourceCell source, sourceCellOf(m_silver, member, column));
        return m_lineage.inputs.emplace_back(
            InputValue{m_silver.columns[column]->name, toQString(value[0]), std::move(source)});
    }

    /// The same for a value of gold, which may be empty or of the whole row.
    Result<InputValue> inputInRow(int64_t row, int column)
    {
        if (const int64_t winner = m_gold.winnerOf(row, column); winner >= 0)
            return inputOf(winner, column);
        CUPEL_ASSIGN(const TextColumn value, m_gold.readReported({&row, 1}, column));
        return m_lineage.inputs.emplace_back(InputValue{m_silver.columns[column]->name, toQString(value[0])});
    }

    Status traceWholeRow(int64_t row, int column)
    {
        CUPEL_ASSIGN(const QString key, keyTextOf(m_gold, row));
        CUPEL_ASSIGN(const TextColumn value, m_gold.read({&row, 1}, column));
        add(Layer::Gold, m_silver.columns[column]->name + " = " + shown(toQString(value[0])), key,
            {.column = column, .goldRow = row});
        add(Layer::Mapping, tr("Computed from the merged row"), m_gold.formulaOf(column).text, {});
        for (const int input : m_gold.formulaOf(column).columns()) {
            CUPEL_ASSIGN(const InputValue own, inputInRow(row, input));
            add(Layer::Gold, own.column + " = " + shown(own.value), {}, {.column = input, .goldRow = row});
            addSourceOf(own);
        }
        return {};
    }

    void addSourceOf(const InputValue& input)
    {
        if (!input.source.subject.cell)
            return;
        add(correctionSteps(m_silver, input.source.subject));
        add(Layer::Source, input.source.place(), input.source.attribute + ": " + inQuotes(input.source.text),
            input.source.subject);
        if (!m_lineage.source.cell)
            m_lineage.source = input.source.subject;
    }

    Status traceComputed(const Subject& subject, const ColumnPlan& plan)
    {
        CUPEL_ASSIGN(const std::vector<Finding> findings,
                     FindingReader(m_silver, subject.table).ofRecord(subject.record));
        ColumnReader reader = m_silver.reader(subject.table, subject.column);
        const Value value = reader.read(subject.record).value;
        CUPEL_TRY(reader.status());
        CUPEL_TRY(traceValue(subject, findings, true, value));
        add(Layer::Mapping, tr("Computed"), plan.formula.text, {});
        for (const int column : plan.formula.columns()) {
            const Subject own{.table = subject.table, .record = subject.record, .column = column};
            if (!m_silver.tables[subject.table].columns[column]) {
                add(Layer::Silver, m_silver.columns[column]->name + " = " + shown({}),
                    tr("Nothing in this table feeds it."), own);
                continue;
            }
            CUPEL_ASSIGN(const InputValue input,
                         inputOf(m_silver.records.start(subject.table) + subject.record, column));
            add(Layer::Silver, input.column + " = " + shown(input.value), {}, own);
            addSourceOf(input);
        }
        return {};
    }

    Status traceWithoutValue(Subject subject)
    {
        const Table& table = m_bronze.table(subject.table);
        const Layout& layout = table.layout;
        QString detail;
        if (subject.record >= 0) {
            CUPEL_TRY(traceRecord(subject));
            subject.cell = subject.cell.value_or(layout.cellAt(table.lineOf(subject.record), layout.firstLane));
        } else if (subject.cell && m_lineage.steps.empty()) {
            const int64_t line = layout.lineOf(*subject.cell);
            const bool isInside = layout.area().contains(*subject.cell);
            detail = line == layout.unitLine           ? tr("This is the line of units, not a record.")
                     : !isInside                       ? tr("This cell is outside the table, so it goes no further.")
                     : line < layout.firstRecordLine() ? tr("This is the header: it names an attribute.")
                     : layout.isLeftOut(line)          ? tr("The layout leaves this line out of the records.")
                     : table.arrangement               ? tr("The table's shape gives this cell to no record.")
                                                       : tr("This line is blank or a comment, not a record.");
        }
        if (subject.cell) {
            add(Layer::Source, m_bronze.tables[subject.table].title() + ", " + toQString(cellName(*subject.cell)),
                detail, subject);
            m_lineage.source = subject;
        }
        return {};
    }

    Status traceRecord(const Subject& subject)
    {
        CUPEL_ASSIGN(const std::vector<Finding> findings,
                     FindingReader(m_silver, subject.table).ofRecord(subject.record));
        const SilverTable& state = m_silver.tables[subject.table];
        const ColumnScan* scan = subject.column < 0 ? nullptr : state.columns[subject.column].get();
        const bool isFallback = scan && scan->present.test(subject.record);
        if (const std::optional<int64_t> row = m_gold.rowOf(subject.table, subject.record); row && isFallback)
            CUPEL_TRY(traceMerge(subject, *row, true, {scan->plan.fallback}));
        else if (const Fate fate = state.fateOf(subject.record);
                 !row && fate != Fate::Quarantined && fate != Fate::Unmapped && fate != Fate::InGold)
            add({absenceStep(m_silver, subject, findings)});

        const CellMark mark = markOf(findings, [](const Finding&) { return true; });
        const QString note = subject.column < 0
                                 ? QString()
                                 : tr("Nothing in this record feeds %1.").arg(m_silver.columns[subject.column]->name);
        add(Layer::Silver, tr("Record %1").arg(grouped(subject.record + 1)), (note + ' ' + mark.message).trimmed(),
            subject, mark.severity);
        if (isFallback)
            addFallback(scan->plan);
        return {};
    }

    void addFallback(const ColumnPlan& plan)
    {
        add(Layer::Mapping,
            (plan.isConstant ? tr("The constant of %1") : tr("The default of %1")).arg(plan.vendor.name),
            tr("gives %1").arg(inQuotes(toQString(plan.fallback))), {});
    }

    Status traceCell(const Subject& subject)
    {
        CUPEL_ASSIGN(const SourceCell source, sourceCellOf(m_bronze, subject.table, subject.record, subject.attribute));
        const QString& dataset = m_bronze.tables[subject.table].entry->dataset;
        if (dataset == m_silver.dataset)
            CUPEL_TRY(traceMappings(source, subject.column));
        else
            add(Layer::Mapping,
                dataset.isEmpty() ? tr("The table is left out") : tr("The table is in dataset %1").arg(dataset), {},
                {});
        add(correctionSteps(m_silver, subject));
        const QString belonging = belongingOf(m_bronze.table(subject.table), subject.record, subject.attribute);
        add(Layer::Bronze, source.text.isEmpty() ? shown({}) : inQuotes(source.text),
            (tr("%1, record %2").arg(source.attribute, grouped(subject.record + 1)) + '\n' + belonging).trimmed(),
            dataset == m_silver.dataset ? source.subject : Subject());
        const QString from = tr("From %1, received %2").arg(source.vendor, shownTime(source.receivedAt));
        add(Layer::Source, source.place(), source.origin.isEmpty() ? from : source.origin + '\n' + from,
            source.subject);
        m_lineage.source = source.subject;
        return {};
    }

    Status traceMappings(const SourceCell& source, int onlyColumn)
    {
        Subject subject = source.subject;
        const Mappings& mappings = m_silver.tables[subject.table].mappings[subject.attribute];
        CUPEL_ASSIGN(const std::vector<Finding> findings,
                     FindingReader(m_silver, subject.table).ofRecord(subject.record));
        if (mappings.empty() || mappings.front()->columnId.isEmpty()) {
            const CellMark mark = markOf(
                findings, [&](const Finding& finding) { return finding.subject.attribute == subject.attribute; });
            if (mark.severity != Severity::Valid)
                add(Layer::Silver, tr("Record %1").arg(grouped(subject.record + 1)), mark.message, subject,
                    mark.severity);
        }
        if (const Attribute& attribute = m_bronze.table(subject.table).attributes[subject.attribute];
            mappings.empty() && attribute.servesLayout)
            add(Layer::Mapping, tr("%1 describes the result").arg(source.attribute),
                attribute.belonging == Belonging::Unit ? tr("It is its unit.") : tr("It is part of the long layout."),
                {});
        else if (mappings.empty() && m_silver.tables[subject.table].companions.test(subject.attribute))
            add(Layer::Mapping, tr("%1 is read by a mapping or a filter").arg(source.attribute), {}, subject);
        else if (mappings.empty())
            add(Layer::Mapping, tr("%1 is not mapped").arg(source.attribute),
                tr("The value goes no further until it is dragged onto a canonical column."), subject,
                Severity::Warning);
        for (const Mapping* mapping : mappings) {
            subject.column = m_silver.columnIndex(mapping->columnId);
            if (onlyColumn >= 0 && subject.column != onlyColumn)
                continue;
            if (subject.column >= 0)
                CUPEL_TRY(traceColumn(subject, findings));
            QString detail = tr("By %1, %2").arg(mapping->author, shownTime(mapping->mappedAt));
            if (mapping->attribute != source.attribute)
                detail += '\n' + tr("Mapped under the spelling %1").arg(inQuotes(mapping->attribute));
            if (mapping->feedId != 0 || mapping->tableId != 0)
                detail += '\n' + (mapping->tableId != 0 ? tr("For this table only") : tr("For this feed only"));
            if (!mapping->notes.isEmpty())
                detail += '\n' + mapping->notes;
            add(Layer::Mapping,
                subject.column < 0 ? tr("%1 is ignored").arg(source.attribute)
                                   : source.attribute + " → " + m_silver.columns[subject.column]->name,
                detail, subject);
        }
        return {};
    }

    Status traceColumn(const Subject& subject, const std::vector<Finding>& findings)
    {
        if (const ColumnPlan& plan = m_silver.tables[subject.table].columns[subject.column]->plan; plan.isConstant) {
            addFallback(plan);
            return {};
        }
        ColumnReader reader = m_silver.reader(subject.table, subject.column);
        const Outcome outcome = reader.read(subject.record);
        const Value typed = reader.sourceOf(subject.attribute).read(subject.record);
        CUPEL_TRY(reader.status());
        CUPEL_TRY(traceValue(subject, findings, outcome.attribute == subject.attribute && !outcome.isFallback, typed));
        CUPEL_ASSIGN(const std::vector<LineageStep> steps, readingSteps(m_silver, subject));
        add(steps);
        CUPEL_ASSIGN(const std::vector<LineageStep> details, detailSteps(m_gold, subject));
        // They come last, so that they do not push the source out of sight.
        m_details.insert(m_details.end(), details.begin(), details.end());
        for (const auto& [computed, formula] : m_silver.computed)
            if (std::ranges::count(formula.columns(), subject.column) > 0)
                add(Layer::Silver, tr("Used to compute %1").arg(m_silver.columns[computed]->name), {},
                    {.table = subject.table, .record = subject.record, .column = computed});
        return {};
    }

    /// What gold made of a record's value, and what it is in silver.
    Status traceValue(const Subject& subject, const std::vector<Finding>& findings, bool counts, const Value& typed)
    {
        const CanonicalColumn& column = *m_silver.columns[subject.column];
        const std::optional<int64_t> row = m_gold.rowOf(subject.table, subject.record);
        if (row && !isInWideGold(column))
            add(Layer::Gold, tr("In the table results"),
                tr("%1 goes with each result, and is no column of wide gold.").arg(column.name), {});
        else if (row)
            CUPEL_TRY(traceMerge(subject, *row, counts, typed));
        else
            add({absenceStep(m_silver, subject, findings)});
        const CellMark own = markOf(findings, [&](const Finding& finding) {
            return finding.subject.attribute == subject.attribute &&
                   (finding.subject.column < 0 || finding.subject.column == subject.column);
        });
        const QString title = typed.isPresent()
                                  ? toQString(typed.spelled()) + ' ' + (typed.text.empty() ? QString() : unitOf(column))
                              : severityOf(typed.problem) == Severity::Fatal ? tr("Cannot be read")
                                                                             : shown({});
        add(Layer::Silver, title.trimmed(),
            own.message.isEmpty() ? describeRules(m_silver, subject.column) : own.message, subject, own.severity);
        return {};
    }

    Status traceMerge(const Subject& subject, int64_t row, bool counts, const Value& value)
    {
        const int column = subject.column;
        const int64_t own = m_silver.records.start(subject.table) + subject.record;
        const int64_t winner = m_gold.winnerOf(row, column);
        CUPEL_ASSIGN(const QString key, keyTextOf(m_gold, row));
        CUPEL_ASSIGN(const TextColumn inGold, m_gold.read({&row, 1}, column));
        const QString title = m_silver.columns[column]->name + " = " + shown(toQString(inGold[0]));
        const Subject link{.column = column, .goldRow = row};
        if (winner == own && counts) {
            CUPEL_ASSIGN(const bool isConflict, listBeaten(row, column));
            add(Layer::Gold, title,
                isConflict ? key + '\n' + tr("Conflict: another source gives a different value.") : key, link,
                isConflict ? Severity::Warning : Severity::Valid);
            if (const ShownNonDetects mode = m_silver.columns[column]->nonDetects;
                mode != ShownNonDetects::AsReported && value.isCensored())
                add(Layer::Gold, tr("Reported as %1").arg(toQString(value.spelled())),
                    tr("The column shows a non-detect as %1.").arg(labelOf(mode)), {});
            if (const Decision* pick = m_gold.pickOf(row, column))
                add(Layer::Gold, tr("Picked among %1").arg(pick->rivals.join(", ")), reasonOf(*pick), {});
        } else if (!value.isPresent() || winner < 0) {
            add(Layer::Gold, title,
                key + '\n' +
                    (value.isPresent() && m_gold.followsInputs(column)
                         ? tr("Another record gives one of the inputs, so this value does not count.")
                         : tr("This cell is empty, so it replaces nothing.")),
                link);
        } else {
            CUPEL_ASSIGN(const SourceCell source, sourceCellOf(m_silver, winner, column));
            const std::array both{std::min(own, winner), std::max(own, winner)};
            CUPEL_ASSIGN(const TextColumn values, m_silver.read(both, column));
            const DataType type = m_silver.columns[column]->type;
            if (own != winner && comparable(values[0], type) == comparable(values[1], type))
                add(Layer::Gold, title, key + '\n' + tr("%1 gives the same value.").arg(source.place()), link);
            else
                add(Layer::Gold, title,
                    key + '\n' + tr("This cell lost to %1: %2.").arg(source.place(), reasonFor(row, column, own)), link,
                    Severity::Warning);
        }
        return {};
    }

    /// Returns whether there is an open conflict.
    Result<bool> listBeaten(int64_t row, int column)
    {
        const int64_t winner = m_gold.winnerOf(row, column);
        CUPEL_ASSIGN(const TextColumn own, winner < 0 ? TextColumn() : m_silver.read({&winner, 1}, column));
        for (const int64_t member : m_gold.membersOf(row)) {
            if (member == winner || !m_gold.hasValue(member, column))
                continue;
            ++m_lineage.beatenCount;
            CUPEL_ASSIGN(const TextColumn value, m_silver.read({&member, 1}, column));
            const DataType type = m_silver.columns[column]->type;
            const bool agrees = winner >= 0 && comparable(value[0], type) == comparable(own[0], type);
            m_lineage.agreeingCount += agrees ? 1 : 0;
            // One that differs takes the place of one that agrees.
            if (const auto same = std::ranges::find(m_lineage.beaten, true, &BeatenValue::agrees);
                !agrees && m_lineage.beaten.size() >= m_mostBeaten && same != m_lineage.beaten.end())
                m_lineage.beaten.erase(same);
            if (m_lineage.beaten.size() >= m_mostBeaten)
                continue;
            CUPEL_ASSIGN(SourceCell source, sourceCellOf(m_silver, member, column));
            m_lineage.beaten.push_back(
                {toQString(value[0]), reasonFor(row, column, member), std::move(source), agrees});
        }
        CUPEL_ASSIGN(const std::vector<HeldValue> rivals,
                     holdValues(m_silver, m_gold.contendersOf(row, column), column));
        return openDisagreement(m_gold, row, column, rivals) != Disagreement::None;
    }

    /// Why the winner beat `loser`.
    QString reasonFor(int64_t row, int column, int64_t loser) const
    {
        const int64_t winner = m_gold.winnerOf(row, column);
        const Spans::Place first = m_silver.records.find(winner);
        const Spans::Place second = m_silver.records.find(loser);
        const Delivery& won = *m_bronze.tables[first.part].delivery;
        const Delivery& lost = *m_bronze.tables[second.part].delivery;
        if (winner == loser)
            return tr("an earlier attribute of the record counts");
        if (!m_silver.mergesByKey())
            return tr("the first of identical records stays");
        if (m_gold.followsInputs(column))
            return tr("its record gives the inputs");
        if (m_gold.pickOf(row, column))
            return tr("a steward picked it");
        if (!m_gold.hasValue(loser, column))
            return tr("a default counts last");
        if (m_bronze.catalog->vendorNamed(won.vendor)->priority != m_bronze.catalog->vendorNamed(lost.vendor)->priority)
            return tr("%1 has the higher priority").arg(won.vendor);
        if (m_silver.reportDateOf(first.part, first.offset) != m_silver.reportDateOf(second.part, second.offset))
            return tr("it has the later report date");
        return &won == &lost ? tr("a later record of the same delivery counts")
                             : tr("%1 was received later").arg(won.fileName);
    }

    const Gold& m_gold;
    const Silver& m_silver;
    const Bronze& m_bronze;
    size_t m_mostBeaten;
    Lineage m_lineage;
    std::vector<LineageStep> m_details;
};

} // namespace

Result<Lineage> lineageOf(const Gold& gold, Subject subject, size_t mostBeaten)
{
    return Tracer(gold, mostBeaten).trace(std::move(subject));
}

} // namespace cupel
