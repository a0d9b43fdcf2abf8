#include "core/silver/findings/record_doubts.h"

#include "core/base/word_list.h"
#include "core/catalog/categories.h"
#include "core/read/cell_kind.h"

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
        FindingGroup& doubt = byAttribute[odd.attribute];
        if (!doubt.cell)
            doubt.cell = table.cellOf(odd.records.select(std::array{int64_t{0}}).front(), odd.attribute);
        doubt.topic += '\n' + odd.label;
        if (odd.areSums)
            doubt.detail = tr(", with the sum of the rows beside it");
    }
    for (auto& [attribute, doubt] : byAttribute) {
        const QString& name = table.attributes[attribute].name;
        doubt.problem = Problem::DoubtfulRecord;
        doubt.detail.prepend(tr("%1 has %2").arg(inQuotes(name), inQuotes(doubt.topic.mid(1).replace('\n', ", "))));
        doubt.topic.prepend(name);
        state.doubts.push_back(doubt);
    }
    return {};
}

/// The few rows below a table's only total, such as Budget and Remaining.
Status addRowsAfterTotal(Silver& silver, int index)
{
    constexpr int64_t mostRows = 5;
    const Table& table = silver.bronze->table(index);
    if (table.totals.empty() || table.arrangement)
        return {};
    const int64_t line = table.layout.lineOf(table.totals.front().cell);
    int64_t first = table.recordCount;
    while (first > std::max<int64_t>(0, table.recordCount - mostRows - 1) && table.lineOf(first - 1) > line)
        --first;
    const int64_t count = table.recordCount - first;
    const auto isAsked = [](const FindingGroup& doubt) { return doubt.problem == Problem::DoubtfulRecord; };
    if (count == 0 || count > std::min(mostRows, first) || line != table.layout.lineOf(table.totals.back().cell) ||
        std::ranges::any_of(silver.tables[index].doubts, isAsked) || recordsOutOfGold(silver, index).test(first))
        return {};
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
             .topic = name + '\n' + labels.join('\n'),
             .cell = table.cellOf(first, slot)});
        break;
    }
    return {};
}

Status addVoidingRemarks(Silver& silver, int index)
{
    static const QRegularExpression voiding = WordList("words that void a record").pattern();
    const Table& table = silver.bronze->table(index);
    SilverTable& state = silver.tables[index];
    const Result<std::map<int, QStringList>>& words = state.whole->fewWords(*silver.bronze->store, table);
    if (!words)
        return Failure(words.error());
    for (const auto& [attribute, own] : *words) {
        if (state.companions.test(attribute) || state.feedsColumn(attribute) || state.mappings[attribute].empty())
            continue;
        static const NameTest isOfDeletion("names of marks of deletion");
        static const QRegularExpression yes = WordList("true").pattern("^%1$");
        static const NameTest isOfValidity("names of marks of validity");
        static const QRegularExpression no = WordList("false").pattern("^%1$");
        const QString& name = table.attributes[attribute].name;
        if (const QStringList marks = own.filter(isOfDeletion(name)   ? yes
                                                 : isOfValidity(name) ? no
                                                                      : voiding);
            !marks.isEmpty())
            state.doubts.push_back(
                {.problem = Problem::DoubtfulRecord,
                 .detail = tr("%1, which is ignored, has %2")
                               .arg(inQuotes(table.attributes[attribute].name), inQuotes(marks.join(", "))),
                 .topic = table.attributes[attribute].name + '\n' + marks.join('\n'),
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

/// Without a key, nothing ties a decision to the same record of the file that took the place of its own.
void addLostDecisions(Silver& silver, int index)
{
    const Delivery& delivery = silver.deliveryOf(index);
    if (delivery.replacesId == 0 || !silver.keyColumns.empty() ||
        (index > 0 && &silver.deliveryOf(index - 1) == &delivery))
        return;
    QStringList cells;
    for (const Decision& decision : silver.bronze->catalog->all<Decision>())
        if (decision.deliveryId == delivery.replacesId && decision.changesData())
            cells << decision.cell;
    if (!cells.isEmpty())
        silver.tables[index].doubts.push_back(
            {.problem = Problem::UnreadNote,
             .detail = tr("The file that this one replaces had corrections or deletions (%1), which do not carry over")
                           .arg(cells.mid(0, 5).join(", "))});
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
    addLostDecisions(silver, index);
    CUPEL_TRY(addOddLabels(silver, index));
    CUPEL_TRY(addRowsAfterTotal(silver, index));
    CUPEL_TRY(addVoidingRemarks(silver, index));
    return addRepeatedRun(silver, index);
}

} // namespace cupel
