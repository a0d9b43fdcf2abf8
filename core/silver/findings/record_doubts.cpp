#include "core/silver/findings/record_doubts.h"

#include "core/base/word_list.h"
#include "core/catalog/categories.h"
#include "core/read/cell_kind.h"
#include "core/read/layout/sums.h"

namespace cupel {

namespace {

/// Those that a filter catches, or that are deleted or set apart as QC.
Bitmap recordsOutOfGold(const Silver& silver, int index)
{
    const SilverTable& state = silver.tables[index];
    Bitmap out;
    for (const Anchored& one : state.overlay.anchored)
        if (one.decision->kind == DecisionKind::Deletion && one.record >= 0)
            out.set(one.record);
    for (const AppliedFilter& applied : state.filters)
        if (applied.scan)
            out |= applied.scan->caught;
    return silver.rolesOf(index) ? out | silver.rolesOf(index)->qcSamples : out;
}

bool asksOfRecords(const SilverTable& state)
{
    return std::ranges::count(state.doubts, Problem::DoubtfulRecord, &FindingGroup::problem) > 0;
}

Status addOddLabels(Silver& silver, int index)
{
    constexpr size_t mostLabels = 8;
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    const Result<std::vector<OddRecords>>& all = state.whole->oddRecords(*silver.bronze->store, table);
    if (!all)
        return Failure(all.error());
    Bitmap done = all->empty() ? Bitmap() : recordsOutOfGold(silver, index);
    // Struck values have a finding of their own.
    for (const ColumnScanPtr& scan : all->empty() ? std::span<ColumnScanPtr>() : std::span(state.columns))
        if (scan && scan->problems.contains(Problem::StruckText))
            done |= scan->problems.at(Problem::StruckText);
    std::map<int, FindingGroup> byAttribute;
    for (const OddRecords& odd : std::span(*all).first(std::min(mostLabels, all->size()))) {
        const Bitmap before = done;
        done |= odd.records;
        if (done.count() == before.count())
            continue;
        const int64_t first = odd.records.select(std::array{int64_t{0}}).front();
        if (odd.label.isEmpty()) {
            state.doubts.push_back({.problem = Problem::DoubtfulRecord,
                                    .detail = tr("The amount in %1 is the sum of the rows under it")
                                                  .arg(table.layout.lineName(table.lineOf(first))),
                                    .cell = table.cellOf(first, odd.attribute)});
            continue;
        }
        FindingGroup& doubt = byAttribute[odd.attribute];
        if (!doubt.cell)
            doubt.cell = table.cellOf(first, odd.attribute);
        doubt.choices << odd.label;
        if (odd.areSums)
            doubt.detail = tr(", with the sum or mean of the rows beside it");
    }
    for (auto& [attribute, doubt] : byAttribute) {
        const QString& name = table.attributes[attribute].name;
        doubt.problem = Problem::DoubtfulRecord;
        doubt.detail.prepend(tr("%1 has %2").arg(inQuotes(name), inQuotes(doubt.choices.join(", "))));
        doubt.topic = name;
        state.doubts.push_back(doubt);
    }
    return {};
}

/// The first line with a total, if no other follows but one that carries on from it.
std::optional<int64_t> lineOfMainTotal(const Table& table)
{
    std::set<int64_t> lines;
    for (const TotalCheck& total : table.totals)
        lines.insert(table.layout.lineOf(total.cell));
    const bool carriesOn = lines.size() == 2 && std::ranges::none_of(table.totals, &TotalCheck::isOfSection);
    return lines.size() == 1 || carriesOn ? std::optional(*lines.begin()) : std::nullopt;
}

/// The few rows below a table's total, such as Budget and Remaining, or Discount above a second one.
Status addRowsAfterTotal(Silver& silver, int index)
{
    constexpr int64_t mostRows = 5;
    const Table& table = silver.bronze->table(index);
    const std::optional<int64_t> line = lineOfMainTotal(table);
    if (!line || table.arrangement)
        return {};
    int64_t first = table.recordCount;
    while (first > std::max<int64_t>(0, table.recordCount - mostRows - 1) && table.lineOf(first - 1) > *line)
        --first;
    const int64_t count = table.recordCount - first;
    if (count == 0 || count > std::min(mostRows, first) || asksOfRecords(silver.tables[index]) ||
        recordsOutOfGold(silver, index).test(first))
        return {};
    static const Pattern carried = WordList("sums of pages").quickPattern("^%1");
    GridCursor grid(*silver.bronze->store, *table.grid);
    if (carried.isFoundIn(grid.at(table.layout.cellAt(*line, table.layout.firstLane)).text) || !grid.status())
        return grid.status();
    // Between the sums of a country and of a larger one stands a part of that.
    const auto isNamedSum = [&](const TotalCheck& total) {
        const std::string_view label =
            trimmed(grid.at(table.layout.cellAt(table.layout.lineOf(total.cell), table.layout.firstLane)).text);
        return total.agrees && !label.empty() && !hasTotalWord(label);
    };
    if (table.layout.lineOf(table.totals.back().cell) > *line && std::ranges::all_of(table.totals, isNamedSum))
        return grid.status();
    for (int slot = 0; slot < table.width; ++slot) {
        RecordCursor cells = silver.bronze->cursor(index, slot);
        QStringList labels;
        for (int64_t record = first; record < table.recordCount; ++record)
            if (const std::string_view text = trimmed(cells.at(record).text); kindOf(text) == CellKind::Word)
                labels << toQString(text);
        CUPEL_TRY(cells.status());
        if (labels.size() < count || !table.attributes[slot].isInTable())
            continue;
        const QString& name = table.attributes[slot].name;
        silver.tables[index].doubts.push_back(
            {.problem = Problem::DoubtfulRecord,
             .detail = tr("%1 has %2 below the total").arg(inQuotes(name), inQuotes(labels.join(", "))),
             .topic = name,
             .choices = labels,
             .cell = table.cellOf(first, slot)});
        break;
    }
    return {};
}

/// Whether a record that would reach gold has one of the marks.
Result<bool> marksAnyInGold(const Silver& silver, int index, int attribute, const QStringList& marks)
{
    const Bitmap out = marks.isEmpty() ? Bitmap() : recordsOutOfGold(silver, index);
    if (!out.any())
        return !marks.isEmpty();
    RecordCursor cells = silver.bronze->cursor(index, attribute);
    for (int64_t record = 0; record < silver.bronze->table(index).recordCount; ++record)
        if (!out.test(record) && marks.contains(toQString(trimmed(cells.at(record).text))))
            return true;
    return cells.status().map([] { return false; });
}

Status addVoidingRemarks(Silver& silver, int index)
{
    static const QRegularExpression voiding = WordList("words that void a record").pattern();
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    for (const auto& [attribute, own] : *state.words) {
        if (!state.isIgnored(attribute))
            continue;
        static const NameTest isOfDeletion("names of marks of deletion");
        static const QRegularExpression yes = WordList("true").pattern("^%1$");
        static const NameTest isOfValidity("names of marks of validity");
        static const QRegularExpression no = WordList("false").pattern("^%1$");
        const QString& name = table.attributes[attribute].name;
        const QStringList marks = own.filter(isOfDeletion(name) ? yes : isOfValidity(name) ? no : voiding);
        CUPEL_ASSIGN(const bool isMarked, marksAnyInGold(silver, index, attribute, marks));
        if (isMarked)
            state.doubts.push_back(
                {.problem = Problem::DoubtfulRecord,
                 .detail = tr("%1, which is ignored, has %2")
                               .arg(inQuotes(table.attributes[attribute].name), inQuotes(marks.join(", "))),
                 .topic = table.attributes[attribute].name,
                 .choices = marks,
                 .cell = table.headerOf(attribute)});
        static const QRegularExpression correction = WordList("remarks that correct a record").pattern();
        if (const QString remark = silver.mergesByKey() ? QString() : own.filter(correction).value(0);
            !remark.isEmpty())
            state.doubts.push_back({.problem = Problem::UnreadNote,
                                    .detail = tr("%1 has %2, and no key ties that record to an earlier one")
                                                  .arg(inQuotes(table.attributes[attribute].name), inQuotes(remark)),
                                    .cell = table.headerOf(attribute)});
    }
    return {};
}

void addDittoMarks(Silver& silver, int index)
{
    static const WordList dittos("ditto marks");
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    for (const auto& [attribute, words] : *state.words)
        if (const auto ditto = std::ranges::find_if(words, [](const QString& word) { return dittos.contains(word); });
            ditto != words.end() && state.feedsColumn(attribute) && !table.arrangement)
            state.doubts.push_back({.problem = Problem::UnreadNote,
                                    .detail = tr("%1 has %2, which may stand for the value above it")
                                                  .arg(inQuotes(table.attributes[attribute].name), *ditto),
                                    .cell = table.headerOf(attribute)});
}

/// Without a key, a line that only carries on the text above it is a row of gold with no number or date.
void addEmptyRecords(Silver& silver, int index)
{
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    if (!silver.keyColumns.empty() || !table.resultOf.empty() || table.arrangement ||
        !table.layout.likelyShape.isEmpty() || asksOfRecords(state))
        return;
    Bitmap empty;
    empty.setRange(0, table.recordCount);
    int typedColumns = 0;
    for (const ColumnScanPtr& scan : state.columns) {
        if (!scan || scan->plan.sources.empty() ||
            (scan->plan.type == DataType::String && scan->plan.sources.front().cell.attribute > 0))
            continue;
        typedColumns += scan->plan.type == DataType::String ? 0 : 1;
        empty -= scan->present.whole() - scan->defaulted;
        for (const auto& [problem, records] : scan->problems)
            empty -= records;
    }
    if (empty.any())
        empty -= recordsOutOfGold(silver, index);
    const bool isFirstUsed = state.feedsColumn(0) || typedColumns > 1;
    if (typedColumns == 0 || !isFirstUsed || !empty.any() || empty.count() * 2 > table.recordCount)
        return;
    const int64_t first = empty.select(std::array{int64_t{0}}).front();
    state.doubts.push_back({.problem = Problem::DoubtfulRecord,
                            .detail = tr("There is no number or date in %1, from %2 on")
                                          .arg(counted(empty.count(), tr("%1 row"), tr("%1 rows")),
                                               table.layout.lineName(table.lineOf(first))),
                            .cell = table.cellOf(first, 0)});
}

void addUnusedRuns(const Table& table, SilverTable& state)
{
    static const QRegularExpression run = WordList("words for another run").pattern("^%1|%1$");
    for (int other = 0; other < std::ssize(table.attributes); ++other) {
        const Attribute& second = table.attributes[other];
        if (second.filled == 0 || state.mappings[other].empty() || state.feedsColumn(other))
            continue;
        const QString name = foldName(second.name.section('(', 0, 0));
        const QString stem = QString(name).remove(run);
        for (int own = 0; stem != name && !stem.isEmpty() && own < std::ssize(table.attributes); ++own)
            if (state.feedsColumn(own) && foldName(table.attributes[own].name.section('(', 0, 0)) == stem)
                state.doubts.push_back({.problem = Problem::UnreadNote,
                                        .detail = tr("%1 is ignored, and may take the place of %2")
                                                      .arg(inQuotes(second.name), inQuotes(table.attributes[own].name)),
                                        .cell = table.headerOf(other)});
    }
}

Status addRepeatedRun(Silver& silver, int index)
{
    constexpr int64_t mostRecords = 200'000;
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    if (silver.mergesByKey() || silver.settings->duplicates == Duplicates::DropIdentical ||
        table.recordCount > mostRecords)
        return {};
    const Result<Fingerprints>& prints = state.whole->fingerprints(*silver.bronze->store, table);
    if (!prints)
        return Failure(prints.error());
    if (prints->repeatedRun >= 0 && !recordsOutOfGold(silver, index).test(prints->repeatedRun))
        state.doubts.push_back({.problem = Problem::RepeatedRun,
                                .detail = tr("%1 records from %2 on repeat earlier ones, in the same order")
                                              .arg(grouped(prints->repeatedCount),
                                                   table.layout.lineName(table.lineOf(prints->repeatedRun))),
                                .topic = QString("%1 %2").arg(prints->repeatedRun).arg(prints->repeatedCount),
                                .cell = table.cellOf(prints->repeatedRun, 0)});
    return {};
}

} // namespace

Status addRecordDoubts(Silver& silver, int index)
{
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    if (std::ranges::count(table.grid->asides, Aside::Kind::HiddenSheet, &Aside::kind) > 0)
        state.doubts.push_back({.problem = Problem::HiddenSheet, .detail = inQuotes(table.grid->sheet)});
    for (const auto& [kind, problem] : {std::pair(Aside::Kind::PicturePage, Problem::PicturePage),
                                        {Aside::Kind::OcrText, Problem::OcrText},
                                        {Aside::Kind::StrayNumbers, Problem::StrayNumbers},
                                        {Aside::Kind::UndecodedText, Problem::UndecodedText}})
        if (const auto aside = std::ranges::find(table.grid->asides, kind, &Aside::kind);
            aside != table.grid->asides.end())
            state.doubts.push_back({.problem = problem, .detail = aside->text});
    addUnusedRuns(table, state);
    CUPEL_TRY(addOddLabels(silver, index));
    CUPEL_TRY(addRowsAfterTotal(silver, index));
    CUPEL_TRY(addVoidingRemarks(silver, index));
    addDittoMarks(silver, index);
    addEmptyRecords(silver, index);
    return addRepeatedRun(silver, index);
}

} // namespace cupel
