#include "core/silver/readers/source_conventions.h"

#include "core/base/word_list.h"
#include "core/read/layout/header.h"
#include "core/silver/readers/column_reader.h"
#include "core/silver/readers/plain_cells.h"
#include "core/silver/readers/table_notes.h"
#include "core/silver/values/currencies.h"
#include "core/silver/values/zones.h"

namespace cupel {
namespace {

MissingWords missingWordsOf(const Table& table, const ColumnPlan& plan)
{
    const QString& own = plan.vendor.missingWords;
    const QStringList noted = isNumeric(plan.type) ? missingCodesIn(table.notes) : QStringList();
    return MissingWords(noted.isEmpty() ? own : (own.isEmpty() ? MissingWords::usual() : own) + '|' + noted.join('|'));
}

class ConventionFinder {
public:
    ConventionFinder(const ChunkStore& store, const Table& table, const ColumnPlan& plan, const Source& source,
                     const std::function<Result<Evidence>()>& ofTable, const Job& job)
        : m_store(store), m_table(table), m_plan(plan), m_source(source), m_ofTable(ofTable), m_job(job),
          m_missingWords(missingWordsOf(table, plan))
    {
    }

    Result<SourceConventions> find()
    {
        SourceConventions conventions;
        conventions.values.missingWords = conventions.limits.missingWords = m_missingWords;
        TextReader texts(m_store, m_table, m_plan, m_source);
        const auto textAt = [&](int64_t record) { return texts.at(record).cell; };
        m_readsRuns = !texts.changesText() && !m_source.cell.corrections && hasRuns(m_table, m_source.cell.attribute);
        if (isNumeric(m_plan.type)) {
            CUPEL_TRY(findUnit(conventions));
            CUPEL_TRY(findUnitsInCells(conventions));
            conventions.values.numbers = numberRules(textAt, holdsWholeNumbers(m_plan, m_source, conventions));
        } else if (hasDate(m_plan.type)) {
            conventions.values.dates = dateRules(textAt);
        }
        if (isNumeric(m_plan.type) && m_source.limit.isSet()) {
            const Attribute& own = m_table.attributes[m_source.limit.attribute];
            conventions.limitUnit = own.unit.isEmpty() ? m_plan.units->inName(own.name, m_plan.unit) : own.unit;
            InputCursor limits(m_store, m_table, m_source.limit);
            m_readsRuns = false;
            conventions.limits.numbers = numberRules([&](int64_t record) { return limits.at(record); }, false);
            CUPEL_TRY(limits.status());
        } else if (isNumeric(m_plan.type)) {
            findCommonLimit(conventions);
        }
        CUPEL_TRY(texts.status());
        CUPEL_TRY(m_fetched);
        CUPEL_TRY(m_wider);
        return conventions;
    }

private:
    static constexpr int64_t sampledRecords = 2000;

    Status findUnit(SourceConventions& conventions) const
    {
        const Attribute& attribute = m_table.attributes[m_source.cell.attribute];
        if (attribute.kind != Attribute::Kind::Measured)
            conventions.statedUnit = attribute.unit;
        if (const Layout& layout = m_table.layout; layout.unitLine == Layout::noLine && layout.firstLine > 0 &&
                                                   attribute.kind == Attribute::Kind::Lane && !layout.shape.hasBlocks) {
            // Some files have their row of units above the header.
            GridCursor cells(m_store, *m_table.grid);
            const QString above = unitIn(cells.at(layout.cellAt(layout.firstLine - 1, attribute.lane)).text);
            CUPEL_TRY(cells.status());
            if (!above.isEmpty() && m_plan.units->inName('(' + above + ')', {}) == above)
                conventions.statedUnit = above;
        }
        if (conventions.statedUnit.isEmpty()) {
            conventions.statedUnit =
                m_plan.units->inName(attribute.name, m_plan.unit.isEmpty() ? m_source.mapping.unit : m_plan.unit);
            conventions.placeOfUnit = tr("the header");
        } else {
            addMarksOfName(attribute.name, conventions.statedUnit);
            conventions.placeOfUnit = tr("the unit row");
        }
        if (conventions.statedUnit.isEmpty() && attribute.kind == Attribute::Kind::Measured)
            takeUnitOfResults(conventions);
        if (conventions.statedUnit.isEmpty() && !m_source.unit.isSet())
            takeUnitFromNotes(conventions);
        if (isShownScaled(attribute))
            conventions.statedUnit = withoutScale(conventions.statedUnit);
        if (m_source.unit.isSet()) {
            InputCursor units(m_store, m_table, m_source.unit);
            const std::vector<uint32_t>* own = m_table.recordsWithCell(m_source.cell.attribute);
            for (int64_t i = 0; i < (own ? std::ssize(*own) : m_table.recordCount) && conventions.firstUnit.isEmpty();
                 ++i)
                if (const std::string_view unit = units.at(own ? (*own)[i] : i).text; !unit.empty())
                    conventions.firstUnit = unitIn(unit);
            CUPEL_TRY(units.status());
        }
        if (conventions.firstUnit.isEmpty())
            conventions.firstUnit = conventions.statedUnit;
        return conventions.firstUnit.isEmpty() && m_plan.unit.isEmpty() ? findCurrency(conventions) : Status();
    }

