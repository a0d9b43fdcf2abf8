#include "core/silver/findings/doubts.h"

#include "core/base/word_list.h"
#include "core/catalog/vocabulary.h"
#include "core/silver/findings/unused_words.h"

#include <unordered_map>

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
            const CellPosition header = table.layout.cellAt(table.layout.firstLine, attribute.lane);
            if (const QStringList words =
                    source.mapping.unit.isEmpty() ? unknownWords(scan.plan, attribute.name, column) : QStringList();
                !words.isEmpty())
                doubts.push_back({.problem = Problem::UnknownHeaderWords,
                                  .column = column,
                                  .detail = tr("%1 in %2").arg(inQuotes(words.join(' ')), inQuotes(attribute.name)),
                                  .topic = words.join(' '),
                                  .cell = header});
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
            const Attribute& attribute = table.attributes[source.cell.attribute];
            return attribute.kind == Attribute::Kind::Lane && attribute.lane == table.layout.laneOf(total.cell);
        };
        if (!total.agrees && std::ranges::any_of(scan.plan.sources, isOfLane))
            doubts.push_back({.problem = Problem::TotalDisagrees,
                              .column = column,
                              .detail = tr("The total in %1 is %2, but the records add up to %3")
                                            .arg(toQString(cellName(total.cell)), total.stated, total.sum),
                              .cell = total.cell});
    }
}

/// Four in five of the other deliveries, and three at least, must fill a column before its lack is a hole.
void addHoles(Silver& silver, const Scope& tables)
{
    constexpr size_t leastFilled = 3;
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

/// A title or a name that says "Revised" is about the vendor's last delivery, as far as anyone can tell. Where a key
/// merges the two, a revision may well be partial, so it must claim to replace one that has more records.
void addClaimToReplace(Silver& silver, const Scope& tables, int index)
{
    static const QRegularExpression revision = WordList("signs of a reissue").pattern();
    static const QRegularExpression replacement = WordList("claims to replace").pattern();
    const auto isClaim = [&](const QString& text) {
        return text.contains(replacement) || (!silver.mergesByKey() && text.contains(revision));
    };
    const Delivery& delivery = silver.deliveryOf(index);
    const Table& table = silver.bronze->table(index);
    const auto note = std::ranges::find_if(table.notes, [&](const Note& one) { return isClaim(one.text); });
    const QString claim = note == table.notes.end() ? delivery.fileName.section('.', 0, 0) : note->text;
    if (delivery.replacesId != 0 || !isClaim(QString(claim).replace('_', ' ')))
        return;
    int last = -1;
    for (size_t i = 0; tables[i] != index; ++i)
        if (const Delivery& other = silver.deliveryOf(tables[i]);
            other.vendor == delivery.vendor && &other != &delivery)
            last = tables[i];
    if (last >= 0 && (!silver.mergesByKey() || silver.bronze->table(last).recordCount > table.recordCount))
        silver.tables[index].doubts.push_back(
            {.problem = Problem::SentTwice,
             .severity = Severity::Warning,
             .detail = tr("%1 suggests that these records take the place of those of %2")
                           .arg(inQuotes(claim), silver.deliveryOf(last).fileName),
             .topic = QString::number(silver.deliveryOf(last).id)});
}

/// Where nothing merges records, a table that mostly repeats an earlier one, or most of it, doubles them.
Status addRepeats(Silver& silver, const Scope& tables)
{
    constexpr int64_t leastForFatal = 3;
    std::unordered_map<uint64_t, int> lastTableWith;
    for (const int index : tables) {
        const Table& table = silver.bronze->table(index);
        const Result<std::vector<uint64_t>>& prints =
            silver.tables[index].whole->fingerprints(*silver.bronze->store, table);
        if (!prints)
            return Failure(prints.error());
        std::map<int, int64_t> shared;
        for (const uint64_t print : *prints)
            if (const int earlier = std::exchange(lastTableWith.try_emplace(print, index).first->second, index);
                earlier != index)
                ++shared[earlier];
        const auto most = std::ranges::max_element(shared, {}, [](const auto& entry) { return entry.second; });
        const auto [earlier, count] =
            most == shared.end() ? std::pair(index, int64_t{0}) : std::pair(most->first, most->second);
        const int64_t size = std::min(table.recordCount, silver.bronze->table(earlier).recordCount);
        const bool isSameFile = &silver.deliveryOf(earlier) == &silver.deliveryOf(index);
        const bool isCopy =
            count >= leastForFatal && count == table.recordCount && count == silver.bronze->table(earlier).recordCount;
        const bool isMost = count * 2 > size && (!isSameFile || isCopy);
        // Records of few cells may be alike by chance.
        const bool isOverlap = count >= leastForFatal && count * 10 >= size && table.width > 2 && !isSameFile;
        if (!isMost && !isOverlap) {
            addClaimToReplace(silver, tables, index);
            continue;
        }
        const bool isChosen = silver.settings->duplicates == Duplicates::KeepAll || !isMost || isSameFile;
        silver.tables[index].doubts.push_back(
            {.problem = Problem::SentTwice,
             .severity = count < leastForFatal || isChosen ? Severity::Warning : Severity::Fatal,
             .detail =
                 tr("%1 of this file's %2 records are also in %3, which has %4 that this one lacks")
                     .arg(grouped(count), grouped(table.recordCount),
                          isSameFile ? silver.bronze->tables[earlier].title() : silver.deliveryOf(earlier).fileName,
                          grouped(silver.bronze->table(earlier).recordCount - count)),
             .topic = QString::number(silver.deliveryOf(earlier).id)});
    }
    return {};
}

} // namespace

Status findDoubts(Silver& silver)
{
    Scope tables;
    HeaderDoubts headers(silver);
    for (const int index : silver.scope) {
        SilverTable& state = silver.tables[index];
        if (!silver.bronze->tables[index].isCurrent() || state.fate == Fate::Unmapped ||
            silver.bronze->table(index).recordCount == 0)
            continue;
        tables.push_back(index);
        for (int column = 0; column < std::ssize(state.columns); ++column) {
            if (!state.columns[column] || !isNumeric(silver.columns[column]->type))
                continue;
            headers.add(index, column, state.doubts);
            addTotals(silver.bronze->table(index), *state.columns[column], column, state.doubts);
            CUPEL_TRY(addUnusedWords(silver, index, column));
        }
    }
    addHoles(silver, tables);
    const bool countsTwice = !silver.mergesByKey() && silver.settings->duplicates != Duplicates::DropIdentical;
    if (countsTwice && tables.size() > 1)
        return addRepeats(silver, tables);
    for (const int index : tables)
        addClaimToReplace(silver, tables, index);
    return {};
}

} // namespace cupel
