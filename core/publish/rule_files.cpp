#include "core/gold/star/samples.h"
#include "core/publish/catalog_files.h"
#include "core/silver/plans/planner.h"

#include <set>

namespace cupel {
namespace {

DataFiles columnFiles(const Silver& silver)
{
    DataFile dataset("dataset", "dataset, duplicates, history, report_date_column, has_key BOOLEAN, needs_key BOOLEAN");
    const Dataset& settings = *silver.settings;
    const Rule* ofKey = silver.rule(keyRule, {});
    dataset.add({silver.dataset, nameOf(settings.duplicates), nameOf(settings.history), settings.reportDateColumn,
                 !silver.keyColumns.empty(), !ofKey || ofKey->severity == Severity::Fatal});
    DataFile columns(
        "canonical_columns",
        "canonical_column_id, canonical_column_name, column_order BIGINT, data_type, unit, key_part BIGINT, "
        "is_measurement BOOLEAN, is_needed BOOLEAN, non_detects, min_value, max_value, description, formula, "
        "is_in_gold BOOLEAN");
    int order = 0;
    int keyParts = 0;
    for (const CanonicalColumn* column : silver.columns) {
        const Rule* needed = silver.rule(requiredColumnRule, column->columnId);
        const bool isNumber = isNumeric(column->type);
        columns.add({column->columnId, column->name, ++order, nameOf(column->type), unitOf(*column),
                     column->isKey ? ++keyParts : QVariant(), isMeasurement(*column),
                     column->isRequired || (needed && needed->severity == Severity::Fatal), nameOf(column->nonDetects),
                     isNumber ? column->min : QString(), isNumber ? column->max : QString(), column->description,
                     column->formula, isInWideGold(*column)});
    }
    DataFile defaults("defaults", "vendor_id, canonical_column_id, value, is_constant BOOLEAN");
    for (const ColumnDefault& fallback : silver.bronze->catalog->all<ColumnDefault>())
        if (fallback.dataset == silver.dataset)
            defaults.add({fallback.vendor, fallback.columnId, fallback.value, fallback.isConstant});
    return {dataset, columns, defaults};
}

/// Only the fatal ones, since a warning keeps nothing out of gold.
DataFiles valueRuleFiles(const Silver& silver)
{
    DataFile rules("rules", "rule_id BIGINT, canonical_column_id, cause, bound");
    DataFile accepted("accepted_values", "rule_id BIGINT, value");
    int id = 0;
    for (const CanonicalColumn* column : silver.columns) {
        for (const Rule& rule : rulesOf(*column, *silver.bronze->catalog)) {
            const RuleKind* kind = kindOf(rule);
            if (!kind || !kind->isAboutValues() || rule.severity != Severity::Fatal)
                continue;
            const bool isList = kind == &acceptedValuesRule;
            rules.add({++id, column->columnId, causeOf(problemOf(*kind)), isList ? QString() : rule.argument});
            std::set<std::string> values;
            for (const QString& item : isList ? itemsOf(rule.argument) : QStringList())
                values.insert(comparableItem(item, column->type));
            for (const std::string& value : values)
                accepted.add({id, toQString(value)});
        }
    }
    return {rules, accepted};
}

DataFiles vendorFiles(const Silver& silver)
{
    const Catalog& catalog = *silver.bronze->catalog;
    DataFile vendors("vendors", "vendor_id, priority BIGINT");
    DataFile missing("missing_words", "vendor_id, word");
    DataFile flags("flags", "vendor_id, flag, meaning");
    std::set<std::string> allFlags;
    for (const FlagMeaning& flag : catalog.all<FlagMeaning>())
        allFlags.insert(foldCase(flag.flag.toStdString()));
    for (const QString& name : silver.vendors()) {
        const Vendor& vendor = *catalog.vendorNamed(name);
        vendors.add({name, vendor.priority});
        const MissingWords missingWords(vendor.missingWords);
        for (const std::string& word : std::set(missingWords.words().begin(), missingWords.words().end()))
            missing.add({name, toQString(word)});
        const Flags own(catalog.all<FlagMeaning>(), name);
        for (const std::string& flag : allFlags)
            if (const std::optional<FlagEffect> meaning = own.meaningOf(flag))
                flags.add({name, toQString(flag), nameOf(*meaning)});
    }
    return {vendors, missing, flags};
}

/// An entry has either the exact text, or the text without letter case where that gives only one value.
DataFile valueMapFile(const Silver& silver)
{
    DataFile file("value_maps",
                  "entry_id BIGINT, vendor_id, canonical_column_id, from_value, folded_from, " + stewardsColumns);
    std::map<QString, std::vector<const ValueMapEntry*>> byColumn;
    for (const ValueMapEntry& entry : silver.bronze->catalog->all<ValueMapEntry>())
        if (entry.dataset == silver.dataset)
            byColumn[entry.columnId].push_back(&entry);
    int id = 0;
    for (const QString& vendor : silver.vendors()) {
        for (const auto& [columnId, entries] : byColumn) {
            const ValueMap map(entries, vendor);
            std::map<std::pair<std::string, std::string>, std::string_view> rows;
            for (const ValueMapEntry* entry : entries) {
                const std::string from = entry->from.toStdString();
                if (const std::optional<std::string_view> to = map.find(from))
                    rows[{from, {}}] = *to;
                if (const std::optional<std::string_view> to = map.findInAnyCase(from))
                    rows[{{}, foldCase(from)}] = *to;
            }
            for (const auto& [from, to] : rows)
                file.add(QVariantList{++id, vendor, columnId, toQString(from.first), toQString(from.second)} +
                         stewardsValues(to));
        }
    }
    return file;
}

/// A filter has a row for each vendor and spelling of its attribute.
DataFiles filterFiles(const Silver& silver)
{
    DataFile filters("filters", "filter_id BIGINT, vendor_id, vendor_column_name, canonical_column_id, test, pattern, "
                                "deletes BOOLEAN");
    DataFile values("filter_values", "filter_id BIGINT, folded_value");
    std::map<int64_t, std::set<std::pair<QString, QString>>> inputs;
    for (const int table : silver.scope)
        for (const AppliedFilter& applied : silver.tables[table].filters)
            if (applied.scan)
                inputs[applied.filter->id].emplace(
                    silver.bronze->tables[table].delivery->vendor,
                    applied.scan->plan.column
                        ? QString()
                        : silver.bronze->table(table).attributes[applied.scan->plan.cell.attribute].name);
    for (const auto& [id, places] : inputs) {
        const RowFilter& filter = *silver.bronze->catalog->find<RowFilter>(id);
        const bool isPattern = takesPattern(filter.test);
        for (const auto& [vendor, attribute] : places)
            filters.add({qint64{id}, vendor, attribute, filter.columnId, nameOf(filter.test),
                         isPattern ? filter.argument : QString(), filter.action == FilterAction::Delete});
        const int column = silver.columnIndex(filter.columnId);
        std::set<std::string> items;
        for (const QString& item : isPattern ? QStringList() : itemsOf(filter.argument))
            items.insert(foldCase(comparableItem(item, column < 0 ? DataType::String : silver.columns[column]->type)));
        for (const std::string& item : items)
            values.add({qint64{id}, toQString(item)});
    }
    return {filters, values};
}

} // namespace

DataFiles ruleFiles(const Silver& silver)
{
    DataFiles files{valueMapFile(silver)};
    for (const auto more : {columnFiles, valueRuleFiles, vendorFiles, filterFiles})
        std::ranges::move(more(silver), std::back_inserter(files));
    return files;
}

} // namespace cupel
