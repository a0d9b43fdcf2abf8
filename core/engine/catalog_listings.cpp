#include "core/engine/catalog_listings.h"

#include "core/catalog/rows.h"

namespace cupel {
namespace {

/// A catalog row's values under these headings, which are the names of its table's columns.
template <class T>
QStringList valuesOf(const T& item, const QStringList& headings)
{
    const Row row = toRow(item);
    QStringList values;
    for (const QString& heading : headings)
        values << row[heading].toString();
    T::describe(item, [&](const char* name, const auto& member) {
        if constexpr (std::is_same_v<decltype(member), const bool&>)
            if (const qsizetype index = headings.indexOf(name); index >= 0)
                values[index] = member ? "true" : "false";
    });
    return values;
}

template <class T, class Predicate>
ListingPtr listRows(const std::vector<T>& items, const QStringList& headings, Predicate isWanted)
{
    std::vector<QStringList> rows;
    for (const T& item : items)
        if (isWanted(item))
            rows.push_back(valuesOf(item, headings));
    return listingOf(headings, std::move(rows));
}

} // namespace

QStringList columnHeadings()
{
    return {"canonical_column_id",
            "canonical_column_name",
            "column_category",
            "data_type",
            "description",
            "is_key",
            "unit",
            "min",
            "max",
            "required",
            "synonyms"};
}

QStringList vendorHeadings()
{
    return {"vendor_id", "priority", "decimal_mark", "thousands_mark", "date_order"};
}

QStringList mappingHeadings()
{
    return {"vendor_id", "vendor_column_name", "canonical_column_id", "notes", "unit", "factor", "feed_id",
            "author",    "mapped_at"};
}

ListingPtr columnsListing(const Catalog& catalog, const QString& dataset)
{
    std::vector<QStringList> rows;
    for (const CanonicalColumn* column : catalog.columnsOf(dataset))
        rows.push_back(valuesOf(*column, columnHeadings()));
    return listingOf(columnHeadings(), std::move(rows));
}

ListingPtr vendorsListing(const Catalog& catalog)
{
    return listRows(catalog.all<Vendor>(), vendorHeadings(), [](const Vendor&) { return true; });
}

ListingPtr mappingsListing(const Catalog& catalog, const QString& dataset)
{
    return listRows(catalog.all<Mapping>(), mappingHeadings(),
                    [&](const Mapping& mapping) { return mapping.dataset == dataset; });
}

ListingPtr feedsListing(const Catalog& catalog)
{
    const QStringList stored{"vendor_id", "dataset", "sheet", "header", "read_options", "layout"};
    std::vector<QStringList> rows;
    for (const Feed& feed : catalog.all<Feed>())
        rows.push_back(QStringList{QString::number(feed.id)} + valuesOf(feed, stored));
    return listingOf(QStringList{"feed_id"} + stored, std::move(rows));
}

ListingPtr deliveriesListing(const Bronze& bronze)
{
    std::map<int64_t, int64_t> records;
    for (const BronzeTable& table : bronze.tables)
        records[table.delivery->id] += table.entry->dataset.isEmpty() ? 0 : table.table->recordCount;
    std::vector<QStringList> rows;
    for (const Delivery& delivery : bronze.catalog->all<Delivery>()) {
        const Original& original = bronze.received->originals.at(delivery.originalId);
        rows.push_back({QString::number(delivery.id), delivery.vendor, delivery.fileName, delivery.receivedAt,
                        original.sha256, QString::number(original.size), QString::number(records[delivery.id]),
                        delivery.jobId, delivery.readAs, stored(delivery.readOptions).toString()});
    }
    return listingOf({"delivery_id", "vendor_id", "file_name", "received_at", "sha256", "bytes", "records", "job_id",
                      "read_as", "read_options"},
                     std::move(rows));
}

ListingPtr tablesListing(const Bronze& bronze)
{
    std::vector<QStringList> rows;
    for (const BronzeTable& table : bronze.tables)
        rows.push_back(QStringList{QString::number(table.entry->id), QString::number(table.delivery->id),
                                   table.delivery->vendor, table.delivery->fileName, table.table->grid->sheet,
                                   QString::number(table.table->recordCount)} +
                       valuesOf(*table.entry, {"dataset", "feed_id", "is_reviewed", "layout"}));
    return listingOf({"table_id", "delivery_id", "vendor_id", "file_name", "sheet", "records", "dataset", "feed_id",
                      "is_reviewed", "layout"},
                     std::move(rows));
}

} // namespace cupel
