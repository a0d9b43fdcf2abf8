#include "core/silver/findings/doubts.h"

#include "core/read/layout/sums.h"
#include "core/silver/findings/aside_doubts.h"
#include "core/silver/findings/date_doubts.h"
#include "core/silver/findings/feed_doubts.h"
#include "core/silver/findings/figure_doubts.h"
#include "core/silver/findings/header_doubts.h"
#include "core/silver/findings/holes.h"
#include "core/silver/findings/missing_pages.h"
#include "core/silver/findings/note_doubts.h"
#include "core/silver/findings/record_doubts.h"
#include "core/silver/findings/repeats.h"
#include "core/silver/findings/twin_doubts.h"
#include "core/silver/findings/unused_words.h"
#include "core/silver/findings/word_doubts.h"

namespace cupel {

namespace {

/// Whether a total agrees once the records that filters leave out are taken off its sum.
bool agreesWithoutFiltered(const Silver& silver, int index, int attribute, const TotalCheck& total)
{
    Bitmap filtered;
    for (const AppliedFilter& applied : silver.tables[index].filters)
        filtered |= applied.scan ? applied.scan->caught : Bitmap();
    LaneSum sum;
    sum.add(total.stated.toStdString());
    RecordCursor cells = silver.bronze->cursor(index, attribute);
    filtered.forEach([&](int64_t record) { sum.add(trimmed(cells.at(record).text)); });
    return filtered.any() && sum.equals(total.sum.toStdString(), false);
}

void addTotals(Silver& silver, int index, int column)
{
    const Table& table = silver.bronze->table(index);
    const std::vector<Source>& sources = silver.tables[index].columns[column]->plan.sources;
    for (const TotalCheck& total : table.totals) {
        const auto isOfLane = [&](const Source& source) {
            const int slot = table.slotOf(source.cell.attribute);
            if (table.isArranged(slot))
                return table.attributes[slot].belonging == Belonging::Own &&
                       std::ranges::binary_search(table.arrangement->lanesOf(slot), total.lane);
            const Attribute& attribute = table.attributes[source.cell.attribute];
            return attribute.kind == Attribute::Kind::Lane && attribute.lane == total.lane;
        };
        if (const auto source = std::ranges::find_if(sources, isOfLane);
            !total.agrees && source != sources.end() &&
            !agreesWithoutFiltered(silver, index, source->cell.attribute, total))
            silver.tables[index].doubts.push_back(
                {.problem = Problem::TotalDisagrees,
                 .column = column,
                 .detail = tr("The total in %1 is %2, but the records add up to %3")
                               .arg(toQString(cellName(total.cell)), total.stated, total.sum),
                 .cell = total.cell});
    }
}

Status addOwnDoubts(Silver& silver, int index, const HeaderDoubts& headers)
{
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    CUPEL_TRY(addRecordDoubts(silver, index));
    addAsidesOfRecords(silver, index);
    for (const Note& doubt : table.arrangement ? std::span(table.arrangement->doubts) : std::span<const Note>())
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
        addTotals(silver, index, column);
        CUPEL_TRY(addUnusedWords(silver, index, column));
    }
    CUPEL_TRY(addWordDoubts(silver, index));
    CUPEL_TRY(addFigureDoubts(silver, index));
    return addTwinDoubts(silver, index);
}

} // namespace

bool doubtsAlike(const Silver& a, const Silver& b)
{
    const auto meaning = [](const VocabularyEntry& entry) { return std::tie(entry.kind, entry.term, entry.spellings); };
    return a.settings->duplicates == b.settings->duplicates && a.hasColumnsOf(b) &&
           std::ranges::equal(a.bronze->catalog->all<VocabularyEntry>(), b.bronze->catalog->all<VocabularyEntry>(), {},
                              meaning, meaning);
}

bool haveSameDoubts(const SilverTable& a, const SilverTable& b)
{
    const auto goAlike = [](const Mappings& own, const Mappings& other) {
        return std::ranges::equal(own, other, {}, &Mapping::columnId, &Mapping::columnId);
    };
    return a.whole == b.whole && a.columns == b.columns && a.companions.words() == b.companions.words() &&
           a.overlay.anchored.empty() && b.overlay.anchored.empty() &&
           std::ranges::equal(a.filters, b.filters, {}, &AppliedFilter::scan, &AppliedFilter::scan) &&
           std::ranges::equal(a.mappings, b.mappings, goAlike);
}

Status findDoubts(Silver& silver)
{
    Scope tables = silver.scope;
    std::erase_if(tables, [&](int index) {
        return !silver.bronze->tables[index].isCurrent() || silver.tables[index].fate == Fate::Unmapped ||
               silver.bronze->table(index).recordCount == 0;
    });
    const HeaderDoubts headers(silver);
    CUPEL_TRY(parallelFor(tables.size(), [&](size_t i) -> Status {
        SilverTable& state = silver.tables[tables[i]];
        const Result<WordsByAttribute>& words =
            state.whole->fewWords(*silver.bronze->store, silver.bronze->table(tables[i]));
        if (!words)
            return Failure(words.error());
        state.words = &*words;
        if (!state.ownDoubts) {
            std::vector<FindingGroup> others = std::exchange(state.doubts, {});
            CUPEL_TRY(addOwnDoubts(silver, tables[i], headers));
            state.ownDoubts =
                std::make_shared<const std::vector<FindingGroup>>(std::exchange(state.doubts, std::move(others)));
        }
        state.doubts.insert(state.doubts.end(), state.ownDoubts->begin(), state.ownDoubts->end());
        return {};
    }));
    CUPEL_TRY(addHoles(silver, tables));
    CUPEL_TRY(addMissingPages(silver, tables));
    addFeedDoubts(silver, tables);
    CUPEL_TRY(addNoteDoubts(silver, tables));
    return addRepeats(silver, tables);
}

} // namespace cupel
