#include "core/view/cautions.h"

#include "core/base/word_list.h"
#include "core/silver/findings/note_doubts.h"
#include "core/silver/readers/table_notes.h"
#include "core/silver/readers/unit_reader.h"

namespace cupel {
namespace {

QString firstFewOf(QStringList items, const char* separator = "; ")
{
    if (constexpr int mostNamed = 6; items.size() > mostNamed)
        items = items.first(mostNamed) << tr("and %1 more").arg(items.size() - mostNamed);
    return items.join(separator);
}

/// Whether it gave a unit or a missing code, or has a finding or the answer to one.
bool isDealtWith(const Note& note, const SilverTable& state)
{
    // A long one may say more than the unit.
    const bool isShort = note.text.count(' ') < 8;
    return (isShort && givesUnit(note, state)) || state.hasDoubtThatQuotes(quotedNote(note)) ||
           !missingCodesIn({&note, 1}).isEmpty();
}

/// "temp: air temperature, in the shade".
bool isAboutNumbers(const Note& note, const Table& table, const SilverTable& state)
{
    return std::ranges::any_of(state.columns, [&](const ColumnScanPtr& scan) {
        return scan && isNumeric(scan->plan.type) && !scan->plan.sources.empty() &&
               note.text.contains(table.attributes[scan->plan.sources.front().cell.attribute].name + ':',
                                  Qt::CaseInsensitive);
    });
}

/// The remarks of the files, the latest first. Those that differ only in their figures come once.
QStringList remarksIn(const Silver& silver)
{
    static const QRegularExpression smallPrint = WordList("statements that change nothing").pattern();
    static const QRegularExpression statement = WordList("signs of a statement").pattern();
    static const QRegularExpression figures(R"(\d+)");
    QSet<QString> seen;
    QStringList remarks;
    for (auto index = silver.scope.rbegin(); index != silver.scope.rend(); ++index) {
        const SilverTable& state = silver.tables[*index];
        const Table& table = silver.bronze->table(*index);
        std::vector<Note> notes = table.notes;
        notes.insert(notes.end(), state.notesBeside.begin(), state.notesBeside.end());
        for (const Note& note : state.fate == Fate::InGold ? std::span(notes) : std::span<Note>()) {
            const bool isFootnote = table.layout.lineOf(note.cell) > table.layout.firstLine &&
                                    (note.isAmongRecords || note.text.count(' ') > 1) && !note.text.back().isDigit();
            const QString kind = QString(note.text).remove(figures);
            if (seen.contains(kind) ||
                !(isFootnote || note.text.contains(statement) || isAboutNumbers(note, table, state)) ||
                note.text.contains(smallPrint))
                continue;
            seen << kind;
            if (!isDealtWith(note, state))
                remarks << tr("%1 (%2)").arg(quotedNote(note), silver.deliveryOf(*index).fileName);
        }
    }
    return remarks;
}

/// A column Currency has GBP in every record.
bool isUnitInOtherAttribute(const SilverTable& state, const ColumnPlan& plan)
{
    return state.words && std::ranges::any_of(*state.words, [&](const auto& entry) {
               return entry.second.size() == 1 && plan.units->isSame(entry.second.front(), plan.unit);
           });
}

/// The words in ignored attributes that are named for remarks or statuses, or that only a few records fill. Those of
/// the latest file come first, and each comes once.
QStringList ignoredRemarksIn(const Silver& silver)
{
    static const NameTest isOfRemarks("names of columns of remarks");
    static const QRegularExpression sound = WordList("statuses of sound values").pattern("^%1$");
    static const QRegularExpression well = WordList("remarks that all is well").pattern("^%1$");
    QSet<QString> seen;
    QStringList remarks;
    for (auto index = silver.scope.rbegin(); index != silver.scope.rend(); ++index) {
        const SilverTable& state = silver.tables[*index];
        const Table& table = silver.bronze->table(*index);
        for (int own = 0; state.fate == Fate::InGold && own < table.width; ++own) {
            const Attribute& attribute = table.attributes[own];
            if (!state.isIgnored(own) || !(isOfRemarks(attribute.name) || attribute.filled * 2 <= table.recordCount) ||
                state.hasDoubtThatQuotes(inQuotes(attribute.name)))
                continue;
            const bool isOneCode = attribute.filled == table.recordCount && state.wordsOf(own).size() == 1;
            QStringList words;
            for (const QString& word : state.wordsOf(own))
                if (!word.contains(sound) && !word.contains(well) && !(isOneCode && word.size() == 1) &&
                    !seen.contains(word))
                    words << inQuotes(*seen.insert(word));
            if (!words.isEmpty())
                remarks << tr("%1 in %2 (%3)")
                               .arg(firstFewOf(words, ", "), inQuotes(attribute.name),
                                    silver.deliveryOf(*index).fileName);
        }
    }
    return remarks;
}

} // namespace

QString assumptionOf(const Silver& silver, int table, int attribute, int column)
{
    const ColumnScanPtr& scan = silver.tables[table].columns[column];
    const size_t source = scan ? scan->plan.sourceIndex(attribute) : 0;
    if (!scan || source == scan->plan.sources.size() || !scan->present.any())
        return {};
    if (const SourceConventions& own = scan->conventions[source]; !own.hasTimes && own.firstLoneDate >= 0)
        return tr("at midnight");
    if (!isNumeric(scan->plan.type) || scan->conventions[source].hasUnitsInCells)
        return {};
    const auto asksOfUnit = [&](const FindingGroup& doubt) {
        return doubt.column == column && !doubt.isWaived &&
               (doubt.problem == Problem::UnitInNote || doubt.problem == Problem::UnusedUnits);
    };
    if (isUnitInOtherAttribute(silver.tables[table], scan->plan) ||
        std::ranges::any_of(silver.tables[table].findings, asksOfUnit))
        return {};
    const Mapping& mapping = scan->plan.sources[source].mapping;
    const QString& stated = scan->conventions[source].firstUnit;
    // In a long table, the name of the analyte may have the basis that its unit lacks.
    const QString ofName =
        scan->plan.units->inName(silver.bronze->table(table).attributes[attribute].name, scan->plan.unit);
    if (!stated.isEmpty() && !scan->plan.units->parse(ofName).marks.basis().isEmpty())
        return {};
    return mapping.factor.isEmpty() ? assumptionAbout(scan->plan, stated.isEmpty() ? mapping.unit : stated) : QString();
}

QStringList cautionsOf(const Snapshot& snapshot)
{
    const Silver& silver = *snapshot.silver;
    std::map<std::pair<bool, Problem>, int64_t> open;
    QStringList assumed;
    for (const int table : silver.scope) {
        const SilverTable& state = silver.tables[table];
        for (const FindingGroup& group : state.findings)
            if (!group.isWaived)
                open[{group.severity == Severity::Warning, group.problem}] += group.count;
        for (int column = 0; state.fate == Fate::InGold && column < std::ssize(state.columns); ++column)
            for (size_t i = 0; state.columns[column] && i < state.columns[column]->plan.sources.size(); ++i)
                if (const QString what =
                        assumptionOf(silver, table, state.columns[column]->plan.sources[i].cell.attribute, column);
                    !what.isEmpty())
                    assumed
                        << tr("%1 %2 (%3)").arg(silver.columns[column]->name, what, silver.deliveryOf(table).vendor);
    }
    QStringList lines;
    for (const auto& [kind, count] : open)
        lines << (kind.first ? tr("Warning: %1 %2.") : tr("Fatal: %1 %2.")).arg(grouped(count), summaryOf(kind.second));
    assumed.removeDuplicates();
    if (!assumed.isEmpty())
        lines << tr("Assumed, because the files do not say: %1.").arg(firstFewOf(assumed));
    if (const QStringList remarks = remarksIn(silver); !remarks.isEmpty())
        lines << tr("Read these notes, which may bear on the values: %1.").arg(firstFewOf(remarks));
    if (const QStringList remarks = ignoredRemarksIn(silver); !remarks.isEmpty())
        lines << tr("Read these remarks, which are ignored: %1.").arg(firstFewOf(remarks));
    return snapshot.quality ? lines + snapshot.quality->describe() : lines;
}

} // namespace cupel
