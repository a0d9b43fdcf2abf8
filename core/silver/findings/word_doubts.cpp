#include "core/silver/findings/word_doubts.h"

#include "core/base/word_list.h"
#include "core/silver/values/currencies.h"

namespace cupel {
namespace {

constexpr int64_t sampledValues = 5000;

bool holdsResults(const ColumnScan& scan, const Table& table)
{
    static const NameTest isOfLimits("names of columns of limits");
    return isNumeric(scan.plan.type) && !scan.plan.sources.empty() && !scan.plan.isDetail &&
           !isOfLimits(table.attributes[scan.plan.sources.front().cell.attribute].name);
}

struct Remarks {
    /// "Over range", or any other status where the usual one is OK.
    QStringList ofAny;
    /// "No reading".
    QStringList ofZeros;
};

Remarks remarksAmong(const QStringList& words, const QString& name, bool isUsed)
{
    constexpr qsizetype mostStatuses = 4;
    static const QRegularExpression beyond = WordList("remarks on the range").pattern();
    static const QRegularExpression sound = WordList("statuses of sound values").pattern("^%1$");
    static const QRegularExpression yes = WordList("true").pattern("^%1$");
    static const QRegularExpression no = WordList("false").pattern("^(?:%1|none)$");
    static const QRegularExpression none = WordList("remarks that there is no value").pattern();
    static const NameTest isOfBounds("names of marks of lower bounds");
    static const NameTest isOfErrors("names of columns of errors");
    if (words.isEmpty() || (isUsed && words.size() > mostStatuses))
        return {};
    const bool hasStatuses = !isUsed && (isOfErrors(name) || !words.filter(sound).isEmpty());
    QStringList remarks = isOfBounds(name) ? words.filter(yes) : hasStatuses ? words : words.filter(beyond);
    remarks.removeIf([](const QString& word) { return word.contains(sound) || word.contains(no); });
    return {remarks, words.filter(none)};
}

class WordDoubts {
public:
    WordDoubts(Silver& silver, int index, int column)
        : m_silver(silver), m_index(index), m_column(column), m_table(silver.bronze->table(index)),
          m_state(silver.tables[index]), m_scan(*m_state.columns[column])
    {
    }

    /// Credit notes among invoices, or money in and out, where no amount is below zero.
    Status addUnsigned(int attribute, const QStringList& words)
    {
        static const QRegularExpression credit = WordList("kinds of credits").pattern("^%1$");
        static const QRegularExpression opposed = WordList("opposed kinds").pattern("^%1$");
        static const QRegularExpression yes = WordList("true").pattern("^%1$");
        static const NameTest isOfKinds("names of kinds of documents");
        static const NameTest isOfMarks("names of marks of credits");
        const QString& name = m_table.attributes[attribute].name;
        const bool areOpposed = words.join('|').contains(opposed);
        const QStringList credits = areOpposed        ? words
                                    : isOfMarks(name) ? words.filter(yes)
                                    : isOfKinds(name) ? words.filter(credit)
                                                      : QStringList();
        return words.size() < 2 || credits.isEmpty()
                   ? Status()
                   : addUnlessSigned(attribute, tr("%1 has %2").arg(inQuotes(name), inQuotes(credits.join(", "))),
                                     areOpposed ? credits : QStringList{credits.join('|')});
    }

    /// "Latitude (°S)", or an S in the attribute after it, where no value is below zero.
    Status addHemisphere()
    {
        static const NameTest isOfDegrees("names of coordinates");
        static const QRegularExpression inName =
            WordList("hemispheres below zero").pattern(R"((?:[°º(\[_ ]|deg)%1[)\]]?$)");
        static const QRegularExpression inCell = WordList("hemispheres below zero").pattern("^%1$");
        const Source& source = m_scan.plan.sources.front();
        const int own = source.cell.attribute;
        const QString& name = m_table.attributes[own].name;
        const CanonicalColumn& column = *m_silver.columns[m_column];
        if (!isOfDegrees(name) || source.flag.isSet() || !source.mapping.factor.isEmpty() ||
            column.name.contains(inName))
            return {};
        if (name.contains(inName))
            return addUnlessSigned(own, tr("%1 counts to the south or the west").arg(inQuotes(name)));
        // With both hemispheres in it, it is asked about as any column of signs is.
        const QStringList below = m_state.wordsOf(own + 1);
        return below.size() != 1 || !below.front().contains(inCell) || m_state.feedsColumn(own + 1)
                   ? Status()
                   : addUnlessSigned(
                         own + 1,
                         tr("%1 has %2").arg(inQuotes(m_table.attributes[own + 1].name), inQuotes(below.front())),
                         below);
    }

