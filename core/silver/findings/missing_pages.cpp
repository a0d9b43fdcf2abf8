#include "core/silver/findings/missing_pages.h"

#include "core/base/word_list.h"
#include "core/silver/readers/table_notes.h"

namespace cupel {
namespace {

struct FeedSize {
    int64_t records = 0;
    int lastTable = -1;
};

bool countsRecords(const Table& table, const QString& name)
{
    static const NameTest isOfCounts("names of counts of records");
    static const NameTest isOfPages("names of fields of pages");
    return isOfCounts(name) || isOfCounts(name.section('_', -1)) ||
           (name.section('.', -1) == "total" &&
            std::ranges::any_of(table.attributes, std::cref(isOfPages), &Attribute::name));
}

/// "Record count: 5" under three records.
void addLackByNote(const Table& table, SilverTable& state)
{
    static const QRegularExpression count = WordList("counts of records").pattern("^%1$");
    static const QRegularExpression noDigit(R"(\D)");
    for (const Note& note : table.notes)
        if (!note.isAmongRecords && note.text.contains(count) &&
            QString(note.text).remove(noDigit).toLongLong() > table.recordCount)
            return state.doubts.push_back(
                {.problem = Problem::MissingPages,
                 .detail = tr("A note says %1, and %2 came")
                               .arg(quotedNote(note), counted(table.recordCount, tr("%1 record"), tr("%1 records"))),
                 .cell = note.cell});
}

Status addLackOf(Silver& silver, int index, const FeedSize& feed)
{
    static const NameTest isOfMorePages("names of marks of more pages");
    static const WordList yes("true");
    const Table& table = silver.bronze->table(index);
    for (int slot = 0; slot < table.width; ++slot) {
        const Attribute& field = table.attributes[slot];
        if (field.kind != Attribute::Kind::Lane || field.lane >= std::ssize(table.grid->origins) ||
            table.grid->origins[field.lane].stepsUp == 0 || silver.tables[index].feedsColumn(slot))
            continue;
        const bool isCount = countsRecords(table, field.name);
        if (!isCount && !(index == feed.lastTable && isOfMorePages(field.name)))
            continue;
        RecordCursor cells = silver.bronze->cursor(index, slot);
        const QString stated = toQString(cells.at(0).text);
        const bool isOfAll = stated == toQString(cells.at(table.recordCount - 1).text);
        CUPEL_TRY(cells.status());
        if (isOfAll && (isCount ? stated.toLongLong() > feed.records : yes.contains(stated))) {
            silver.tables[index].doubts.push_back(
                {.problem = Problem::MissingPages,
                 .detail =
                     tr("%1 is %2, and %3 came")
                         .arg(inQuotes(field.name), stated, counted(feed.records, tr("%1 record"), tr("%1 records"))),
                 .cell = table.headerOf(slot)});
            break;
        }
    }
    return {};
}

} // namespace

Status addMissingPages(Silver& silver, const Scope& tables)
{
    std::map<int64_t, FeedSize> feeds;
    for (const int index : tables) {
        FeedSize& feed = feeds[silver.bronze->tables[index].entry->feedId];
        const Table& table = silver.bronze->table(index);
        feed = {feed.records + table.recordCount + std::ssize(table.layout.leftOut), index};
    }
    for (const int index : tables) {
        const Table& table = silver.bronze->table(index);
        addLackByNote(table, silver.tables[index]);
        if (!table.grid->origins.empty() && !table.arrangement)
            CUPEL_TRY(addLackOf(silver, index, feeds[silver.bronze->tables[index].entry->feedId]));
    }
    return {};
}

} // namespace cupel
