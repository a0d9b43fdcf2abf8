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

TypedColumns decisionColumns()
{
    return {headed("decision", "Decision"),
            headed("reason", "Reason"),
            common::file,
            common::sheet,
            common::cell,
            headed("lab_provided_attribute", "Attribute"),
            common::written,
            headed("value", "Value"),
            headed("canonical_column_id", "Column id"),
            headed("cause", "Cause"),
            common::severity,
            headed("rivals", "Other values"),
            common::vendor,
            common::received,
            headed("author", "By"),
            headed("decided_at", "Time", DataType::Timestamp),
            headed("decision_id", "Id", DataType::Integer)};
}

QStringList decisionHeadings()
{
    return namesOf(decisionColumns());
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
    return linkedListingOf(decisionColumns(), std::move(rows));
}

ListingPtr feedsListing(const Catalog& catalog)
{
    const TypedColumns own{common::vendor,
                           headed("dataset", "Dataset"),
                           common::sheet,
                           headed("header", "Header"),
                           headed("read_options", "Read options"),
                           headed("layout", "Layout")};
    std::vector<QStringList> rows;
    for (const Feed& feed : catalog.all<Feed>())
        rows.push_back(QStringList{QString::number(feed.id)} + valuesOf(feed, namesOf(own)));
    return listingOf(TypedColumns{headed("feed_id", "Feed", DataType::Integer)} + own, std::move(rows));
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
    return listingOf({headed("delivery_id", "Delivery", DataType::Integer), common::vendor, common::file,
                      common::received, headed("sha256", "SHA-256"), headed("bytes", "Bytes", DataType::Integer),
                      headed("records", "Records", DataType::Integer), headed("job_id", "Import"),
                      headed("read_as", "Read as"), headed("read_options", "Read options"),
                      headed("replaces", "Replaces", DataType::Integer),
                      headed("withdrawn_at", "Withdrawn", DataType::Timestamp)},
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
    return listingOf({headed("table_id", "Table", DataType::Integer),
                      headed("delivery_id", "Delivery", DataType::Integer), common::vendor, common::file, common::sheet,
                      headed("records", "Records", DataType::Integer), headed("dataset", "Dataset"),
                      headed("feed_id", "Feed", DataType::Integer),
                      headed("is_reviewed", "Reviewed", DataType::Boolean), headed("layout", "Layout")},
                     std::move(rows));
}

} // namespace cupel
