#include "core/silver/findings/unused_words.h"

#include "core/base/word_list.h"
#include "core/catalog/categories.h"
#include "core/silver/findings/word_doubts.h"
#include "core/silver/readers/table_notes.h"

namespace cupel {

namespace {

bool areSigns(const QStringList& words, const Attribute& attribute)
{
    static const WordList signs("signs of amounts");
    static const WordList debits("signs of debits");
    static const NameTest isOfSigns("names of columns of signs");
    return (words.size() <= 2 && signs.contains(words.join(' '))) ||
           (words.size() == 1 && debits.contains(words.front()) && isOfSigns(attribute.name));
}

/// What is said around one source of a column of numbers.
class Neighbourhood {
public:
    Neighbourhood(const Table& table, const WordsByAttribute& words, const ColumnScan& scan, size_t source, int column,
                  bool hasOnlyNumbers)
        : m_table(table), m_words(words), m_plan(scan.plan), m_units(*scan.plan.units),
          m_source(scan.plan.sources[source]), m_conventions(scan.conventions[source]),
          m_marks(m_plan.unit.isEmpty() ? UnitMarks() : m_units.parse(m_plan.unit).marks),
          m_slot(table.slotOf(m_source.cell.attribute)), m_column(column), m_hasOnlyNumbers(hasOnlyNumbers)
    {
    }

    std::optional<FindingGroup> doubtAboutNotes() const
    {
        std::vector<NotedUnit> noted = unitsInNotes(m_table, m_source.cell.attribute, m_plan);
        // The mapping has chosen among those that a title or a footnote names.
        if (std::ranges::any_of(noted, [&](const NotedUnit& one) { return one.unit == m_source.mapping.unit; }))
            std::erase_if(noted, [](const NotedUnit& one) { return !one.note->isAmongRecords; });
        for (const NotedUnit& one : noted)
            if (!m_units.isSame(one.unit, m_conventions.statedUnit == "$" ? m_plan.unit : unitAsRead()) &&
                (!isStated() || (one.note->isAmongRecords && !m_source.unit.isSet()) || tellsWhichDollar(one.unit)))
                return FindingGroup{.problem = Problem::UnitInNote,
                                    .column = m_column,
                                    .detail = quotedNote(*one.note),
                                    .topic = one.note->isAmongRecords || isStated() ? QString() : one.unit,
                                    .cell = one.note->cell};
        for (const Note& note : m_table.notes)
            if (statesOtherBasis(note) || statesOtherSubstance(note))
                return FindingGroup{.problem = Problem::UnusedBasis,
                                    .column = m_column,
                                    .detail = tr("A note says %1").arg(quotedNote(note)),
                                    .cell = note.cell};
        if (const Note* note = noteOnNegatives(m_table); note && m_source.mapping.find.isEmpty())
            return FindingGroup{.problem = Problem::NegativeLimits,
                                .column = m_column,
                                .detail = quotedNote(*note),
                                .cell = note->cell};
        return std::nullopt;
    }

    std::optional<FindingGroup> doubtAbout(int attribute, bool mayBeFlags) const
    {
        const QStringList& words = m_words.at(attribute);
        const Problem problem =
            holdsOtherUnits(attribute) ? Problem::UnusedUnits
            : (hasOtherBasis(words) && mayHoldBases(m_table.attributes[attribute])) || hasOtherSubstance(words)
                ? Problem::UnusedBasis
            : holdsMultipliers(attribute) ? Problem::UnusedScale
            : (mayBeFlags && holdsCodes(attribute)) || mixesPeriods(words) || remarksOnUnit(words) ||
                    namesSystemOfUnits(attribute)
                ? Problem::UnreadNote
            : mayBeFlags && holdsSigns(attribute)    ? Problem::UnsignedAmounts
            : mayBeFlags && holdsOwnFlags(attribute) ? Problem::UnusedFlags
                                                     : Problem::None;
        if (problem == Problem::None)
            return std::nullopt;
        constexpr qsizetype mostNamed = 4;
        const Attribute& other = m_table.attributes[attribute];
        return FindingGroup{.problem = problem,
                            .column = m_column,
                            .detail = tr("%1 has %2").arg(inQuotes(other.name), words.mid(0, mostNamed).join(", ")),
                            .topic = other.name,
                            .choices = problem == Problem::UnsignedAmounts ? words : QStringList(),
                            .cell = m_table.headerOf(attribute)};
    }

private:
    bool isStated() const
    {
        return m_source.unit.isSet() || m_conventions.hasUnitsInCells ||
               (!m_conventions.statedUnit.isEmpty() &&
                m_units.parse(m_conventions.statedUnit).kind != ParsedUnit::Kind::Bare);
    }

