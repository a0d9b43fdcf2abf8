#include "core/silver/findings/doubts.h"

#include "core/base/word_list.h"
#include "core/catalog/vocabulary.h"
#include "core/silver/findings/aside_doubts.h"
#include "core/silver/findings/date_doubts.h"
#include "core/silver/findings/feed_doubts.h"
#include "core/silver/findings/note_doubts.h"
#include "core/silver/findings/record_doubts.h"
#include "core/silver/findings/repeats.h"
#include "core/silver/findings/unused_words.h"
#include "core/silver/findings/word_doubts.h"
#include "core/silver/values/currencies.h"

namespace cupel {

namespace {

/// What a table's headers say of its columns of numbers.
class HeaderDoubts {
public:
    explicit HeaderDoubts(const Silver& silver) : m_silver(silver) {}

    void add(int index, int column, std::vector<FindingGroup>& doubts)
    {
        const Table& table = m_silver.bronze->table(index);
        const ColumnScan& scan = *m_silver.tables[index].columns[column];
        for (size_t i = 0; i < scan.plan.sources.size(); ++i) {
            const Source& source = scan.plan.sources[i];
            const Attribute& attribute = table.attributes[source.cell.attribute];
            // With a unit or a factor of its own, the mapping has been looked at.
            if (attribute.filled == 0 || source.mapping.ignoresStatedUnit || !source.mapping.factor.isEmpty())
                continue;
            const CellPosition header = table.headerOf(source.cell.attribute);
            if (const QStringList words =
                    source.mapping.unit.isEmpty() ? unknownWords(scan.plan, attribute.name, column) : QStringList();
                !words.isEmpty())
                doubts.push_back({.problem = Problem::UnknownHeaderWords,
                                  .column = column,
                                  .detail = tr("%1 in %2").arg(inQuotes(words.join(' ')), inQuotes(attribute.name)),
                                  .topic = words.join(' '),
                                  .cell = header});
            if (const QString hint = source.mapping.unit.isEmpty()
                                         ? hintInName(scan.plan, attribute.name, scan.conventions[i].firstUnit)
                                         : QString();
                !hint.isEmpty())
                doubts.push_back({.problem = Problem::UnreadNote, .column = column, .detail = hint, .cell = header});
            if (const QString basis = unstatedBasis(scan.plan, scan.conventions[i].firstUnit, column); !basis.isEmpty())
                doubts.push_back({.problem = Problem::UnstatedBasis,
                                  .column = column,
                                  .detail = basis,
                                  .topic = basis,
                                  .cell = header});
        }
    }

private:
    const Vocabulary& vocabulary()
    {
        return m_vocabulary ? *m_vocabulary : m_vocabulary.emplace(*m_silver.bronze->catalog);
    }

    /// Whether the steward has put the word, or what it is short for, in the column's name or description.
    bool isOfColumn(const QString& word, int column)
    {
        static const QRegularExpression gap(R"([^\p{L}\d]+)");
        const CanonicalColumn& own = *m_silver.columns[column];
        const QStringList words = QStringList{own.name, own.description}.join(' ').toLower().split(gap);
        const auto isThere = [&](const QStringList& meaning) {
            return std::ranges::all_of(meaning, [&](const QString& part) { return words.contains(part); });
        };
        return words.contains(word.toLower()) || std::ranges::any_of(vocabulary().meaningsOf(word.toLower()), isThere);
    }

    QStringList unknownWords(const ColumnPlan& plan, const QString& name, int column)
    {
        QStringList words = name.contains('(') || name.contains('[') ? plan.units->otherWordsIn(name) : QStringList();
        words.removeIf([&](const QString& word) {
            const QString lower = word.toLower();
            const bool isKnown = vocabulary().isWord(lower) ? vocabulary().kindOf(lower) != WordKind::Distinction
                                                            : !vocabulary().meaningsOf(lower).isEmpty();
            return isKnown || isOfColumn(word, column) || plan.units->inName(name, plan.unit).contains(word);
        });
        return words;
    }

