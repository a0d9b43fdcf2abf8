#include "core/silver/findings/header_doubts.h"

#include "core/base/word_list.h"
#include "core/silver/values/currencies.h"

namespace cupel {
namespace {

/// What the name suggests of the values, without stating it.
QString hintInName(const ColumnPlan& plan, const QString& name, const QString& stated)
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

QString withOxide(const ColumnPlan& plan, const QString& stated, const QString& name)
{
    const QString oxide =
        std::ranges::any_of(name, [](QChar c) { return c.isNumber(); }) ? oxideInName(name) : QString();
    return oxide.isEmpty() || !plan.units->parse(stated).marks.substance.isEmpty()
               ? stated
               : (stated + " as " + oxide).trimmed();
}

/// A rise of 9 °F is one of 5 °C. Gives what undoes the shift between two scales, if the name is that of a difference.
QString offsetOfDifference(const ColumnScan& scan, size_t source, const QString& name)
{
    static const NameTest isOfDifferences("names of differences");
    const QString& stated = scan.conventions[source].firstUnit;
    const std::optional<Conversion> route =
        scan.plan.units->between(stated.isEmpty() ? scan.plan.sources[source].mapping.unit : stated, scan.plan.unit);
    if (!route || route->offset == "0" || !isOfDifferences(name))
        return {};
    return toQString(route->offset.starts_with('-') ? route->offset.substr(1) : '-' + route->offset);
}

} // namespace

void HeaderDoubts::add(int index, int column, std::vector<FindingGroup>& doubts) const
{
    const Table& table = m_silver.bronze->table(index);
    const ColumnScan& scan = *m_silver.tables[index].columns[column];
    for (size_t i = 0; i < scan.plan.sources.size(); ++i) {
        const Source& source = scan.plan.sources[i];
        const Attribute& attribute = table.attributes[source.cell.attribute];
        // With a unit or a factor of its own, the mapping has been looked at.
        if (attribute.filled == 0 || source.mapping.ignoresStatedUnit || !source.mapping.factor.isEmpty())
            continue;
        const std::pair said(attribute.name, scan.conventions[i].firstUnit);
        std::unique_lock lock(m_mutex);
        if (const auto clear = m_clear.find({&source, column}); clear != m_clear.end() && clear->second == said)
            continue;
        lock.unlock();
        const size_t before = doubts.size();
        addOfSource(table, scan, i, column, doubts);
        lock.lock();
        if (doubts.size() == before)
            m_clear[{&source, column}] = said;
    }
}

void HeaderDoubts::addOfSource(const Table& table, const ColumnScan& scan, size_t i, int column,
                               std::vector<FindingGroup>& doubts) const
{
    const Source& source = scan.plan.sources[i];
    const Attribute& attribute = table.attributes[source.cell.attribute];
    const CellPosition header = table.headerOf(source.cell.attribute);
    if (const QStringList words =
            source.mapping.unit.isEmpty() ? unknownWords(scan.plan, attribute.name, column) : QStringList();
        !words.isEmpty())
        doubts.push_back({.problem = Problem::UnknownHeaderWords,
                          .column = column,
                          .detail = tr("%1 in %2").arg(inQuotes(words.join(' ')), inQuotes(attribute.name)),
                          .topic = words.join(' '),
                          .cell = header});
    if (const QString lot = unusedLot(attribute.name, scan.conventions[i].firstUnit + source.mapping.unit, column);
        !lot.isEmpty())
        doubts.push_back({.problem = Problem::UnreadNote,
                          .column = column,
                          .detail = tr("%1 is per %2, which %3 does not say")
                                        .arg(inQuotes(attribute.name), lot, inQuotes(m_silver.columns[column]->name)),
                          .choices = lot.startsWith('1') ? QStringList{"0." + QString(lot.count('0') - 1, '0') + '1'}
                                                         : QStringList(),
                          .cell = header});
    if (const QString hint = source.mapping.unit.isEmpty()
                                 ? hintInName(scan.plan, attribute.name, scan.conventions[i].firstUnit)
                                 : QString();
        !hint.isEmpty())
        doubts.push_back({.problem = Problem::UnreadNote, .column = column, .detail = hint, .cell = header});
    if (const QString offset =
            source.mapping.offset.isEmpty() ? offsetOfDifference(scan, i, attribute.name) : QString();
        !offset.isEmpty())
        doubts.push_back({.problem = Problem::ShiftedDifference,
                          .column = column,
                          .detail = inQuotes(attribute.name),
                          .topic = offset,
                          .choices = {attribute.name},
                          .cell = header});
    if (const QString basis =
            unstatedBasis(scan.plan, withOxide(scan.plan, scan.conventions[i].firstUnit, attribute.name), column);
        !basis.isEmpty())
        doubts.push_back(
            {.problem = Problem::UnstatedBasis, .column = column, .detail = basis, .topic = basis, .cell = header});
}

QString HeaderDoubts::unusedLot(const QString& name, const QString& stated, int column) const
{
    static const QRegularExpression lot =
        WordList("lots").pattern(R"((?:(?:\b|_)(?:per|je|pro)[ _]|/ ?)(%1)(?![\d.,]?\d))");
    static const QRegularExpression ofRatio("/|10|hundred|thousand|million|dozen",
                                            QRegularExpression::CaseInsensitiveOption);
    const CanonicalColumn& own = *m_silver.columns[column];
    // Only a price is plainly that of one thing.
    if (own.unit.isEmpty() || currenciesNamed(own.unit).isEmpty() ||
        (stated + own.name + own.description).contains(ofRatio))
        return {};
    return lot.match(name).captured(1);
}

const Vocabulary& HeaderDoubts::vocabulary() const
{
    std::call_once(m_vocabularyOnce,
                   [&] { m_vocabulary = std::make_unique<const Vocabulary>(*m_silver.bronze->catalog); });
    return *m_vocabulary;
}

bool HeaderDoubts::isOfColumn(const QString& word, int column) const
{
    static const QRegularExpression gap(R"([^\p{L}\d]+)");
    const CanonicalColumn& own = *m_silver.columns[column];
    const QStringList words = QStringList{own.name, own.description}.join(' ').toLower().split(gap);
    const auto isThere = [&](const QStringList& meaning) {
        return std::ranges::all_of(meaning, [&](const QString& part) { return words.contains(part); });
    };
    return words.contains(word.toLower()) || std::ranges::any_of(vocabulary().meaningsOf(word.toLower()), isThere);
}

QStringList HeaderDoubts::unknownWords(const ColumnPlan& plan, const QString& name, int column) const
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

QString HeaderDoubts::unstatedBasis(const ColumnPlan& plan, const QString& stated, int column) const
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

bool HeaderDoubts::isOtherwiseNamed(const QString& substance, int column) const
{
    const CanonicalColumn& own = *m_silver.columns[column];
    QString stated = marksInName(own.description).substance;
    if (stated.isEmpty())
        stated = marksInName("as " + own.name.section('_', -1).toLower()).substance;
    return !stated.isEmpty() && stated != substance;
}

} // namespace cupel