    void findCommonLimit(SourceConventions& conventions) const
    {
        static const QRegularExpression inHeader =
            WordList("detection limits").pattern(R"(\b(%1) ?[=:]? ?(\d+(?:[.,]\d+)?) ?(?:[)\],;]|$))");
        const Attribute& attribute = m_table.attributes[m_source.cell.attribute];
        if (const QRegularExpressionMatch match = inHeader.match(attribute.name); match.hasMatch()) {
            conventions.limitName = match.captured(1).toStdString();
            conventions.limit = match.captured(2).toStdString();
        } else if (m_table.limits && attribute.isInTable() && attribute.lane >= 0 &&
                   !std::ranges::binary_search(m_table.layout.shape.across.lanes, attribute.lane)) {
            conventions.limitName = m_table.limits->label();
            conventions.limit = m_table.limits->cells[attribute.lane - m_table.layout.firstLane];
        }
        conventions.limits.numbers = conventions.values.numbers;
    }

    /// A long table may say it once, for its column of results.
    void takeUnitOfResults(SourceConventions& conventions) const
    {
        const Attribute& results = m_table.attributes[m_table.parts.value];
        conventions.statedUnit =
            results.unit.isEmpty() ? m_plan.units->inName(results.name, m_plan.unit) : results.unit;
        conventions.placeOfUnit = results.unit.isEmpty() ? tr("the header") : tr("the unit row");
    }

    void takeUnitFromNotes(SourceConventions& conventions) const
    {
        const std::vector<NotedUnit> noted = unitsInNotes(m_table, m_source.cell.attribute, m_plan);
        if (const auto sure = std::ranges::find_if(noted, &NotedUnit::isSure); sure != noted.end()) {
            conventions.statedUnit = sure->unit;
            conventions.placeOfUnit = tr("the note in %1").arg(toQString(cellName(sure->note->cell)));
        }
    }

    Status findUnitsInCells(SourceConventions& conventions) const
    {
        InputCursor cells(m_store, m_table, m_source.cell);
        for (int64_t record = 0; record < std::min(m_table.recordCount, sampledRecords); ++record) {
            const std::string_view text = trimmed(cells.at(record).text);
            if (std::ranges::none_of(text, isDigit))
                continue;
            const std::string_view suffix = splitUnit(text).second;
            conventions.hasUnitsInCells =
                !currencyIn(text).empty() || (!suffix.empty() && m_plan.units->isListed(toQString(suffix)));
            if (!conventions.hasUnitsInCells)
                break;
        }
        return cells.status();
    }

    /// Its cells hold whole amounts, and a header's "£000" only says how they are shown.
    bool isShownScaled(const Attribute& attribute) const
    {
        return std::ranges::any_of(m_table.grid->flaws, [&](const GridFlaw& flaw) {
            return flaw.flaw == Flaw::ShownScaled && m_table.layout.laneOf(flaw.cell) == attribute.lane &&
                   m_table.layout.area().contains(flaw.cell);
        });
    }

    /// A row of units does not repeat the basis of a header such as "Nitrate as N".
    void addMarksOfName(const QString& name, QString& unit) const
    {
        if (m_plan.units->parse(unit).marks.basis().isEmpty())
            unit = (unit + ' ' + marksInName(name).basis()).trimmed();
    }

    /// Where nothing gives a unit, the first currency among the values is the one that all must have.
    Status findCurrency(SourceConventions& conventions) const
    {
        InputCursor cells(m_store, m_table, m_source.cell);
        for (int64_t record = 0;
             record < std::min(m_table.recordCount, sampledRecords) && conventions.firstUnit.isEmpty(); ++record)
            if (const std::string_view currency = currencyIn(cells.at(record).text); !currency.empty())
                conventions.firstUnit = toQString(currency);
        return cells.status();
    }

    template <class Kind>
    void addEvidence(Kind& evidence, CellText cell) const
    {
        if (const std::string_view text = trimmed(cell.text);
            !text.empty() && !cell.isNumber && !m_missingWords.contains(text))
            evidence.add(text);
    }

    /// The results of a sample repeat its date, so what the last one showed is remembered.
    void addEvidence(DateEvidence& evidence, const TextColumn& cells, size_t index)
    {
        if (cells.numbers().test(index))
            return;
        if (cells[index] != m_lastDate) {
            m_lastDate = cells[index];
            addEvidence(m_ofLastDate = {}, cells.cell(index));
        }
        evidence += m_ofLastDate;
    }

    void addEvidence(NumberEvidence& evidence, const TextColumn& cells, size_t index) const
    {
        const DecimalShape shape = shapeOf(cells, index);
        if (shape == DecimalShape::Other && shapeOf(cells, index, ',') == DecimalShape::Pointed &&
            !cells.numbers().test(index) && !m_missingWords.contains(cells[index]))
            ++(couldBeGrouped(cells[index], ',') ? evidence.unclear : evidence.commas);
        else if (shape == DecimalShape::Other)
            addEvidence(evidence, cells.cell(index));
        else if (!cells.numbers().test(index) && !m_missingWords.contains(cells[index]))
            evidence.addPlain(cells[index], shape == DecimalShape::Pointed);
    }