    /// A $ in the cells or the header does not.
    bool tellsWhichDollar(const QString& unit) const
    {
        const QStringList dollars = m_units.parse("$").counted;
        const auto isDollar = [&](const QString& one) { return dollars.contains(m_units.parse(one).counted.value(0)); };
        return (m_conventions.statedUnit.isEmpty() ? m_conventions.hasUnitsInCells : m_conventions.statedUnit == "$") &&
               m_source.mapping.unit.isEmpty() && isDollar(unit) && isDollar(m_plan.unit);
    }

    bool isCounted(const QString& unit) const { return !unit.isEmpty() && !m_units.parse(unit).counted.isEmpty(); }
    const QString& nameOfAttribute(int attribute) const { return m_table.attributes[attribute].name; }

    /// "Lead flag" for "Lead (mg/L)", but not "Pb flag" for "P".
    bool isNamedForSource(int attribute) const
    {
        static const QRegularExpression edge(R"([^\p{L}\d]+|(?<=\p{Ll})(?=\p{Lu}))");
        const auto wordsIn = [](const QString& name) {
            return name.section('(', 0, 0).split(edge, Qt::SkipEmptyParts).join(' ') + ' ';
        };
        return wordsIn(m_table.attributes[attribute].name)
            .startsWith(wordsIn(m_table.attributes[m_source.cell.attribute].name), Qt::CaseInsensitive);
    }

    QString unitAsRead() const
    {
        return !m_conventions.statedUnit.isEmpty() ? m_conventions.statedUnit
               : m_source.mapping.unit.isEmpty()   ? m_plan.unit
                                                   : m_source.mapping.unit;
    }

    bool holdsOtherUnits(int attribute) const
    {
        static const NameTest isOfUnits("names of unit columns");
        static const NameTest isOfLimits("limit unit");
        const QStringList& words = m_words.at(attribute);
        if (isStated())
            return false;
        if (m_plan.unit.isEmpty())
            return m_slot == m_table.parts.value && isOfUnits(nameOfAttribute(attribute)) &&
                   !isOfLimits(nameOfAttribute(attribute)) &&
                   std::ranges::count_if(words, [&](const QString& word) { return m_units.isListed(word); }) > 1;
        const auto isOfKind = [&](const QString& word) {
            return m_units.isOfOneKind(word, m_plan.unit, m_plan.factors);
        };
        const auto isOther = [&](const QString& word) { return !m_units.isSame(word, unitAsRead()); };
        // Amount, Currency, Local amount, Local currency.
        if (const auto own = m_words.find(m_slot + 1);
            attribute > m_slot + 2 && own != m_words.end() && !own->second.isEmpty() &&
            isOfUnits(nameOfAttribute(m_slot + 1)) && std::ranges::none_of(own->second, isOther))
            return false;
        if (!isOfUnits(nameOfAttribute(attribute)))
            return std::ranges::count_if(words, isOfKind) * 2 > words.size() &&
                   std::ranges::any_of(words, [&](const QString& word) { return word.size() > 1 && isOther(word); });

        // Among units, a code that is not known is one too: THS_T beside T.
        const auto isListed = [&](const QString& word) { return m_units.isListed(word); };
        if (m_hasOnlyNumbers && words.size() > 1 && std::ranges::any_of(words, isOther) &&
            (std::ranges::any_of(words, isOfKind) || (!isListed(m_plan.unit) && std::ranges::any_of(words, isListed))))
            return true;
        return std::ranges::any_of(words, [&](const QString& word) {
            return isOther(word) && (isNamedForSource(attribute) || isOfKind(word));
        });
    }