    /// What the name suggests of the values, without stating it.
    static QString hintInName(const ColumnPlan& plan, const QString& name, const QString& stated)
    {
        static const QRegularExpression hundredths = WordList("names of hundredths").pattern("(?:^|[ _])%1$");
        if (name.contains(hundredths) && !currenciesNamed(plan.unit).isEmpty() &&
            (stated.isEmpty() || !currenciesNamed(stated).isEmpty()))
            return tr("%1 may be in hundredths of %2").arg(inQuotes(name), plan.unit);
        const QString own = plan.units->parse(plan.unit).marks.substance;
        const QString formula = own.size() == 1 ? formulaInName(name) : QString();
        if (formula.contains(own) && !formula.isEmpty() && plan.units->parse(stated).marks.substance.isEmpty() &&
            marksInName(name).substance.isEmpty() && elementInName(name).isEmpty())
            return tr("%1 may be as %2, and not as %3").arg(inQuotes(name), formula, own);
        return {};
    }

    /// Dry is what a laboratory reports unless it says otherwise.
    QString unstatedBasis(const ColumnPlan& plan, const QString& stated, int column)
    {
        if (stated.isEmpty() || !plan.factors.empty())
            return {};
        UnitMarks marks = plan.units->parse(stated).marks;
        const UnitMarks own = plan.units->parse(plan.unit).marks;
        if (const CanonicalColumn& named = *m_silver.columns[column];
            plan.unit.isEmpty() && marks.scale != 0 && marksInName(named.name + ' ' + named.description).scale == 0)
            return stated;
        if (!own.substance.isEmpty() || (!marks.substance.isEmpty() && isOfColumn(marks.substance, column) &&
                                         !isOtherwiseNamed(marks.substance, column)))
            marks.substance.clear();
        if (own.moisture != UnitMarks::Moisture::Unstated || marks.moisture == UnitMarks::Moisture::Dry ||
            (marks.moisture == UnitMarks::Moisture::Wet && isOfColumn("wet", column)))
            marks.moisture = UnitMarks::Moisture::Unstated;
        return marks.basis();
    }

    /// A column nitrate_n has nitrate in its name, and is in terms of nitrogen.
    bool isOtherwiseNamed(const QString& substance, int column) const
    {
        const CanonicalColumn& own = *m_silver.columns[column];
        QString stated = marksInName(own.description).substance;
        if (stated.isEmpty())
            stated = marksInName("as " + own.name.section('_', -1).toLower()).substance;
        return !stated.isEmpty() && stated != substance;
    }

