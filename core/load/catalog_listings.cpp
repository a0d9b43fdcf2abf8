#include "core/load/catalog_listings.h"

#include "core/catalog/rows.h"
#include "core/load/row_text.h"

namespace cupel {
namespace {

/// A catalog row's values under these headings, which are the names of its table's columns.
template <class T>
QStringList valuesOf(const T& item, const QStringList& headings)
{
    const Values values = cupel::valuesOf(item);
    QStringList cells;
    for (const QString& heading : headings)
        cells << values[heading];
    return cells;
}

} // namespace

QStringList decisionHeadings()
{
    return {"decision",
            "reason",
            "file_name",
            "sheet",
            "cell",
            "lab_provided_attribute",
            "lab_provided_value",
            "value",
            "canonical_column_id",
            "cause",
            "severity",
            "rivals",
            "vendor_id",
            "received_at",
            "author",
            "decided_at",
            "decision_id"};
}

ListingPtr decisionsListing(const Silver& silver)
{
    std::map<const Decision*, Subject> subjects;
    for (const int table : silver.scope)
        for (const Anchored& one : silver.tables[table].overlay.anchored)
            subjects[one.decision] = {table, std::max<int64_t>(0, one.record), one.attribute};

    const Catalog& catalog = *silver.bronze->catalog;
    const QStringList headings = decisionHeadings();
    std::vector<HeldRow> rows;
    for (const Decision& decision : catalog.all<Decision>()) {
        if (decision.dataset != silver.dataset)
            continue;
        const bool isStale = !decision.cell.isEmpty() && !subjects.contains(&decision);
        HeldRow& row = rows.emplace_back(
            HeldRow{valuesOf(decision, headings), subjects[&decision], isStale ? Severity::Fatal : Severity::Valid});
        row.subject.decision = decision.id;
        row.cells.back() = QString::number(decision.id);
        if (const Delivery* delivery = catalog.find<Delivery>(decision.deliveryId)) {
            row.cells[headings.indexOf("file_name")] = delivery->fileName;
            row.cells[headings.indexOf("received_at")] = delivery->receivedAt;
        }
    }
    return linkedListingOf(headings, std::move(rows));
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
                        delivery.jobId, delivery.readAs, stored(delivery.readOptions).toString(),
                        stored(delivery.replacesId).toString(), delivery.withdrawnAt});
    }
    return listingOf({"delivery_id", "vendor_id", "file_name", "received_at", "sha256", "bytes", "records", "job_id",
                      "read_as", "read_options", "replaces", "withdrawn_at"},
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