    /// "weighed in lbs"; or, where nothing else gives the unit, a label such as "Saffron (g)".
    bool remarksOnUnit(const QStringList& words) const
    {
        static const QRegularExpression remark(
            R"(\bin ((?:\p{Lu}\p{L}+ (?=\p{Ll}{3,}s\b))?[^\s,;]+?)\.?(?:$|[\s,;)])|\(([^()\s]+)\)$)");
        return !m_plan.unit.isEmpty() && !m_source.unit.isSet() && std::ranges::any_of(words, [&](const QString& text) {
            const QRegularExpressionMatch match = remark.match(text);
            if (isOtherRate(match.captured(2)))
                return true;
            const QString unit = match.captured(1).size() > 1 ? match.captured(1)
                                 : isStated()                 ? QString()
                                                              : match.captured(2);
            return !unit.isEmpty() && m_units.isOfOneKind(unit, m_plan.unit, m_plan.factors) &&
                   !m_units.isSame(unit, unitAsRead());
        });
    }

    /// £/bale, where the prices are per tonne.
    bool isOtherRate(const QString& unit) const
    {
        return unit.contains('/') && m_plan.unit.contains('/') && isCounted(m_plan.unit) &&
               !m_units.isSame(unit, unitAsRead()) &&
               m_units.isOfOneKind(unit.section('/', 0, 0), m_plan.unit.section('/', 0, 0), {});
    }

    bool namesSystemOfUnits(int attribute) const
    {
        static const NameTest isOfUnits("names of unit columns");
        static const WordList systems("systems of units");
        return !isStated() && m_source.mapping.unit.isEmpty() && !m_plan.unit.isEmpty() && !isCounted(m_plan.unit) &&
               m_plan.unit != "%" && isOfUnits(nameOfAttribute(attribute)) &&
               std::ranges::any_of(m_words.at(attribute), [](const QString& word) { return systems.contains(word); });
    }

    /// Amounts per hour beside amounts per month, in a column that is per some time.
    bool mixesPeriods(const QStringList& words) const
    {
        static const WordList periods("periods of rates");
        return words.size() > 1 && isCounted(m_plan.unit) && m_plan.unit.contains('/') && !isStated() &&
               std::ranges::all_of(words, [](const QString& word) { return periods.contains(word); });
    }

    /// 0 is no multiplier where they are powers of ten, and 1 is none where they are factors.
    bool holdsMultipliers(int attribute) const
    {
        static const WordList none("no multiplier");
        return attribute != m_slot && isNamedForMultipliers(m_table.attributes[attribute]) &&
               std::ranges::any_of(m_words.at(attribute), [](const QString& word) { return !none.contains(word); });
    }

    bool holdsCodes(int attribute) const
    {
        const QStringList& words = m_words.at(attribute);
        return attribute != m_slot && words.size() > 1 && isNamedForCodes(m_table.attributes[attribute]) &&
               std::ranges::all_of(words, [](const QString& word) { return word.back().isDigit(); }) &&
               (attribute == m_slot + 1 || m_slot == m_table.parts.value);
    }

    /// "Results relate only to the samples as received" is no basis.
    bool statesOtherBasis(const Note& note) const
    {
        using enum UnitMarks::Moisture;
        static const QRegularExpression statement = WordList("statements of a basis").pattern();
        if (!note.text.contains(statement))
            return false;
        const UnitMarks::Moisture own = m_marks.moisture;
        const UnitMarks::Moisture noted = marksInName(' ' + note.text).moisture;
        return own != Unstated && noted != Unstated && noted != own &&
               m_units.parse(m_conventions.firstUnit).marks.moisture == Unstated;
    }