    const Silver& m_silver;
    std::optional<Vocabulary> m_vocabulary;
};

void addTotals(const Table& table, const ColumnScan& scan, int column, std::vector<FindingGroup>& doubts)
{
    for (const TotalCheck& total : table.totals) {
        const auto isOfLane = [&](const Source& source) {
            const int slot = table.slotOf(source.cell.attribute);
            if (table.isArranged(slot))
                return table.attributes[slot].belonging == Belonging::Own &&
                       std::ranges::binary_search(table.arrangement->lanesOf(slot), total.lane);
            const Attribute& attribute = table.attributes[source.cell.attribute];
            return attribute.kind == Attribute::Kind::Lane && attribute.lane == total.lane;
        };
        if (!total.agrees && std::ranges::any_of(scan.plan.sources, isOfLane))
            doubts.push_back({.problem = Problem::TotalDisagrees,
                              .column = column,
                              .detail = tr("The total in %1 is %2, but the records add up to %3")
                                            .arg(toQString(cellName(total.cell)), total.stated, total.sum),
                              .cell = total.cell});
    }
}

/// Text keeps NULL and N/A as they are, and a column that has nothing else is empty all the same.
bool hasOnlyMissingWords(const Silver& silver, int table, const ColumnScan& scan)
{
    static const MissingWords missing(MissingWords::usual() + '|' + WordList("words for nothing").entries().join('|'));
    if (scan.plan.type != DataType::String || scan.plan.sources.size() != 1)
        return false;
    InputCursor cells(*silver.bronze->store, silver.bronze->table(table), scan.plan.sources.front().cell);
    for (int64_t record = 0; record < silver.bronze->table(table).recordCount; ++record)
        if (const std::string_view text = trimmed(cells.at(record).text); !text.empty() && !missing.contains(text))
            return false;
    return scan.plan.fallback.empty();
}

/// Four in five of the other deliveries, and three at least, must fill a column before its lack is a hole. Where all
/// are from one vendor, two are enough.
void addHoles(Silver& silver, const Scope& tables)
{
    const size_t leastFilled = silver.vendors().size() == 1 ? 2 : 3;
    constexpr double leastShare = 0.8;
    constexpr double fullShare = 0.9;
    std::map<const Delivery*, Scope> deliveries;
    for (const int table : tables)
        deliveries[&silver.deliveryOf(table)].push_back(table);
    for (int column = 0; deliveries.size() > leastFilled && column < std::ssize(silver.columns); ++column) {
        const CanonicalColumn& definition = *silver.columns[column];
        size_t filled = 0;
        Scope lacking;
        for (const auto& [delivery, own] : deliveries) {
            bool isTouched = false;
            bool isFull = false;
            for (const int table : own) {
                const ColumnScanPtr& scan = silver.tables[table].columns[column];
                if (scan && hasOnlyMissingWords(silver, table, *scan))
                    continue;
                isTouched |= scan && (scan->present.any() || !scan->problems.empty());
                const Table& cells = silver.bronze->table(table);
                isFull |= scan && scan->present.any() &&
                          (!cells.resultOf.empty() || scan->present.count() >= fullShare * cells.recordCount);
            }
            filled += isFull ? 1 : 0;
            if (!isTouched)
                lacking.push_back(own.front());
        }
        if (definition.isKey || definition.isRequired || !definition.formula.isEmpty() || filled < leastFilled ||
            filled < leastShare * (deliveries.size() - 1))
            continue;
        for (const int table : lacking)
            silver.tables[table].doubts.push_back({.problem = Problem::EmptyColumn,
                                                   .column = column,
                                                   .detail = tr("%1 other files").arg(grouped(filled))});
    }
}

} // namespace

Status findDoubts(Silver& silver)
{
    Scope tables = silver.scope;
    std::erase_if(tables, [&](int index) {
        return !silver.bronze->tables[index].isCurrent() || silver.tables[index].fate == Fate::Unmapped ||
               silver.bronze->table(index).recordCount == 0;
    });
    CUPEL_TRY(parallelFor(tables.size(), [&](size_t i) { return addRecordDoubts(silver, tables[i]); }));
    HeaderDoubts headers(silver);
    for (const int index : tables) {
        SilverTable& state = silver.tables[index];

        if (const std::optional<Arrangement>& shaped = silver.bronze->table(index).arrangement)
            for (const Note& doubt : shaped->doubts)
                state.doubts.push_back({.problem = Problem::DoubtfulShape, .detail = doubt.text, .cell = doubt.cell});
        for (int column = 0; column < std::ssize(state.columns); ++column) {
            if (!state.columns[column])
                continue;
            addAsideDoubts(silver, index, column);
            if (hasDate(silver.columns[column]->type))
                CUPEL_TRY(addDateDoubts(silver, index, column));
            if (!isNumeric(silver.columns[column]->type))
                continue;
            headers.add(index, column, state.doubts);
            addTotals(silver.bronze->table(index), *state.columns[column], column, state.doubts);
            CUPEL_TRY(addUnusedWords(silver, index, column));
        }
        CUPEL_TRY(addWordDoubts(silver, index));
    }
    addHoles(silver, tables);
    addFeedDoubts(silver, tables);
    CUPEL_TRY(addNoteDoubts(silver, tables));
    return addRepeats(silver, tables);
}

} // namespace cupel
