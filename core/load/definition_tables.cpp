#include "core/base/text.h"
#include "core/catalog/commands.h"
#include "core/commands/validation.h"
#include "core/load/catalog_table.h"
#include "core/load/row_text.h"

#include <set>

// Columns, vendors, mappings and datasets.
namespace cupel {
namespace {

using enum TableField::Kind;
using enum TableField::Need;

const std::vector<EnumName> decimalMarks{{"", ""}, {".", "point: 6.5"}, {",", "comma: 6,5"}};
const std::vector<EnumName> dateOrders{{"", ""}, {"dmy", "day first"}, {"mdy", "month first"}, {"ymd", "year first"}};

Status refuseReplacing(const CatalogTable& table, const Loading& loading)
{
    if (loading.replacing)
        return fail(tr("The table %1 cannot be replaced, because so much depends on its rows.").arg(table.name),
                    tr("Load it without replacing, and delete what is not wanted one by one."));
    return {};
}

Status putOneColumn(Edit& edit, const CatalogTable& table, const QString& dataset, const LoadedRow& row,
                    QStringList& seen)
{
    const QString id = row.text("canonical_column_id");
    const QString name = id.isEmpty() ? row.text("canonical_column_name") : id;
    CUPEL_ASSIGN(Row cells, storedCells(edit, dataset, table.fields, row));
    const CanonicalColumn* old = edit.catalog().columnCalled(dataset, name);
    if (old && seen.contains(old->columnId))
        return fail(tr("%1 is in the file twice.").arg(inQuotes(name)), tr("Keep one of the rows."));
    CanonicalColumn column = old ? *old : CanonicalColumn{.dataset = dataset, .columnId = id};
    cells.remove("canonical_column_id");
    assign(column, cells);
    CUPEL_ASSIGN(seen.emplace_back(), saveColumn(edit, column));
    return {};
}

Status putColumns(Edit& edit, const CatalogTable& table, const Loading& loading)
{
    CUPEL_TRY(refuseReplacing(table, loading));
    QStringList seen;
    for (const LoadedRow& row : loading.rows)
        CUPEL_TRY(row.within(putOneColumn(edit, table, loading.dataset, row, seen)));
    return {};
}

Status putVendors(Edit& edit, const CatalogTable& table, const Loading& loading)
{
    CUPEL_TRY(refuseReplacing(table, loading));
    for (const LoadedRow& row : loading.rows) {
        CUPEL_ASSIGN(Row cells, storedCells(edit, loading.dataset, table.fields, row));
        if (row.written("thousands_mark") == " " || row.text("thousands_mark") == "space")
            cells["thousands_mark"] = " ";
        const Vendor* old = edit.catalog().vendorNamed(row.text("vendor_id"));
        Vendor vendor = old ? *old : Vendor{.name = row.text("vendor_id")};
        cells.remove("vendor_id");
        assign(vendor, cells);
        CUPEL_TRY(row.within(putVendor(edit, vendor)));
    }
    return {};
}

Status putDatasets(Edit& edit, const CatalogTable& table, const Loading& loading)
{
    CUPEL_TRY(refuseReplacing(table, loading));
    for (const LoadedRow& row : loading.rows) {
        CUPEL_ASSIGN(const QString name, row.within(ensureDataset(edit, row.text("dataset"))));
        CUPEL_ASSIGN(Row cells, storedCells(edit, name, table.fields, row));
        Dataset dataset = *edit.catalog().datasetNamed(name);
        cells.remove("dataset");
        assign(dataset, cells);
        CUPEL_TRY(row.within(saveDataset(edit, dataset)));
    }
    return {};
}

Result<Mapping> mappingIn(Edit& edit, const CatalogTable& table, const QString& dataset, const LoadedRow& row)
{

    CUPEL_ASSIGN(const Row cells, storedCells(edit, dataset, table.fields, row));
    Mapping mapping{.dataset = dataset};
    assign(mapping, cells);
    for (const Mapping& old : mappingsOf(edit.catalog(), attributeOf(mapping)))
        if (old.columnId == mapping.columnId)
            mapping = old;
    assign(mapping, cells);
    CUPEL_TRY(validateRecipe(edit.catalog(), mapping));
    mapping.author = row.text("author");
    mapping.mappedAt = row.text("mapped_at");
    return mapping;
}

/// The rows about one attribute together say what its mappings are.
Status putMappings(Edit& edit, const CatalogTable& table, const Loading& loading)
{
    const auto placeOf = [](const Mapping& one) {
        return std::tuple(one.vendor, one.feedId, one.tableId, one.attribute);
    };
    std::map<decltype(placeOf({})), size_t> places;
    std::vector<std::pair<const LoadedRow*, std::vector<Mapping>>> groups;
    for (const LoadedRow& row : loading.rows) {
        CUPEL_ASSIGN(const Mapping mapping, row.within(mappingIn(edit, table, loading.dataset, row)));
        const auto [place, isNew] = places.try_emplace(placeOf(mapping), groups.size());
        auto& group = isNew ? groups.emplace_back() : groups[place->second];
        group.first = &row;
        std::erase_if(group.second, [&](const Mapping& other) { return other.columnId == mapping.columnId; });
        group.second.push_back(mapping);
    }
    for (const auto& [lastRow, mappings] : groups) {
        CUPEL_TRY(lastRow->within(setMappings(edit, attributeOf(mappings.front()), mappings)));
        for (Mapping saved :
             loading.keepsStamps ? mappingsOf(edit.catalog(), attributeOf(mappings.front())) : std::vector<Mapping>()) {
            const Mapping& given = *std::ranges::find(mappings, saved.columnId, &Mapping::columnId);
            std::tie(saved.author, saved.mappedAt) = std::tie(given.author, given.mappedAt);
            if (!given.mappedAt.isEmpty())
                edit.put(saved);
        }
    }
    if (loading.replacing)
        edit.removeIf<Mapping>(
            [&](const Mapping& old) { return old.dataset == loading.dataset && !places.contains(placeOf(old)); });
    return {};
}

template <class T>
std::vector<Values> allRows(const Catalog& catalog, const QString& /*dataset*/)
{
    std::vector<Values> rows;
    for (const T& item : catalog.all<T>())
        rows.push_back(valuesOf(item));
    return rows;
}

CatalogTable columnsTable()
{
    return {"columns",
            tr("Columns"),
            tr("The canonical columns, which gold has."),
            {{"canonical_column_id", tr("Id")},
             {"canonical_column_name", tr("Name"), Text, Required},
             {"column_category", tr("Category")},
             {"data_type", tr("Data type"), Choice, Optional, {}, choicesOf<DataType>()},
             {"description", tr("Description")},
             {"is_key", tr("Part of the key"), Flag},
             {"unit", tr("Unit")},
             {"min", tr("Min")},
             {"max", tr("Max")},
             {"required", tr("Required"), Flag},
             {"synonyms", tr("Synonyms"), Text, Optional, tr("Split by |")},
             {"non_detects", tr("Non-detects"), Choice, Optional, {}, choicesOf<ShownNonDetects>()},
             {"tolerance", tr("Tolerance"), Text, Optional, tr("Before a conflict: 0.1 or 5%")},
             {"formula", tr("Formula"), Text, Optional, tr("To compute it, in SQL: calcium / magnesium")},
             {"letter_case", tr("Letter case"), Choice, Optional, tr("As written"), choicesOf<LetterCase>()},
             {"format", tr("Show as"), Text, Optional, tr("Such as 0.00, #,##0.00 or dd/mm/yyyy")}},
            [](const Catalog& catalog, const QString& dataset) {
                std::vector<Values> rows;
                for (const CanonicalColumn* column : catalog.columnsOf(dataset))
                    rows.push_back(valuesOf(*column));
                return rows;
            },
            putColumns};
}

CatalogTable mappingsTable()
{
    return {
        "mappings",
        tr("Mappings"),
        tr("Which attribute feeds which column, and how it is read."),
        {{"vendor_id", tr("Vendor"), VendorName, Required, tr("Every vendor")},
         {"vendor_column_name", tr("Attribute"), Exact, Required},
         {"canonical_column_id", tr("Column"), Column, Required},
         {"notes", tr("Note")},
         {"unit", tr("Unit"), Text, Optional, tr("Where the file states none")},
         {"factor", tr("Factor"), Text, Optional, tr("Applied after conversion")},
         {"feed_id", tr("Feed"), Whole},
         {"author", tr("Author"), Stamp},
         {"mapped_at", tr("Time"), Stamp},
         {"table_id", tr("Table"), Whole},
         {"offset", tr("Offset"), Text, Optional, tr("Added after the factor")},
         {.name = "ignore_stated_unit", .label = tr("This unit overrules the file"), .kind = Flag, .isTextInSql = true},
         {"decimal_mark", tr("Decimal mark"), Choice, Optional, tr("As the vendor"), decimalMarks},
         {"date_order", tr("Date order"), Choice, Optional, tr("As the vendor"), dateOrders},
         {"date_format", tr("Date format"), Text, Optional, tr("ddmmyy, or excel for serial numbers")},
         {"unit_attribute", tr("Unit from"), Exact},
         {"flag_attribute", tr("Flag from"), Exact},
         {"limit_attribute", tr("Limit from"), Exact},
         {"limit_unit_attribute", tr("Limit's unit from"), Exact},
         {"join_attribute", tr("Join with"), Exact, Optional, tr("Such as a time, for a date")},
         {"split_on", tr("Split at"), Exact, Optional, tr("Such as -")},
         {"split_part", tr("Take part"), Whole, Optional, tr("From 1")},
         {"extract", tr("Extract"), Exact, Optional, tr(R"(A pattern, such as (\d+) cm)")},
         {"find", tr("Find"), Exact, Optional, tr("A pattern")},
         {"replace_with", tr("Replace with"), Exact, Optional, tr(R"(\1 is the first group)")},
         {"letter_case", tr("Letter case"), Choice, Optional, tr("As written"), choicesOf<LetterCase>()},
         {"reference", tr("Look up in"), Text, Optional, tr("A reference table")},
         {"reference_field", tr("Bring in"), Text, Optional, tr("One of its fields")}},
        [](const Catalog& catalog, const QString& dataset) {
            std::vector<Values> rows = allRows<Mapping>(catalog, dataset);
            std::erase_if(rows, [&](const Values& row) { return row["dataset"] != dataset; });
            return rows;
        },
        putMappings};
}

} // namespace

std::vector<CatalogTable> definitionTables()
{
    return {
        columnsTable(),
        {"vendors",
         tr("Vendors"),
         tr("How each vendor spells its values."),
         {{"vendor_id", tr("Vendor"), Text, Required},
          {"priority", tr("Priority"), Whole},
          {"decimal_mark", tr("Decimal mark")},
          {"thousands_mark", tr("Thousands mark")},
          {"date_order", tr("Date order"), Choice, Optional, {}, dateOrders},
          {"missing_words", tr("Words for no value"), Text, Optional, MissingWords::usual()},
          {"time_zone", tr("Time zone"), Text, Optional, tr("Such as Europe/Berlin")},
          {"inbox_folder", tr("Inbox folder"), Text, Optional, tr("Where its files arrive")},
          {"inbox_pattern", tr("File names"), Text, Optional, tr("All; or such as *.csv|report-*.xlsx")}},
         allRows<Vendor>,
         putVendors},
        mappingsTable(),
        {"datasets",
         tr("Datasets"),
         tr("How records become rows, and what is kept of earlier versions."),
         {{"dataset", tr("Dataset"), Text, Required},
          {"duplicates", tr("Duplicates"), Choice, Optional, {}, choicesOf<Duplicates>()},
          {"history", tr("History"), Choice, Optional, {}, choicesOf<VersionHistory>()},
          {"report_date_column", tr("Later means"), Column, Optional, tr("Time received")},
          {"retention_days", tr("Days to keep deliveries"), Whole, Optional, tr("For ever")}},
         allRows<Dataset>,
         putDatasets},
    };
}

} // namespace cupel