    /// "Nitrate is expressed as NO3", of a column that is as N.
    bool statesOtherSubstance(const Note& note) const
    {
        static const QRegularExpression statement = WordList("statements of a substance").pattern();
        const QString own = note.text.contains(statement) ? m_marks.substance : QString();
        if (own.isEmpty() || !m_units.parse(m_conventions.firstUnit).marks.substance.isEmpty())
            return false;
        const QString name = nameOfAttribute(m_source.cell.attribute).section('(', 0, 0).trimmed();
        static const QRegularExpression clauses("[;.] ");
        return std::ranges::any_of(inPlainLetters(note.text).split(clauses), [&](const QString& clause) {
            const QString noted = marksInName(' ' + clause).substance;
            const bool isOfIt = clause.contains(name, Qt::CaseInsensitive) ||
                                (m_hasOnlyNumbers && (noted.contains(own) || own.contains(noted)));
            return !noted.isEmpty() && noted != own && isOfIt;
        });
    }

    /// "P" beside some values and "PO4" beside others.
    bool hasOtherSubstance(const QStringList& words) const
    {
        const QString& own = m_marks.substance;
        const auto substanceIn = [](const QString& word) {
            return marksInName("as " + word.section(' ', -1)).substance;
        };
        const auto isOther = [&](const QString& word) {
            return substanceIn(word) != own && !formulaInName(word).isEmpty() && formulaInName(word).contains(own);
        };
        return own.size() == 1 && m_table.parts.value < 0 && std::ranges::any_of(words, isOther) &&
               std::ranges::none_of(words, [&](const QString& word) { return substanceIn(word).isEmpty(); });
    }

    bool hasOtherBasis(const QStringList& words) const
    {
        const UnitMarks::Moisture own = m_marks.moisture;
        return own != UnitMarks::Moisture::Unstated && std::ranges::any_of(words, [&](const QString& word) {
                   const ParsedUnit parsed = m_units.parse(word);
                   return parsed.kind == ParsedUnit::Kind::Bare &&
                          parsed.marks.moisture != UnitMarks::Moisture::Unstated && parsed.marks.moisture != own;
               });
    }

    /// Between two columns of numbers, a sign such as < is of the one after it, and a letter of the one before.
    bool isBesideSource(int attribute) const
    {
        const auto isSign = [](const QString& word) { return !word.front().isLetter(); };
        const int beyond = 2 * attribute - m_slot;
        const bool isAtEdge = beyond < 0 || beyond >= m_table.width || m_words.contains(beyond);
        return m_slot == m_table.parts.value ||
               (std::abs(attribute - m_slot) == 1 &&
                (isAtEdge || std::ranges::all_of(m_words.at(attribute), isSign) == (attribute < m_slot)));
    }

    /// Whether only words, such as a unit, stand between the source and this attribute after it.
    bool followsSource(int attribute) const
    {
        for (int between = m_slot + 1; between < attribute; ++between)
            if (!m_words.contains(between) && m_table.attributes[between].filled > 0)
                return false;
        return attribute > m_slot + 1;
    }

    bool holdsSigns(int attribute) const
    {
        static const NameTest isOfMeans("names of means of payment");
        return areSigns(m_words.at(attribute), m_table.attributes[attribute]) &&
               !isOfMeans(nameOfAttribute(attribute)) &&
               (isCounted(m_plan.unit) || (m_plan.unit.isEmpty() && std::abs(attribute - m_slot) == 1));
    }

