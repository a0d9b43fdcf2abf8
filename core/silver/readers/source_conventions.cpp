#include "core/silver/readers/source_conventions.h"

#include "core/base/word_list.h"
#include "core/read/cell_kind.h"
#include "core/read/layout/header.h"
#include "core/silver/readers/table_notes.h"
#include "core/silver/readers/text_reader.h"
#include "core/silver/values/currencies.h"
#include "core/silver/values/zones.h"

namespace cupel {
namespace {

class ConventionFinder {
public:
    ConventionFinder(const ChunkStore& store, const Table& table, const ColumnPlan& plan, const Source& source,
                     const SourceEvidence& evidence, const std::function<Result<Evidence>()>& ofTable)
        : m_store(store), m_table(table), m_plan(plan), m_source(source), m_evidence(evidence), m_ofTable(ofTable)
    {
    }

    Result<SourceConventions> find()
    {
        SourceConventions conventions;
        conventions.values.missingWords = conventions.limits.missingWords = missingWordsOf(m_table, m_plan);
        if (isNumeric(m_plan.type)) {
            CUPEL_TRY(findUnit(conventions));
            CUPEL_TRY(findUnitsInCells(conventions));
            CUPEL_TRY(findLeadingZeros(conventions));
            conventions.values.numbers =
                numberRules(m_evidence.numbers, holdsWholeNumbers(m_plan, m_source, conventions));
            groupPoundsAndDollars(conventions);
        } else if (hasDate(m_plan.type)) {
            conventions.values.dates = dateRules();
            CUPEL_TRY(findTimes(conventions));
        }
        if (isNumeric(m_plan.type) && m_source.limit.isSet()) {
            const Attribute& own = m_table.attributes[m_source.limit.attribute];
            conventions.limitUnit = own.unit.isEmpty() ? m_plan.units->inName(own.name, m_plan.unit) : own.unit;
            conventions.limits.numbers = numberRules(m_evidence.limits, false);
        } else if (isNumeric(m_plan.type)) {
            findCommonLimit(conventions);
        }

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
            if (!above.isEmpty() && m_plan.units->inName('(' + above + ')', {}) == above)
                conventions.statedUnit = above;
            else if (attribute.unit.isEmpty() && !m_table.grid->merges.empty() &&
                     m_plan.units->inName(attribute.name, m_plan.unit).isEmpty())
                conventions.statedUnit = unitOfBand(cells, attribute.lane);
            CUPEL_TRY(cells.status());
        }
        if (conventions.statedUnit.isEmpty()) {
            conventions.statedUnit =
                m_plan.units->inName(attribute.name, m_plan.unit.isEmpty() ? m_source.mapping.unit : m_plan.unit);
            static const QString header = tr("the header");
            conventions.placeOfUnit = header;
        } else {
            addMarksOfName(attribute.name, conventions.statedUnit);
            conventions.placeOfUnit = tr("the unit row");
        }
        if (conventions.statedUnit.isEmpty() && attribute.kind == Attribute::Kind::Measured)
            takeUnitOfResults(conventions);
        if (conventions.statedUnit.isEmpty() && !m_source.unit.isSet())
            CUPEL_TRY(takeUnitFromNotes(conventions));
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

    /// "Metals (µg/L)", merged over some of the names. One over all of them is a title.
    QString unitOfBand(GridCursor& cells, int64_t lane) const
    {
        const Layout& layout = m_table.layout;
        for (const Area& merge : m_table.grid->merges) {
            const CellPosition first{merge.firstRow, static_cast<int>(merge.firstColumn)};
            if (merge.contains(layout.cellAt(layout.firstLine - 1, lane)) && layout.laneOf(first) > layout.firstLane)
                return m_plan.units->inName(toQString(cells.at(first).text), m_plan.unit);
        }
        return {};
    }

