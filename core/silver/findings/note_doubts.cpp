#include "core/silver/findings/note_doubts.h"

#include "core/base/word_list.h"
#include "core/read/cell_kind.h"
#include "core/silver/readers/table_notes.h"

namespace cupel {

namespace {

/// The lines of the delivery's small sheets that are in no dataset, or have nothing mapped.
Result<std::vector<Note>> notesOfOtherSheets(const Silver& silver, int index)
{
    const Bronze& bronze = *silver.bronze;
    constexpr int64_t mostRows = 60;
    constexpr int mostColumns = 4;
    const auto isOfDelivery = [&](int other) {
        return other >= 0 && other < std::ssize(bronze.tables) &&
               bronze.tables[other].delivery == bronze.tables[index].delivery;
    };
    int other = index;
    while (isOfDelivery(other - 1))
        --other;
    std::vector<Note> notes;
    for (; isOfDelivery(other); ++other) {
        const Grid& grid = *bronze.table(other).grid;
        const bool isUnused =
            bronze.tables[other].entry->dataset.isEmpty() || silver.tables[other].fate == Fate::Unmapped;
        if (!isUnused || &grid == bronze.table(index).grid.get() || grid.rowCount > mostRows ||
            grid.columnCount > mostColumns)
            continue;
        CUPEL_TRY(lookAt(*bronze.store, grid, [&](const SheetView& sheet) {
            for (const Line& line : readLines(sheet, Layout(), 0, grid.rowCount)) {
                QStringList cells;
                for (const std::string& cell : line.cells)
                    cells << toQString(cell);
                notes.push_back({bronze.table(index).headerOf(0), cells.join(' ').simplified()});
            }
            return Status();
        }));
    }
    return notes;
}

bool isCompound(const QString& unit)
{
    return unit.contains('/') || unit.contains(u'°');
}

/// Those that could be a unit. The cm of "0-15 cm" is that of its own number.
QStringList possibleUnitsIn(const QString& text)
{
    constexpr qsizetype longestAmount = 7;
    static const QRegularExpression gap(R"([\s,;:()\[\]=]+|\.(?: |$))");
    static const QRegularExpression tenth(R"(^0\.0*1$)");
    // The name of a sheet or a file cannot have a slash.
    static const QRegularExpression spelledRatio(R"((?<!\p{L})([mukµμn]?g|t)(?: per |[ -](?=(?:[Ll]|kg|ha)\b)))");
    static const WordList ordinary("units that are ordinary words");
    const QStringList all = QString(text).replace(spelledRatio, "\\1/").split(gap, Qt::SkipEmptyParts);
    QStringList words;
    for (qsizetype i = 0; i < all.size(); ++i)
        if (i > 0 && all[i - 1].contains(tenth))
            words << all[i - 1] + ' ' + all[i];
        else if (isCompound(all[i]) || ((all[i].size() > 1 || all[i] == "%") && !ordinary.contains(all[i]) &&
                                        (i == 0 || !all[i - 1].back().isDigit() || all[i - 1].size() > longestAmount)))
            words << all[i];
    return words;
}

/// Whether the note has a unit of a column's kind that its values are not read in. A scale in one of the table's own
/// notes is asked about as its unit, so `countsScales` is for the others.
bool namesOtherUnit(const Note& note, const Table& table, const SilverTable& state, bool countsScales)
{
    static const QRegularExpression aboutLimits = WordList("limit rows").pattern();
    static const QRegularExpression footnote("^[*†‡]");
    static const QRegularExpression anyDigit("[1-9]");
    static const QRegularExpression rate(R"(\bper 10*[, ]?000\b)");
    const auto hasUnit = [](const ColumnScanPtr& scan) { return scan && !scan->plan.unit.isEmpty(); };
    const QStringList words = std::ranges::any_of(state.columns, hasUnit) ? possibleUnitsIn(note.text) : QStringList();
    if (words.isEmpty() || note.text.contains(aboutLimits))
        return false;
    const auto isOtherFor = [&](const ColumnScanPtr& scan) {
        if (!scan || !scan->present.any() || scan->plan.unit.isEmpty() || scan->plan.sources.empty() ||
            scan->conventions.front().hasUnitsInCells)
            return false;
        const ColumnPlan& plan = scan->plan;
        const Source& source = plan.sources.front();
        const QString& stated = scan->conventions.front().firstUnit;
        const QString asRead = !source.mapping.unit.isEmpty() ? source.mapping.unit
                               : stated.isEmpty()             ? plan.unit
                                                              : stated;
        if (!source.mapping.unit.isEmpty() && note.text.contains(source.mapping.unit))
            return false;
        const bool isNamed =
            note.text.contains(table.attributes[source.cell.attribute].name.section(' ', 0, 0), Qt::CaseInsensitive);
        const auto isOfKind = [&](const QString& word) {
            return (isCompound(word) || stated.isEmpty()) && (word != "%" || isNamed) &&
                   plan.units->isOfOneKind(word, plan.unit, plan.factors);
        };
        const auto isAsRead = [&](const QString& word) {
            return (word == stated || isOfKind(word)) && plan.units->isSame(word, asRead);
        };
        const auto isTenth = [](const QString& word) { return word.contains(' '); };
        if (stated.isEmpty() && isNamed && std::ranges::any_of(words, isTenth))
            return true;
        const auto isScale = [&](const QString& word) { return plan.units->parse(word).marks.scale != 0; };
        if (countsScales && stated.isEmpty() && !note.text.contains(anyDigit) && source.mapping.factor.isEmpty() &&
            source.mapping.unit.isEmpty() && plan.units->parse(plan.unit).marks.scale == 0 &&
            std::ranges::any_of(words, isScale))
            return true;
        // A laboratory's ppb is a thousandth of its ppm, in water too.
        if (stated.isEmpty() && words.contains(asRead.startsWith("mg/") ? "ppb" : "ppm", Qt::CaseInsensitive) &&
            plan.units->between(asRead, "mg/L") && !words.contains(asRead, Qt::CaseInsensitive))
            return true;
        if (stated.isEmpty() && asRead == "%" && note.text.contains(rate))
            return true;
        return !source.unit.isSet() && (stated.isEmpty() || isNamed || note.text.contains(footnote)) &&
               std::ranges::any_of(words, isOfKind) && std::ranges::none_of(words, isAsRead);
    };
    return std::ranges::any_of(state.columns, isOtherFor);
}

/// The unit that a note gives each column that states none, where it names just one of that column's kind.
std::vector<FindingGroup> unitsOffered(const Note& note, const SilverTable& state)
{
    std::vector<FindingGroup> doubts;
    for (int column = 0; column < std::ssize(state.columns); ++column) {
        const ColumnScanPtr& scan = state.columns[column];
        if (!scan || !scan->present.any() || !isNumeric(scan->plan.type) || scan->plan.sources.size() != 1 ||
            !scan->conventions.front().firstUnit.isEmpty() ||
            !(scan->plan.sources.front().mapping.unit + scan->plan.sources.front().mapping.factor).isEmpty())
            continue;
        QStringList units = scan->plan.unit.isEmpty() ? QStringList() : possibleUnitsIn(note.text);
        units.removeIf(
            [&](const QString& word) { return !scan->plan.units->between(word, scan->plan.unit, scan->plan.factors); });
        if (const UnitMarks marks = marksInName(note.text); marks.scale != 0 && units.size() <= 2) {
            units.removeIf(
                [&](const QString& word) { return scan->plan.units->parse(word).kind == ParsedUnit::Kind::Bare; });
            if (units.size() < 2 && scan->plan.units->parse(units.value(0)).marks.scale == 0)
                units = {(units.value(0) + ' ' + marks.scaleName()).trimmed()};
        }
        if (units.size() == 1 && !scan->plan.units->isSame(units.front(), scan->plan.unit))
            doubts.push_back({.problem = Problem::UnitInNote,
                              .column = column,
                              .detail = quotedNote(note),
                              .topic = units.front(),
                              .cell = note.cell});
    }
    return doubts;
}

void addOffersOr(const FindingGroup& doubt, const std::vector<FindingGroup>& offers, SilverTable& state)
{
    state.doubts.insert(state.doubts.end(), offers.begin(), offers.end());
    if (offers.empty())
        state.doubts.push_back(doubt);
}

/// Whether the note explains just one number, as "0 = not collected" does, and a column of numbers has it.
Result<bool> explainsValue(const Note& note, const Silver& silver, int index)
{
    constexpr int64_t mostRead = 2000;
    static const QRegularExpression code =
        WordList("words between a code and its meaning")
            .pattern(R"((?<![\w.,/-])["'“]?(-?\d+(?:\.\d+)?)["'”]? ?%1 ?(?:<|\p{L}{2}))");
    const std::string number = note.text.count(code) == 1 ? code.match(note.text).captured(1).toStdString() : "";
    for (int column = 0; !number.empty() && column < std::ssize(silver.columns); ++column) {
        const ColumnScanPtr& scan = silver.tables[index].columns[column];
        if (!scan || !isNumeric(scan->plan.type) || scan->plan.sources.empty())
            continue;
        InputCursor cells(*silver.bronze->store, silver.bronze->table(index), scan->plan.sources.front().cell);
        for (const int64_t record : scan->present.first(mostRead))
            if (withoutTrailingZeros(trimmed(cells.at(record).text)) == withoutTrailingZeros(number))
                return true;
        CUPEL_TRY(cells.status());
    }
    return false;
}

/// Its words and its rates, without the dates and the other numbers that differ from file to file.
QSet<QString> gistOf(const Note& note)
{
    static const QRegularExpression word(R"(\bper \d+|\d+ ?= ?100|\p{L}[\p{L}\d]*)");
    QSet<QString> words;
    for (const QRegularExpressionMatch& match : word.globalMatch(note.text.toLower()))
        if (monthNamed(match.captured().toStdString()) == 0)
            words << match.captured();
    return words;
}

/// "Prices include VAT", where the feed's last file had "Prices exclude VAT".
void addRewordedNotes(Silver& silver, int index, int earlier)
{
    static const QRegularExpression statement = WordList("statements on values").pattern();
    const std::vector<Note>& before = silver.bronze->table(earlier).notes;
    SilverTable& state = silver.tables[index];
    for (const Note& note : silver.bronze->table(index).notes) {
        if (!note.text.contains(statement) || state.hasDoubtThatQuotes(quotedNote(note)) || givesUnit(note, state))
            continue;
        const QSet<QString> gist = gistOf(note);
        const auto isAlike = [&](const Note& other) {
            return other.text.contains(statement) &&
                   ((gistOf(other) & gist).size() * 2 >= std::min(gistOf(other).size(), gist.size()) ||
                    other.text.section(':', 0, 0) == note.text.section(':', 0, 0));
        };
        if (const auto other = std::ranges::find_if(before, isAlike);
            other != before.end() && std::ranges::count(before, gist, gistOf) == 0)
            state.doubts.push_back(
                {.problem = Problem::UnreadNote,
                 .detail = tr("A note says %1, where %2 has %3")
                               .arg(quotedNote(note), silver.deliveryOf(earlier).fileName, quotedNote(*other)),
                 .cell = note.cell});
    }
}

/// "Turnover in £ million", but not "£2 million" or "Thousand Oaks".
bool statesScale(const Note& note)
{
    static const QRegularExpression statement(R"(\bin ([^\d\s]+(?: [^\d\s]+)?))");
    for (const QRegularExpressionMatch& match : statement.globalMatch(note.text))
        if (const QString words = match.captured(1);
            !note.isAmongRecords && words == words.toLower() && marksInName(words).scale != 0)
            return true;
    return false;
}

bool changesValues(const Note& note, const SilverTable& state)
{
    static const QRegularExpression changing = WordList("statements that change values").pattern();
    static const QRegularExpression smallPrint = WordList("statements that change nothing").pattern();
    if (!note.text.contains(changing) || note.text.contains(smallPrint))
        return false;
    const auto hasOwnScale = [](const ColumnScanPtr& scan) {
        return scan && std::ranges::any_of(scan->plan.sources, [](const Source& source) {
                   return !(source.mapping.unit + source.mapping.factor).isEmpty();
               });
    };
    QString rest = note.text;
    for (const ColumnScanPtr& scan : state.columns)
        if (scan && !scan->conventions.empty() && scan->conventions.front().placeOfUnit == placeOfNote(note))
            rest.remove(scan->conventions.front().statedUnit);
    const auto isScaleApplied = [&] {
        return givesUnit(note, state) || std::ranges::any_of(state.columns, hasOwnScale);
    };
    return !isScaleApplied() || withoutScale(rest).contains(changing);
}

bool isWaivedIn(const Catalog& catalog, const Delivery& delivery)
{
    return std::ranges::any_of(catalog.all<Decision>(), [&](const Decision& one) {
        return one.deliveryId == delivery.id && one.cause == causeOf(Problem::UnreadNote);
    });
}

} // namespace