    bool holdsOwnFlags(int attribute) const
    {
        static const NameTest isOfFlags("names of flag columns");
        static const WordList rejections("marks of rejected results");
        const QStringList& words = m_words.at(attribute);
        static const NameTest isOfComparators("names of columns of comparators");
        static const QRegularExpression sign(R"(^['"]?[<>≤≥]=?['"]?$)");
        const auto holdsNumbers = [&](int other) {
            return other >= 0 && other < m_table.width && !m_words.contains(other);
        };
        const bool standsAlone = !holdsNumbers(attribute - 1) && !holdsNumbers(attribute + 1);
        if (!words.filter(sign).isEmpty() &&
            (isNamedForSource(attribute) || standsAlone ||
             (isOfComparators(nameOfAttribute(attribute)) && std::abs(attribute - m_slot) <= 2)))
            return true;
        const auto meaningOf = [&](const QString& word) { return m_plan.flags->meaningOf(word.toStdString()); };
        const auto changesValue = [&](const QString& word) {
            return rejections.contains(word) || meaningOf(word).value_or(FlagEffect::Plain) != FlagEffect::Plain;
        };
        const auto isKnown = [&](const QString& word) { return meaningOf(word).has_value(); };
        const bool isAnswer = answerOfNonDetects(m_table.attributes[attribute]).has_value();
        const bool isFarFlag = (isAnswer || isOfFlags(nameOfAttribute(attribute))) && attribute > m_slot &&
                               (m_hasOnlyNumbers || followsSource(attribute));
        return !areSigns(words, m_table.attributes[attribute]) &&
               (isBesideSource(attribute) || isNamedForSource(attribute) || isFarFlag) &&
               (isAnswer || (std::ranges::any_of(words, changesValue) &&
                             (isOfFlags(nameOfAttribute(attribute)) || std::ranges::all_of(words, isKnown))));
    }

    const Table& m_table;
    const WordsByAttribute& m_words;
    const ColumnPlan& m_plan;
    const Units& m_units;
    const Source& m_source;
    const SourceConventions& m_conventions;
    /// Of the column's unit.
    UnitMarks m_marks;
    int m_slot;
    int m_column;
    /// No other column of gold gets numbers from the table.
    bool m_hasOnlyNumbers;
};

} // namespace

Status addUnusedWords(Silver& silver, int index, int column)
{
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    const ColumnScan& scan = *state.columns[column];
    // A detail is only kept beside its result, and changes nothing in it.
    const auto isOfGold = [&](const Mapping* mapping) {
        const int own = silver.columnIndex(mapping->columnId);
        return own >= 0 && !isDetail(*silver.columns[own]);
    };
    const bool hasOnlyNumbers = std::ranges::none_of(state.columns, [&](const ColumnScanPtr& other) {
        return other && other.get() != &scan && isNumeric(other->plan.type) && !other->plan.isDetail &&
               !other->plan.sources.empty();
    });
    for (size_t i = 0; i < scan.plan.sources.size() && scan.present.any() && !scan.plan.isDetail; ++i) {
        const Source& source = scan.plan.sources[i];
        // With a factor of its own, the mapping answers what is said of all its values, but not what differs by row.
        const bool isAnswered = source.mapping.ignoresStatedUnit || !source.mapping.factor.isEmpty();
        const Neighbourhood around(table, *state.words, scan, i, column, hasOnlyNumbers);
        if (const std::optional<FindingGroup> doubt = isAnswered ? std::nullopt : around.doubtAboutNotes())
            state.doubts.push_back(*doubt);
        for (const auto& [attribute, own] : *state.words) {
            if (own.isEmpty() || state.companions.test(attribute))
                continue;
            CUPEL_ASSIGN(const bool isSigned,
                         areSigns(own, table.attributes[attribute]) ? hasNegatives(silver, index, column) : false);
            if (isSigned)
                continue;
            const bool mayBeFlags = !source.flag.isSet() && !scan.markedZeros.contains(attribute) &&
                                    std::ranges::none_of(state.mappings[attribute], isOfGold);
            if (const std::optional<FindingGroup> doubt = around.doubtAbout(attribute, mayBeFlags);
                doubt &&
                (!isAnswered || doubt->problem == Problem::UnusedFlags || doubt->problem == Problem::UnsignedAmounts ||
                 (own.size() > 1 && !source.mapping.ignoresStatedUnit)))
                state.doubts.push_back(*doubt);
        }
    }
    return {};
}

} // namespace cupel