    void findCommonLimit(SourceConventions& conventions) const
    {
        static const QRegularExpression inHeader =
            WordList("detection limits").pattern(R"(\b(%1) ?[=:]? ?(\d+(?:[.,]\d+)?) ?(?:[)\],;]|$))");
        const Attribute& attribute = m_table.attributes[m_source.cell.attribute];
        const auto match = std::ranges::any_of(attribute.name, [](QChar c) { return c.isDigit(); })
                               ? std::optional(inHeader.match(attribute.name))
                               : std::nullopt;
        if (match && match->hasMatch()) {
            conventions.limitName = match->captured(1).toStdString();
            conventions.limit = match->captured(2).toStdString();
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

    Status takeUnitFromNotes(SourceConventions& conventions) const
    {
        const std::vector<NotedUnit> noted = unitsInNotes(m_table, m_source.cell.attribute, m_plan);
        auto sure = std::ranges::find_if(noted, &NotedUnit::isSure);
        if (const auto scale = std::ranges::find_if(noted, &NotedUnit::isScaleOfAll);
            sure == noted.end() && scale != noted.end() && !m_plan.unit.isEmpty() &&
            m_source.mapping.factor.isEmpty()) {
            CUPEL_ASSIGN(const bool isAlone, hasOnlyFigures());
            sure = isAlone ? scale : sure;
        }
        if (sure != noted.end()) {
            conventions.statedUnit = sure->unit;
            conventions.placeOfUnit = placeOfNote(*sure->note);
        }
        return {};
    }

    /// Whether no other attribute but the first, which names the records, starts with a number.
    Result<bool> hasOnlyFigures() const
    {
        for (int other = 1; other < m_table.width; ++other) {
            RecordCursor cells(m_store, m_table, other);
            const std::string_view text = trimmed(cells.at(0).text);
            CUPEL_TRY(cells.status());
            if (other != m_source.cell.attribute &&
                (text.empty() || (kindOf(text) == CellKind::Value && !DateEvidence().add(text))))
                return false;
        }
        return m_source.cell.attribute > 0;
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

    Status findLeadingZeros(SourceConventions& conventions) const
    {
        if (!m_plan.unit.isEmpty() || m_table.recordsWithCell(m_source.cell.attribute))
            return {};
        constexpr int64_t mostRead = 200;
        InputCursor cells(m_store, m_table, m_source.cell);
        for (int64_t record = 0; record < std::min(m_table.recordCount, mostRead) && !conventions.hasLeadingZeros;
             ++record) {
            const std::string_view text = cells.at(record).text;
            conventions.hasLeadingZeros = text.size() > 2 && text[0] == '0' && isDigit(text[1]);
        }
        return cells.status();
    }

    /// Programs leave the time off a midnight, which is then a few hours from the time before or after it.
    Status findTimes(SourceConventions& conventions) const
    {
        TextReader texts(m_store, m_table, m_plan, m_source);
        const int64_t count = std::min(m_table.recordCount, sampledRecords);
        const auto isNearMidnight = [&](int64_t record) {
            std::string_view text = record >= 0 && record < count ? trimmed(texts.at(record).cell.text) : "";
            std::string buffer;
            DateRules local = conventions.values.dates;
            local.zone.reset();
            local.namedOffset.reset();
            if (text.find(':') == std::string_view::npos || readTimestamp(text, local, buffer) != Problem::None)
                return false;
            const std::string_view hour = text.substr(text.find(':') - 2, 2);
            return hour <= "06" || hour >= "18";
        };
        const bool seeksLoneDate = m_plan.type == DataType::Timestamp && m_source.mapping.dateFormat.isEmpty();
        for (int64_t record = 0; record < count; ++record) {
            const std::string_view text = texts.at(record).cell.text;
            if (text.find(':') != std::string_view::npos)
                conventions.hasTimes |= seeksLoneDate || text.find("00:00:00") == std::string_view::npos;
            else if (seeksLoneDate && conventions.firstLoneDate < 0 && DateEvidence().add(text) &&
                     !isNearMidnight(record - 1) && !isNearMidnight(record + 1))
                conventions.firstLoneDate = record;
        }
        return texts.status();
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

    Evidence wider() { return (m_wider = m_ofTable()).value_or(Evidence()); }

    NumberRules numberRules(const NumberEvidence& evidence, bool isInteger)
    {
        const std::optional<NumberRules> declared = declaredRules(m_plan, m_source);
        return declared ? *declared
                        : evidentRules(
                              evidence, [&] { return wider().numbers; }, isInteger);
    }

    /// Under such a sign in the header, as after one in a cell, 1,250 is whole.
    void groupPoundsAndDollars(SourceConventions& conventions)
    {
        static const QRegularExpression sign("^[£$¥][^/]*$");
        NumberRules& rules = conventions.values.numbers;
        if (m_evidence.numbers.unclear > 0 && rules.decimalMark == '.' &&
            rules.loneComma == NumberRules::Mark::Unclear && conventions.statedUnit.contains(sign) &&
            m_evidence.numbers.commas + wider().numbers.commas == 0)
            rules.loneComma = NumberRules::Mark::Thousands;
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

    DateRules dateRules()
    {
        DateRules rules{.format = DateFormat(m_source.mapping.dateFormat)};
        if (!rules.format.isSet()) {
            std::optional<DateRules> declared = declaredDateRules(m_plan, m_source);
            const DateEvidence& evidence = m_evidence.dates;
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
    const SourceEvidence& m_evidence;
    const std::function<Result<Evidence>()>& m_ofTable;
    Result<Evidence> m_wider;
};

} // namespace

bool holdsWholeNumbers(const ColumnPlan& plan, const Source& source, const SourceConventions& conventions)
{
    const QString& unit = conventions.firstUnit.isEmpty() ? source.mapping.unit : conventions.firstUnit;
    return plan.type == DataType::Integer && source.mapping.factor.isEmpty() &&
           (unit.isEmpty() || plan.unit.isEmpty() || plan.units->isSame(unit, plan.unit));
}

Result<SourceConventions> findConventions(const ChunkStore& store, const Table& table, const ColumnPlan& plan,
                                          const Source& source, const SourceEvidence& evidence,
                                          const std::function<Result<Evidence>()>& ofTable)
{
    return ConventionFinder(store, table, plan, source, evidence, ofTable).find();
}

} // namespace cupel