    /// "minor units", in a field or a column of its own.
    void addHundredths(int attribute, const QStringList& words)
    {
        static const QRegularExpression hundredths = WordList("words for hundredths").pattern("^%1$");
        if (const QString word = words.filter(hundredths).value(0);
            !word.isEmpty() && m_scan.plan.sources.front().mapping.factor.isEmpty())
            add(attribute, tr("%1 has %2").arg(inQuotes(m_table.attributes[attribute].name), inQuotes(word)));
    }

    /// "Wet" or "As received" beside a share of a mass, in a column that states no basis.
    Status addWetBasis(int attribute, QStringList words)
    {
        static const QRegularExpression perMass("/k?g$|^pp[mb]$");
        const Units& units = *m_scan.plan.units;
        if (!m_scan.plan.unit.contains(perMass) ||
            units.parse(m_scan.conventions.front().firstUnit).marks.moisture != UnitMarks::Moisture::Unstated)
            return {};
        const auto hasBasis = [&](const QString& word) { return units.parse(word).kind == ParsedUnit::Kind::Bare; };
        if (!mayHoldBases(m_table.attributes[attribute]) || !std::ranges::all_of(words, hasBasis))
            return {};
        words.removeIf(
            [&](const QString& word) { return units.parse(word).marks.moisture != UnitMarks::Moisture::Wet; });
        if (words.isEmpty())
            return {};
        RecordCursor cells = m_silver.bronze->cursor(m_index, attribute);
        QString found;
        forFirstValues([&](int64_t record) {
            if (const QString text = toQString(trimmed(cells.at(record).text)); words.contains(text))
                found = text;
        });
        if (!found.isEmpty())
            add(attribute, tr("%1 has %2, and the unit %3 has no basis")
                               .arg(inQuotes(m_table.attributes[attribute].name), inQuotes(found), m_scan.plan.unit));
        return cells.status();
    }

    /// Money in and money out have an attribute each, and both feed the column as they stand.
    Status addOpposedSources()
    {
        static const NameTest isOfOutgoings("names of money going out");
        static const NameTest isOfIncome("names of money coming in");
        const std::vector<Source>& sources = m_scan.plan.sources;
        const auto named = [&](const NameTest& test) {
            const auto found = std::ranges::find_if(sources, [&](const Source& source) {
                const Attribute& attribute = m_table.attributes[source.cell.attribute];
                return attribute.filled > 0 && source.mapping.factor.isEmpty() && test(attribute.name);
            });
            return found == sources.end() ? -1 : found->cell.attribute;
        };
        const int out = sources.size() < 2 ? -1 : named(isOfOutgoings);
        const int in = out < 0 ? -1 : named(isOfIncome);
        return in < 0 || in == out ? Status()
                                   : addUnlessSigned(out, tr("%1 and %2 go to one column")
                                                              .arg(inQuotes(m_table.attributes[out].name),
                                                                   inQuotes(m_table.attributes[in].name)));
    }

    /// A remark beside a number that stands as a measurement.
    Status addRemarks(int attribute, const Remarks& all)
    {
        const QString& name = m_table.attributes[attribute].name;
        const QStringList& ofZeros = all.ofZeros;
        QStringList remarks = all.ofAny;
        if (!remarks.isEmpty() && !isAbout(attribute, remarks))
            remarks.clear();
        if (remarks.isEmpty() && ofZeros.isEmpty())
            return {};
        ColumnReader reader = m_silver.reader(m_index, m_column);
        RecordCursor cells = m_silver.bronze->cursor(m_index, attribute);
        QString found;
        forFirstValues([&](int64_t record) {
            const QString text = toQString(trimmed(cells.at(record).text));
            if (!found.isEmpty() || (!remarks.contains(text) && !ofZeros.contains(text)))
                return;
            if (const Value value = reader.valueAt(record);
                value.qualifier.empty() && (remarks.contains(text) || withoutTrailingZeros(value.text) == "0"))
                found = text;
        });
        if (!found.isEmpty())
            add(attribute, tr("%1 has %2 beside a plain number").arg(inQuotes(name), inQuotes(found)));
        CUPEL_TRY(cells.status());
        return reader.status();
    }

private:
    /// Each of the `candidates` has words, split by |, that may mark the amounts below zero.
    Status addUnlessSigned(int attribute, const QString& detail, const QStringList& candidates = {})
    {
        CUPEL_ASSIGN(const bool isSigned, hasNegatives(m_silver, m_index, m_column));
        if (!isSigned)
            m_state.doubts.push_back({.problem = Problem::UnsignedAmounts,
                                      .column = m_column,
                                      .detail = detail,
                                      .topic = m_table.attributes[attribute].name,
                                      .choices = candidates,
                                      .cell = m_table.headerOf(attribute)});
        return {};
    }

