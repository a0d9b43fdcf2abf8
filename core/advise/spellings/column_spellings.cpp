#include "core/advise/spellings/column_spellings.h"

#include "core/base/interner.h"
#include "core/catalog/references.h"
#include "core/silver/readers/text_reader.h"

namespace cupel {

Result<std::vector<Spelling>> spellingsIn(const Silver& silver, int column, const Job& job)
{
    constexpr size_t mostSpellings = 200'000;
    const CanonicalColumn& definition = *silver.columns[column];
    if (definition.type != DataType::String || !definition.formula.isEmpty())
        return fail(tr("%1 does not hold text from files, so it has no spellings.").arg(inQuotes(definition.name)),
                    tr("Choose a column of the type string that has no formula."));
    Interner texts;
    std::vector<Spelling> spellings;
    for (const int index : silver.scope) {
        const SilverTable& state = silver.tables[index];
        const Table& table = silver.bronze->table(index);
        const Bitmap leftOut = state.deleted | state.filtered | state.setApart;
        for (size_t i = 0; state.isCurrent() && state.columns[column] && i < state.columns[column]->plan.sources.size();
             ++i) {
            const ColumnPlan& plan = state.columns[column]->plan;
            TextReader reader(*silver.bronze->store, table, plan, plan.sources[i]);
            for (int64_t record = 0; record < table.recordCount; ++record) {
                CUPEL_TRY(job.failIfCancelled());
                const std::string_view text =
                    leftOut.test(record) || !hasCell(table, plan.sources[i].cell.attribute, record)
                        ? ""
                        : reader.beforeMap(record);
                if (text.empty())
                    continue;
                const uint32_t id = texts.intern(text);
                if (id == mostSpellings)
                    return fail(tr("%1 has more than %2 different values, which is the limit for matching.")
                                    .arg(inQuotes(definition.name), grouped(mostSpellings)));
                if (id == spellings.size()) {
                    const std::optional<std::string_view> mapped =
                        plan.valueMap ? plan.valueMap->find(text) : std::nullopt;
                    const bool isSettled = mapped || (plan.valueMap && plan.valueMap->isTarget(text));
                    spellings.push_back({toQString(text), 0, isSettled ? toQString(mapped.value_or(text)) : QString(),
                                         isSettled, isSettled ? tr("The value map says so.") : QString(), isSettled});
                }
                ++spellings[id].count;
            }
            CUPEL_TRY(reader.status());
        }
    }
    std::ranges::stable_sort(spellings, std::greater(), &Spelling::count);
    return spellings;
}

Result<std::vector<ListEntry>> entriesOf(const Catalog& catalog, const QString& reference)
{
    QHash<QString, int> uses;
    QHash<QString, QStringList> values;
    const ReferenceCells cells = cellsOfReference(catalog, reference);
    for (size_t i = 0; i < cells.size(); ++i) {
        if (const ReferenceValue cell = cells.at(reference, i);
            std::ranges::any_of(cell.value, [](QChar c) { return c.isLetter(); })) {
            ++uses[cell.value];
            values[cell.key] << cell.value;
        }
    }
    std::vector<ListEntry> entries;
    QStringList keys = keysOfReference(catalog, reference);
    keys.removeDuplicates();
    for (const QString& key : keys) {
        entries.push_back({key, values[key]});
        entries.back().aliases.removeIf([&](const QString& value) { return uses[value] > 1; });
    }
    if (entries.empty())
        return fail(tr("There is no reference table %1.").arg(inQuotes(reference)), tr("Load it first."));
    return entries;
}

std::vector<ListEntry> listOf(const Catalog& catalog, const CanonicalColumn& column)
{
    std::vector<ListEntry> entries;
    for (const Rule& rule : catalog.all<Rule>()) {
        if (rule.dataset != column.dataset || rule.columnId != column.columnId || !entries.empty())
            continue;
        if (const QString reference = namedBy(rule, RuleKind::Argument::ReferenceTable); !reference.isEmpty())
            entries = entriesOf(catalog, reference).value_or(entries);
        for (const QString& item : kindOf(rule) == &acceptedValuesRule ? itemsOf(rule.argument) : QStringList())
            entries.push_back({item});
    }
    return entries;
}

Result<std::vector<Spelling>> proposeSpellings(const Silver& silver, int column, const QString& reference,
                                               const Job& job)
{
    const Catalog& catalog = *silver.bronze->catalog;
    CUPEL_ASSIGN(const std::vector<ListEntry> list,
                 reference.isEmpty() ? listOf(catalog, *silver.columns[column]) : entriesOf(catalog, reference));
    CUPEL_ASSIGN(std::vector<Spelling> spellings, spellingsIn(silver, column, job));
    QSet<QString> keys;
    for (const ListEntry& entry : list)
        keys << entry.key;
    // What was settled without the list may not be in it.
    for (Spelling& spelling : spellings)
        if (!list.empty() && spelling.isSettled && !spelling.proposed.isEmpty() && !keys.contains(spelling.proposed))
            spelling = {spelling.value, spelling.count};
    CUPEL_TRY(list.empty() ? groupSpellings(spellings, job) : matchSpellings(spellings, list, job));
    return spellings;
}

ListingPtr spellingsListing(const std::vector<Spelling>& spellings)
{
    std::vector<QStringList> rows;
    for (const Spelling& one : spellings)
        rows.push_back(
            {one.value, QString::number(one.count), one.proposed, one.isConfident ? "true" : "false", one.reason});
    return listingOf({headed("value", "Value"), headed("count", "Records", DataType::Integer),
                      headed("proposed", "Becomes"), headed("confident", "Sure", DataType::Boolean),
                      headed("reason", "Why")},
                     std::move(rows));
}

void saveSpellings(Edit& edit, const CanonicalColumn& column, const std::vector<Spelling>& spellings)
{
    QHash<QString, int64_t> ids;
    for (const ValueMapEntry& entry : edit.catalog().all<ValueMapEntry>())
        if (entry.dataset == column.dataset && entry.columnId == column.columnId && entry.vendor.isEmpty())
            ids[entry.from] = entry.id;
    for (const Spelling& spelling : spellings)
        if (!spelling.isSettled && !spelling.proposed.isEmpty())
            edit.put(ValueMapEntry{
                ids.value(spelling.value), column.dataset, column.columnId, {}, spelling.value, spelling.proposed});
    edit.setName(tr("Match the spellings of %1").arg(column.name));
}

std::vector<Spelling> sureAmong(std::vector<Spelling> spellings)
{
    std::erase_if(spellings, [](const Spelling& one) { return !one.isConfident && one.proposed != one.value; });
    return spellings;
}

} // namespace cupel