    template <class Kind, class CellAt>
    Kind evidenceIn(const CellAt& cellAt)
    {
        Kind evidence;
        if (const std::vector<uint32_t>* own = m_table.recordsWithCell(m_source.cell.attribute)) {
            for (const uint32_t record : *own)
                addEvidence(evidence, cellAt(record));
            return evidence;
        }
        for (int64_t record = 0; record < m_table.recordCount && m_fetched;) {
            const Result<CellRun> run =
                m_readsRuns ? cellRunAt(m_store, m_table, m_source.cell.attribute, record)
                            : CellRun{.endRecord = std::min(m_table.recordCount, record + recordsPerStep)};
            m_fetched = run ? m_job.failIfCancelled() : Failure(run.error());
            for (; run && record < run->endRecord; ++record) {
                if (run->chunk)
                    addEvidence(evidence, *run->chunk, record + run->shift);
                else if (!m_readsRuns)
                    addEvidence(evidence, cellAt(record));
            }
        }
        return evidence;
    }

    Evidence wider() { return (m_wider = m_ofTable()).value_or(Evidence()); }

    template <class CellAt>
    NumberRules numberRules(const CellAt& cellAt, bool isInteger)
    {
        const std::optional<NumberRules> declared = declaredRules(m_plan, m_source);
        return declared ? *declared
                        : evidentRules(
                              evidenceIn<NumberEvidence>(cellAt), [&] { return wider().numbers; }, isInteger);
    }

    QString statedZone() const
    {
        for (const Input* input : {&m_source.join, &m_source.cell}) {
            if (!input->isSet())
                continue;
            const Attribute& attribute = m_table.attributes[input->attribute];
            if (QString zone = zoneInName(attribute.name + ' ' + attribute.unit); !zone.isEmpty())
                return zone;
        }
        return zoneInNotes(m_table);
    }

    template <class CellAt>
    DateRules dateRules(const CellAt& cellAt)
    {
        const Mapping& mapping = m_source.mapping;
        DateRules rules{.format = DateFormat(mapping.dateFormat)};
        if (!rules.format.isSet()) {
            std::optional<DateRules> declared =
                declaredRules(mapping.dateOrder.isEmpty() ? m_plan.vendor.dateOrder : mapping.dateOrder);
            const DateEvidence evidence = declared ? DateEvidence() : evidenceIn<DateEvidence>(cellAt);
            // A header outlives the way in which a file is saved, so its own dates count before it.
            if (!declared && evidence.dayFirst + evidence.monthFirst == 0 && evidence.unclear > 0)
                declared = declaredRules(dateOrderStated(m_table, m_source.cell.attribute));
            rules = declared ? *declared : evidentRules(evidence, [&] { return wider().dates; });
        }
        if (const QString zone = statedZone(); !zone.isEmpty())
            rules.nameZone(zone);
        if (!m_plan.vendor.timeZone.isEmpty()) {
            rules.zone = QTimeZone(m_plan.vendor.timeZone.toUtf8());
            if (!rules.zone->isValid())
                m_wider =
                    fail(tr("This computer does not know the time zone %1.").arg(inQuotes(m_plan.vendor.timeZone)),
                         tr("Install or update its time zone data (tzdata)."));
        }
        return rules;
    }

    const ChunkStore& m_store;
    const Table& m_table;
    const ColumnPlan& m_plan;
    const Source& m_source;
    const std::function<Result<Evidence>()>& m_ofTable;
    const Job& m_job;
    MissingWords m_missingWords;
    Result<Evidence> m_wider;
    Status m_fetched;
    bool m_readsRuns = false;
    std::string m_lastDate;
    DateEvidence m_ofLastDate;
};

} // namespace

std::optional<NumberRules> declaredRules(const ColumnPlan& plan, const Source& source)
{
    const QString& own = source.mapping.decimalMark;
    return own.isEmpty() ? declaredRules(plan.vendor.decimalMark, plan.vendor.thousandsMark) : declaredRules(own, {});
}

bool holdsWholeNumbers(const ColumnPlan& plan, const Source& source, const SourceConventions& conventions)
{
    const QString& unit = conventions.firstUnit.isEmpty() ? source.mapping.unit : conventions.firstUnit;
    return plan.type == DataType::Integer && source.mapping.factor.isEmpty() &&
           (unit.isEmpty() || plan.unit.isEmpty() || plan.units->isSame(unit, plan.unit));
}

Result<SourceConventions> findConventions(const ChunkStore& store, const Table& table, const ColumnPlan& plan,
                                          const Source& source, const std::function<Result<Evidence>()>& ofTable,
                                          const Job& job)
{
    return ConventionFinder(store, table, plan, source, ofTable, job).find();
}

} // namespace cupel