    void forFirstValues(const auto& visit) const
    {
        int64_t left = sampledValues;
        m_scan.present.forEach([&](int64_t record) {
            if (left-- > 0)
                visit(record);
        });
    }

    /// Whether the remarks name this column's attribute, or name none and it has the last numbers before them.
    bool isAbout(int attribute, const QStringList& remarks) const
    {
        const int own = m_scan.plan.sources.front().cell.attribute;
        const auto isNamed = [&](int other) {
            const QString name = m_table.attributes[other].name.section('(', 0, 0).trimmed();
            return name.size() > 2 && !remarks.filter(name, Qt::CaseInsensitive).isEmpty();
        };
        if (m_table.recordsWithCell(own) || isNamed(own))
            return true;
        int nearest = own;
        for (const ColumnScanPtr& scan : m_state.columns) {
            if (!scan || !holdsResults(*scan, m_table))
                continue;
            const int other = scan->plan.sources.front().cell.attribute;
            if (isNamed(other))
                return false;
            if (other < attribute ? nearest > attribute || other > nearest : other < nearest && nearest > attribute)
                nearest = other;
        }
        return nearest == own;
    }

    void add(int attribute, const QString& detail)
    {
        m_state.doubts.push_back({.problem = Problem::UnreadNote,
                                  .column = m_column,
                                  .detail = detail,
                                  .cell = m_table.headerOf(attribute)});
    }

    const Silver& m_silver;
    int m_index;
    int m_column;
    const Table& m_table;
    SilverTable& m_state;
    const ColumnScan& m_scan;
};

} // namespace

bool holdsMoney(const ColumnScan& scan, const Table& table)
{
    static const NameTest isOfMoney("names of amounts of money");
    const QString& unit = scan.plan.unit.isEmpty() ? scan.conventions.front().firstUnit : scan.plan.unit;
    return unit.isEmpty()
               ? isOfMoney(table.attributes[scan.plan.sources.front().cell.attribute].name)
               : !unit.contains('/') && !currenciesNamed(scan.plan.units->parse(unit).counted.value(0)).isEmpty();
}

bool mayHoldBases(const Attribute& attribute)
{
    static const NameTest isOfConditions("names of conditions");
    return !isOfConditions(attribute.name);
}

Result<bool> hasNegatives(const Silver& silver, int index, int column)
{
    ColumnReader reader = silver.reader(index, column);
    const bool found =
        std::ranges::any_of(silver.tables[index].columns[column]->present.first(sampledValues),
                            [&](int64_t record) { return reader.valueAt(record).text.starts_with('-'); });
    CUPEL_TRY(reader.status());
    return found;
}

Status addWordDoubts(Silver& silver, int index)
{
    SilverTable& state = silver.tables[index];
    const Table& table = silver.bronze->table(index);
    std::map<int, Remarks> remarks;
    for (const auto& [attribute, words] : *state.words)
        if (!words.isEmpty() && !state.companions.test(attribute))
            remarks[attribute] = remarksAmong(words, table.attributes[attribute].name, state.feedsColumn(attribute));
    for (int column = 0; column < std::ssize(state.columns); ++column) {
        const ColumnScanPtr& scan = state.columns[column];
        if (!scan || !scan->present.any() || !holdsResults(*scan, table))
            continue;
        WordDoubts doubts(silver, index, column);
        CUPEL_TRY(doubts.addOpposedSources());
        CUPEL_TRY(doubts.addHemisphere());
        const bool isMoney = !remarks.empty() && holdsMoney(*scan, table);
        for (const auto& [attribute, own] : remarks) {
            const auto isAsked = [&, &name = table.attributes[attribute].name](const FindingGroup& doubt) {
                return (doubt.column == column || doubt.column < 0) && doubt.topic == name;
            };
            if (scan->markedZeros.contains(attribute) || std::ranges::any_of(state.doubts, isAsked))
                continue;
            CUPEL_TRY(doubts.addWetBasis(attribute, state.wordsOf(attribute)));
            if (isMoney)
                doubts.addHundredths(attribute, state.wordsOf(attribute));
            CUPEL_TRY(isMoney ? doubts.addUnsigned(attribute, state.wordsOf(attribute)) : Status());
            CUPEL_TRY(isMoney && !scan->plan.unit.isEmpty() ? Status() : doubts.addRemarks(attribute, own));
        }
    }
    return {};
}

} // namespace cupel
