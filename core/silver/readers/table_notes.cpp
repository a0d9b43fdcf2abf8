#include "core/silver/readers/table_notes.h"

#include "core/base/word_list.h"
#include "core/silver/values/zones.h"

namespace cupel {

namespace {

bool isUnitFor(const QString& unit, const ColumnPlan& plan)
{
    const ParsedUnit parsed = plan.units->parse(unit);
    if (parsed.kind == ParsedUnit::Kind::Bare)
        return parsed.marks.scale != 0;
    return !plan.unit.isEmpty() &&
           (plan.units->isOfOneKind(unit, plan.unit, plan.factors) ||
            (parsed.kind == ParsedUnit::Kind::Named && unit.endsWith('s') && plan.units->between(unit, plan.unit)));
}

/// The longest run of words at the start of the text that is a unit for the column, or a tenth of one.
QString unitAtStart(const QString& text, const ColumnPlan& plan)
{
    constexpr qsizetype mostWords = 5;
    static const QRegularExpression end =
        WordList("abbreviations of units").pattern(R"(\b%1\. (*SKIP)(*FAIL)|[;)\]）]|[.,:](?: |$))");
    static const QRegularExpression fraction(R"(^0[.,]0*1 ?)");
    const QString part = fraction.match(text).captured();
    static const QRegularExpression thousand(R"(^1[ .,'’]?000(?=$|[ )]))");
    const QStringList words =
        text.mid(part.size()).replace(thousand, "thousand").section(end, 0, 0).split(' ', Qt::SkipEmptyParts);
    for (qsizetype count = std::min(mostWords, words.size()); count > 0; --count) {
        const QString unit = words.first(count).join(' ');
        // Before other words, a letter is as often part of a name, as in "C block", and "in" is no inch.
        if (isUnitFor(unit, plan) && !unit.endsWith(" of") &&
            ((unit.size() > 1 && unit != "in") || count == words.size()))
            return part + unit;
    }
    return {};
}

/// Its words in lower case, each between spaces.
QString spacedWords(const QString& text)
{
    static const QRegularExpression gap(R"([^\p{L}\d]+)");
    return QString(' ' + text.toLower() + ' ').replace(gap, " ");
}

bool namesAttribute(const QString& spaced, const Attribute& attribute)
{
    const QString name = spacedWords(attribute.name);
    return name.trimmed().size() > 1 && spaced.contains(name);
}

} // namespace

QString quotedNote(const Note& note)
{
    constexpr qsizetype longest = 300;
    return u'“' + note.text.left(longest) + (note.text.size() > longest ? "…”" : "”");
}

QString placeOfNote(const Note& note)
{
    return tr("the note in %1").arg(toQString(cellName(note.cell)));
}

std::vector<NotedUnit> unitsInNotes(const Table& table, int attribute, const ColumnPlan& plan)
{
    static const QRegularExpression lead = WordList("before a unit").pattern();
    static const QRegularExpression statement = WordList("statements of a unit").pattern("^[-#*( ]*%1 *$");
    std::vector<NotedUnit> ofAll;
    std::vector<NotedUnit> ofAttribute;
    for (const Note& note : table.notes) {
        // A footnote's mark ties it to the headers that have the mark.
        static const QRegularExpression footnote(R"(^([*†‡§]+|[¹²³]) ?(?:=|in )? ?)");
        if (const QRegularExpressionMatch mark = footnote.match(note.text);
            mark.hasMatch() && table.attributes[attribute].name.contains(mark.captured(1)))
            if (const QString unit = unitAtStart(note.text.mid(mark.capturedEnd()), plan); !unit.isEmpty())
                ofAttribute.push_back({&note, unit, note.text.endsWith(unit) && plan.units->isListed(unit)});
        if (note.text.size() > 1 && isUnitFor(note.text, plan)) {
            ofAll.push_back({&note, note.text, !note.isAmongRecords && plan.units->isListed(note.text),
                             !note.isAmongRecords && plan.units->parse(note.text).kind == ParsedUnit::Kind::Bare});
            continue;
        }
        qsizetype start = 0;
        for (const QRegularExpressionMatch& match : lead.globalMatch(note.text)) {
            const QString unit = unitAtStart(note.text.mid(match.capturedEnd()), plan);
            if (unit.isEmpty() || match.capturedEnd() < start)
                continue;
            const QString before = note.text.first(match.capturedEnd()).mid(start);
            start = match.capturedEnd() + unit.size();
            const bool isStatement = before.contains(statement);
            const QString subject = isStatement ? QString() : spacedWords(before);
            const auto isNamed = [&](const Attribute& other) { return namesAttribute(subject, other); };
            const bool mayBeSure = !note.isAmongRecords && plan.units->parse(unit).kind != ParsedUnit::Kind::Bare;
            if (isNamed(table.attributes[attribute]))
                ofAttribute.push_back({&note, unit, mayBeSure});
            // "Sample results in µg/L" is not about the column Sample, so only an exception to a unit is passed over.
            else if (ofAll.empty() || std::ranges::none_of(table.attributes, isNamed))
                ofAll.push_back({&note, unit, mayBeSure && isStatement,
                                 !mayBeSure && !note.isAmongRecords && isStatement && note.text.mid(start).size() < 2});
        }
    }
    std::vector<NotedUnit>& found = ofAttribute.empty() ? ofAll : ofAttribute;
    const auto differs = [&](const NotedUnit& other) { return !plan.units->isSame(other.unit, found.front().unit); };
    if (std::ranges::any_of(found, differs))
        for (NotedUnit& one : found)
            one.isSure = one.isScaleOfAll = false;
    return found;
}

QStringList missingCodesIn(std::span<const Note> notes)
{
    static const QRegularExpression missing = WordList("signs of missing values").pattern();
    static const QRegularExpression code(
        R"((?<![\w.-])(?:-9{2,}|9{2,}[789]|99(?=\.9))(?:\.[09]+)?(?!\w|\.\d)|(?<![\w.-])-\d+(?:\.\d+)?(?= ?(?:=|means|denotes|indicates) ?\p{L}))");
    static const QRegularExpression clauseEnd("[;,]");
    QStringList codes;
    for (const Note& note : notes)
        for (const QRegularExpressionMatch& match : code.globalMatch(note.text.contains(missing) ? note.text : ""))
            if (match.captured().contains("99") ||
                note.text.mid(match.capturedEnd()).section(clauseEnd, 0, 0).contains(missing))
                codes << match.captured();
    // A number above zero after such a label may count the missing values.
    static const QRegularExpression labelled =
        WordList("signs of missing values")
            .pattern(
                R"(%1(?: (?:values?|data|codes?))*(?: ?[:=] ?| (?:is|are) \w+ (?:as|by|with) )(-\d+(?:\.\d+)?)(?![\w.,]\d))");
    for (const Note& note : notes)
        if (const QString own = labelled.match(note.text).captured(1); !own.isEmpty() && !codes.contains(own))
            codes << own;
    static const QRegularExpression symbol =
        WordList("signs of missing values")
            .pattern(R"((?:^|[;,] )(\.{2,3}|…|:|\[[a-z]\]) ?(?:= ?)?(?:data |figures? )?%1)");
    for (const Note& note : notes)
        for (const QRegularExpressionMatch& match : symbol.globalMatch(note.text))
            codes << match.captured(1);
    return codes;
}

QString zoneInNotes(const Table& table)
{
    static const QRegularExpression statement = WordList("statements of a zone").pattern(R"(\b%1(.{1,40}))");
    // One with a time in it says when the file was made.
    static const QRegularExpression clock(R"((?<![-+\d])\d\d?:\d\d)");
    for (const Note& note : table.notes)
        if (QString zone = zoneInName(' ' + statement.match(note.text).captured(1).section('.', 0, 0));
            !zone.isEmpty() && !note.isAmongRecords && !note.text.contains(clock))
            return zone;
    return {};
}

QString dateOrderStated(const Table& table, int attribute)
{
    static const QRegularExpression dayFirst = WordList("day first").pattern();
    static const QRegularExpression monthFirst = WordList("month first").pattern();
    const auto orderIn = [](const QString& text) -> QString {
        return text.contains(dayFirst) == text.contains(monthFirst) ? "" : text.contains(dayFirst) ? "dmy" : "mdy";
    };
    QStringList notes;
    for (const Note& note : table.notes)
        notes << note.text;
    const QString own = orderIn(table.attributes[attribute].name + ' ' + table.attributes[attribute].unit);
    return own.isEmpty() ? orderIn(notes.join(' ')) : own;
}

const Note* noteOnNegatives(const Table& table)
{
    static const QRegularExpression statement = WordList("statements on negative values").pattern();
    const auto note = std::ranges::find_if(table.notes, [](const Note& one) { return one.text.contains(statement); });
    return note == table.notes.end() ? nullptr : &*note;
}

} // namespace cupel