bool givesUnit(const Note& note, const SilverTable& state)
{
    const QString place = placeOfNote(note);
    return std::ranges::any_of(state.columns, [&](const ColumnScanPtr& scan) {
        return scan && std::ranges::count(scan->conventions, place, &SourceConventions::placeOfUnit) > 0;
    });
}

Status addNoteDoubts(Silver& silver, const Scope& tables)
{

    static const QRegularExpression legend = WordList("statements on formatting").pattern();
    QSet<std::pair<QString, QString>> settled;
    std::map<int64_t, int> lastOfFeed;
    for (const int index : tables) {
        const Table& table = silver.bronze->table(index);
        const Delivery& delivery = silver.deliveryOf(index);
        SilverTable& state = silver.tables[index];
        CUPEL_ASSIGN(state.notesBeside, notesOfOtherSheets(silver, index));
        std::vector<Note> notes = state.notesBeside;
        // The table's own notes on missing values are applied, but those of another sheet may be about any column.
        const QStringList applied = missingCodesIn(table.notes);
        const auto hasOtherCodes = [&](const Note& note) {
            return std::ranges::any_of(missingCodesIn({&note, 1}),
                                       [&](const QString& code) { return !applied.contains(code); });
        };
        notes.insert(notes.end(), table.notes.begin(), table.notes.end());
        for (const QString& name : {table.grid->sheet, delivery.fileName.section('.', 0, 0)})
            if (const Note note{table.headerOf(0), QString(name).replace('_', ' ')};
                namesOtherUnit(note, table, state, true))
                addOffersOr({.problem = Problem::UnreadNote,
                             .detail = tr("The name %1 may give another unit").arg(inQuotes(name)),
                             .cell = note.cell},
                            unitsOffered(note, state), state);
        for (const Note& note : notes) {
            const bool isBeside = std::ranges::count(state.notesBeside, note.text, &Note::text) > 0;
            if (settled.contains({delivery.vendor, note.text}) || state.hasDoubtThatQuotes(quotedNote(note)) ||
                (noteOnNegatives(table) && noteOnNegatives(table)->text == note.text))
                continue;
            const bool isUnusedScale =
                statesScale(note) && !givesUnit(note, state) && !unitsOffered(note, state).empty();
            const bool hasUnit = isUnusedScale || namesOtherUnit(note, table, state, isBeside);
            CUPEL_ASSIGN(const bool hasCode, explainsValue(note, silver, index));
            static const QRegularExpression voiding = WordList("words that void a record").pattern();
            static const QRegularExpression otherKind = WordList("headings over other records").pattern();
            const bool headsOthers =
                note.isAmongRecords && (note.text.contains(voiding) || note.text.contains(otherKind));
            if (!hasUnit && !hasCode && !headsOthers && !changesValues(note, state) && !note.text.contains(legend) &&
                !hasOtherCodes(note))
                continue;
            addOffersOr({.problem = Problem::UnreadNote,
                         .detail = tr("A note says %1").arg(quotedNote(note)),
                         .cell = note.cell},
                        isUnusedScale || (hasUnit && isBeside) ? unitsOffered(note, state)
                                                               : std::vector<FindingGroup>(),
                        state);
            if (isWaivedIn(*silver.bronze->catalog, delivery))
                settled.insert({delivery.vendor, note.text});
        }
        const int last = std::exchange(
            lastOfFeed.try_emplace(silver.bronze->tables[index].entry->feedId, index).first->second, index);
        addRewordedNotes(silver, index, last);
    }
    return {};
}

} // namespace cupel
