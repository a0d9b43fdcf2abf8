#include "core/base/text.h"
#include "core/commands/analysis.h"
#include "core/commands/validation.h"
#include "core/load/catalog_table.h"
#include "core/load/row_text.h"
#include "core/silver/rules/rule_kind.h"
#include "core/silver/values/flags.h"

#include "core/commands/outputs.h"
#include "core/commands/quality.h"
#include "core/commands/vendors.h"
#include "core/load/reference_tables.h"
#include <QSet>

// The tables whose rows nothing else refers to, so that they can be replaced.
namespace cupel {
namespace {

using enum TableField::Kind;
using enum TableField::Need;

const std::vector<EnumName> severities{{"fatal", "fatal"}, {"warning", "warning"}};

std::vector<EnumName> ruleChoices()
{
    std::vector<EnumName> choices;
    for (const RuleKind* kind : ruleKinds())
        if (kind->label)
            choices.push_back({kind->name, kind->label});
    return choices;
}

template <class T>
bool isOf(const T& item, const QString& dataset)
{
    if constexpr (requires { item.dataset; })
        return item.dataset == dataset;
    return true;
}

QStringList identityOf(const CatalogTable& table, const Values& values)
{
    QStringList identity;
    for (const TableField& field : table.fields)
        if (field.need == Identity || field.need == RequiredIdentity)
            identity << (field.name == "flag"     ? values[field.name].toUpper()
                         : field.name == "output" ? tableNameFor(values[field.name])
                                                  : values[field.name]);
    return identity;
}

template <class T>
Status putRows(Edit& edit, const CatalogTable& table, const Loading& loading)
{
    std::map<QStringList, int64_t> ids;
    for (const T& item : edit.catalog().all<T>())
        if (isOf(item, loading.dataset))
            ids[identityOf(table, valuesOf(item))] = item.id;

    QSet<int64_t> loaded;
    for (const LoadedRow& row : loading.rows) {
        CUPEL_ASSIGN(Row cells, storedCells(edit, loading.dataset, table.fields, row));
        cells["dataset"] = loading.dataset;
        T item;
        assign(item, cells);
        int64_t& id = ids[identityOf(table, valuesOf(item))];
        const T* old = edit.catalog().find<T>(id);
        if (old)
            assign(item = *old, cells);
        CUPEL_TRY(row.within(validate(edit.catalog(), item)));
        if (old && loaded.contains(id) && valuesOf(*old) != valuesOf(item))
            return row.within(Status(
                fail(tr("An earlier row is about the same thing, and says otherwise."), tr("Keep one of the two."))));
        loaded << (id = edit.put(item));
    }
    if (const std::optional<Values>& replacing = loading.replacing)
        edit.removeIf<T>([&](const T& item) {
            return isOf(item, loading.dataset) && !loaded.contains(item.id) && hasAll(valuesOf(item), *replacing);
        });
    return {};
}

template <class T>
CatalogTable tableOf(const QString& title, const QString& purpose, const Fields& fields)
{
    const auto rows = [](const Catalog& catalog, const QString& dataset) {
        std::vector<Values> values;
        for (const T& item : catalog.all<T>())
            if (isOf(item, dataset))
                values.push_back(valuesOf(item));
        return values;
    };
    return {T::table, title, purpose, fields, rows, putRows<T>};
}

} // namespace

std::vector<CatalogTable> analysisTables()
{
    const TableField name{"name", tr("Name"), Text, RequiredIdentity};
    return {
        tableOf<Summary>(tr("Summaries"), tr("Statistics of gold, by group."),
                         {name,
                          {"columns", tr("Summarise"), Text, Required},
                          {"group_by", tr("Group by")},
                          {.name = "by_vendor", .label = tr("By vendor"), .kind = Flag, .isTextInSql = true},
                          {"by_month_of", tr("By month of")},
                          {"statistics", tr("Statistics")},
                          {"non_detects", tr("Non-detects"), Choice, Optional, {}, choicesOf<CountedNonDetects>()},
                          {"filter", tr("Only where"), Text, Optional, tr("site = A|B; amount >= 100")},
                          {"across", tr("Across the top")},
                          {"top", tr("Only the top"), Whole},
                          {"totals", tr("Totals"), Flag}}),
        tableOf<SavedQuery>(tr("Queries"), tr("Further tables of gold, in SQL."),
                            {name, {"sql", tr("Query"), Text, Required}, {"description", tr("Description")}}),
        tableOf<QueryTest>(tr("Tests"), tr("A test that fails blocks a release."),
                           {{"query_name", tr("Query"), Text, RequiredIdentity},
                            {"test", tr("Test"), Choice, RequiredIdentity, {}, choicesOf<QueryTestKind>()},
                            {"columns", tr("Columns"), Text, Identity, tr("Split by |")},
                            {"accepted_values", tr("Accepted values"), Text, Optional, tr("a|b|c")}}),
        tableOf<OutputColumn>(tr("Outputs"), tr("Tables in a receiver's shape, with a row for each of their columns."),
                              {{"output", tr("Output"), Text, RequiredIdentity},
                               {"table", tr("From the table"), Text, Required},
                               {"heading", tr("Heading"), Text, RequiredIdentity},
                               {"column", tr("Column")},
                               {"constant", tr("Constant")},
                               {"format", tr("Format"), Text, Optional, tr("0.00, dd/mm/yyyy")},
                               {"pattern", tr("Pattern"), Text, Optional, tr("{site}:{sampled_on}")},
                               {"vocabulary", tr("Vocabulary"), Text, Optional, tr("from=to|from=to")},
                               {"required", tr("Required"), Flag},
                               {"filter", tr("Only where"), Text, Optional, tr("site = A|B; amount >= 100")},
                               {"sort", tr("Sort"), Choice, Optional, {}, choicesOf<SortOrder>()},
                               {"position", tr("Position"), Whole}}),
    };
}

std::vector<CatalogTable> qualityTables()
{
    const TableField measurement{"canonical_column_id", tr("Measurement"), Column, RequiredIdentity};
    return {
        tableOf<Objective>(tr("Objectives"),
                           tr("What duplicates, blanks, spikes and holding times must show. A measurement's own rows "
                              "come before those for every measurement."),
                           {{"canonical_column_id", tr("Measurement"), Column, RequiredIdentity, tr("Every one")},
                            {"check", tr("Check"), Choice, RequiredIdentity, {}, choicesOf<QcCheck>()},
                            {"test", tr("Test"), Text, Required, tr("< 30%, 75-125%, not detected, <= 2 d")},
                            {"from", tr("For values from"), Text, Identity},
                            {"to", tr("Up to"), Text, Identity},
                            {"start", tr("Held from"), Column},
                            {"end", tr("Held until"), Column},
                            {"frequency", tr("Wanted per 100"), Text}}),
        tableOf<Standard>(
            tr("Standards"),
            tr("Limits that gold is compared with. A bound is a number, or a formula of the row's columns."),
            {{"standard", tr("Standard"), Text, RequiredIdentity},
             {"canonical_column_id", tr("Column"), Column, RequiredIdentity},
             {"min", tr("Min")},
             {"max", tr("Max")},
             {"unit", tr("Unit"), Text, Optional, tr("The column's")},
             {"applies_when", tr("Applies when"), Text, Identity, tr("Always")},
             {"source", tr("Source")}}),
        tableOf<DetailUsage>(tr("Uses of details"),
                             tr("What the checks take from a detail, where its name does not tell."),
                             {{"canonical_column_id", tr("Detail"), Column, RequiredIdentity},
                              {"use", tr("Holds"), Choice, Required, {}, choicesOf<DetailUse>()}}),
        tableOf<ResultDetail>(tr("Details by measurement"),
                              tr("Which attribute holds a measurement's detail, or its value where no attribute does."),
                              {{"vendor_id", tr("Vendor"), VendorName, Identity, tr("Every vendor")},
                               measurement,
                               {"detail", tr("Detail"), Column, RequiredIdentity},
                               {"vendor_column_name", tr("Attribute")},
                               {"value", tr("Value")}}),
    };
}

std::vector<CatalogTable> ruleTables()
{
    const TableField column{"canonical_column_id", tr("Column"), Column, RequiredIdentity};
    const TableField anyVendor{"vendor_id", tr("Vendor"), VendorName, Identity, tr("Every vendor")};
    return {
        tableOf<Rule>(tr("Rules"), tr("A fatal finding quarantines its record; a warning only marks it."),
                      {column,
                       {"rule", tr("Rule"), Choice, RequiredIdentity, {}, ruleChoices()},
                       {"argument", tr("Argument"), Text, Optional,
                        tr("A bound, a pattern, a|b|c, a reference table or a dataset")},
                       {"severity", tr("Severity"), Choice, Identity, {}, severities}}),
        tableOf<RowRule>(tr("Across columns"),
                         tr("Each is true of every row of gold, or else a fatal one blocks a release."),
                         {{"name", tr("Name"), Text, RequiredIdentity},
                          {"formula", tr("Formula"), Text, Required, tr("In SQL: top < bottom")},
                          {"severity", tr("Severity"), Choice, Optional, {}, severities}}),
        tableOf<RowFilter>(
            tr("Filters"),
            tr("Records that a filter catches, such as QC samples, stay out of gold. Name an attribute or a column."),
            {anyVendor,
             {"vendor_column_name", tr("Attribute"), Text, Identity},
             {"canonical_column_id", tr("Column"), Column, Identity},
             {"test", tr("Test"), Choice, RequiredIdentity, {}, choicesOf<FilterTest>()},
             {"argument", tr("Argument"), Text, Identity, tr("a|b|c, or a pattern")},
             {"action", tr("Action"), Choice, Optional, {}, choicesOf<FilterAction>()},
             {"reason", tr("Reason")}}),
        tableOf<ValueMapEntry>(tr("Value maps"),
                               tr("What a value becomes before it is typed. A vendor's own entry comes first."),
                               {column,
                                anyVendor,
                                {"from_value", tr("From"), Text, RequiredIdentity},
                                {"to_value", tr("To"), Text, Required, tr("Empty")}}),
        tableOf<ColumnDefault>(
            tr("Defaults"), tr("A default stands where a vendor gives no value. A constant stands whatever it gives."),
            {{"vendor_id", tr("Vendor"), VendorName, RequiredIdentity},
             column,
             {"value", tr("Value"), Text, Required},
             {"is_constant", tr("Constant"), Flag}}),
        tableOf<FlagMeaning>(tr("Flags"),
                             tr("What the letters beside a result mean. A vendor's own meaning comes first."),
                             {anyVendor,
                              {"flag", tr("Flag"), Text, RequiredIdentity},
                              {"meaning", tr("Meaning"), Choice, Required, {}, choicesOf<FlagEffect>()}}),
        tableOf<UnitSpelling>(tr("Unit spellings"), tr("How laboratories spell a unit, and how UDUNITS does."),
                              {{"spelling", tr("Spelling"), Text, RequiredIdentity},
                               {"means", tr("Means"), Text, Required, tr("More than one thing")}}),
        tableOf<UnitFactor>(tr("Unit factors"),
                            tr("Conversions that need chemistry: calcium in cmol/kg times 200.4 is mg/kg."),
                            {column,
                             {"unit", tr("From unit"), Text, RequiredIdentity},
                             {"factor", tr("Factor"), Text, Required},
                             {"to_unit", tr("To unit"), Text, Optional, tr("The column's")}}),
        withPackedReferences(tableOf<ReferenceValue>(
            tr("Reference tables"),
            tr("Tables that a mapping brings values in from, and that a rule looks keys up in."),
            {{"reference", tr("Table"), Text, RequiredIdentity},
             {"key", tr("Key"), Text, RequiredIdentity},
             {"field", tr("Field"), Text, Identity},
             {"value", tr("Value")}})),
        tableOf<VocabularyEntry>(
            tr("Vocabulary"),
            tr("Words of your field, and their short forms, for suggestions and for reading headers."),
            {{"kind", tr("Kind"), Choice, Required, {}, choicesOf<WordKind>()},
             {"term", tr("Word"), Text, RequiredIdentity},
             {"spellings", tr("Also written"), Text, Optional, tr("Split by |")}}),
        tableOf<UsualEncoding>(tr("Encodings"),
                               tr("What CSV and other text files are read as. It is UTF-8 where there is no row, and "
                                  "in a file that is marked so."),
                               {anyVendor, {"encoding", tr("Encoding"), Text, Required, tr("Such as windows-1252")}}),
        tableOf<Dismissal>(tr("Dismissed"), tr("Columns that are not suggested for an attribute."),
                           {{"vendor_id", tr("Vendor"), VendorName, RequiredIdentity},
                            {"vendor_column_name", tr("Attribute"), Exact, RequiredIdentity},
                            column}),
    };
}

} // namespace cupel
