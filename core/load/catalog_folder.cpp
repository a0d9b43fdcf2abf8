#include "core/load/catalog_folder.h"

#include "core/catalog/commands.h"
#include "core/commands/decisions.h"
#include "core/commands/validation.h"
#include "core/load/catalog_listings.h"
#include "core/load/catalog_table.h"
#include "core/load/load.h"
#include "core/load/row_text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QUrl>

namespace cupel {
namespace {

const QStringList ofProject{"vendors", "datasets", "flags", "unit_spellings", "reference_values", "vocabulary"};
const QStringList neverReplaced{"columns", "vendors", "datasets"};

QString pathOf(const QString& dataset, const QString& table)
{
    return (dataset == mainDataset ? QString() : "datasets/" + QUrl::toPercentEncoding(dataset, " ", ".") + '/') +
           table + ".csv";
}

QStringList feedHeadings()
{
    return QStringList{"feed_id"} + valuesOf(Feed()).keys();
}

Result<std::vector<QStringList>> rowsOf(const Listing& listing)
{
    std::vector<QStringList> rows(listing.rowCount());
    for (int column = 0; column < listing.headings().size(); ++column) {
        CUPEL_ASSIGN(const TextColumn cells, listing.read(rowRange(0, listing.rowCount()), column));
        for (size_t row = 0; row < rows.size(); ++row)
            rows[row] << toQString(cells[row]);
    }
    return rows;
}

Result<ListingPtr> decisionsFile(const Silver& silver)
{
    QHash<QString, QString> staleKeys;
    for (const Decision* stale : staleDecisions(silver))
        staleKeys[QString::number(stale->id)] =
            QJsonDocument(QJsonArray::fromStringList(stale->recordKey)).toJson(QJsonDocument::Compact);
    CUPEL_ASSIGN(std::vector<QStringList> rows, rowsOf(*decisionsListing(silver)));
    // The last column is the id, which means nothing in another project.
    for (QStringList& row : rows)
        if (const QString id = row.takeLast(); !staleKeys.isEmpty())
            row << staleKeys.value(id);
    std::ranges::sort(rows);
    QStringList headings = decisionHeadings();
    headings.removeLast();
    if (!staleKeys.isEmpty())
        headings << staleKeyHeading;
    return listingOf(columnsNamed(headings), std::move(rows));
}

class FolderLoader {
public:
    FolderLoader(Edit& edit, const QString& folder) : m_edit(edit), m_folder(folder), m_datasets{mainDataset}
    {
        for (const QString& name : QDir(m_folder.filePath("datasets")).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            m_datasets << QUrl::fromPercentEncoding(name.toUtf8());
    }

    Status run(Project& project)
    {
        for (QString& dataset : m_datasets) {
            CUPEL_ASSIGN(dataset, ensureDataset(m_edit, dataset));
        }
        for (const CatalogTable& table : catalogTables()) {
            if (table.name == "mappings" && m_folder.exists("feeds.csv"))
                CUPEL_TRY(inFile(m_folder.filePath("feeds.csv"), loadFeeds()));
            for (const QString& dataset : m_datasets)
                if (const QString path = m_folder.filePath(pathOf(dataset, table.name)); QFile::exists(path))
                    CUPEL_TRY(inFile(path, load(table, dataset, path)));
        }
        if (!m_isAnyFound)
            return fail(tr("The folder has no catalog tables."), tr("Choose one with files such as columns.csv."),
                        m_folder.path());
        CUPEL_TRY(validateReferences(m_edit.catalog()));
        for (const QString& dataset : m_datasets)
            if (const QString path = m_folder.filePath(pathOf(dataset, Decision::table)); QFile::exists(path))
                CUPEL_TRY(loadItsDecisions(project, dataset, path));
        return {};
    }

private:
    Status loadFeeds()
    {
        CUPEL_ASSIGN(const LoadedRows loaded,
                     readRows(m_folder.filePath("feeds.csv"), {}, feedHeadings(), feedHeadings()));
        QSet<int64_t> matched;
        for (const LoadedRow& row : loaded.rows) {
            Row cells;
            for (const QString& name : feedHeadings())
                cells[name] = row.written(name).isEmpty() ? QVariant() : row.written(name);
            Feed feed;
            assign(feed, cells);
            CUPEL_ASSIGN(feed.vendor, row.within(ensureVendor(m_edit, feed.vendor)));
            CUPEL_ASSIGN(feed.dataset, feed.dataset.isEmpty() ? QString() : ensureDataset(m_edit, feed.dataset));
            for (const Feed& old : m_edit.catalog().all<Feed>())
                if (feed.id == 0 && !matched.contains(old.id) &&
                    std::tie(old.vendor, old.sheet, old.header) == std::tie(feed.vendor, feed.sheet, feed.header))
                    feed.id = old.id;
            if (const int64_t wanted = row.text("feed_id").toLongLong();
                feed.id == 0 && wanted > 0 && !m_edit.catalog().find<Feed>(wanted))
                feed.id = wanted;
            feed.id = m_edit.put(feed);
            matched << feed.id;
            m_feedIds[row.text("feed_id")] = QString::number(feed.id);
        }
        return {};
    }

    Status load(const CatalogTable& table, const QString& dataset, const QString& path)
    {
        m_isAnyFound = true;
        CUPEL_ASSIGN(LoadedRows loaded, readRows(path, {}, table.headings(), table.requiredHeadings()));
        const size_t homeless = std::erase_if(loaded.rows, [&](const LoadedRow& row) {
            return !row.text("table_id").isEmpty() &&
                   !m_edit.catalog().find<DeliveryTable>(row.text("table_id").toLongLong());
        });
        if (homeless > 0)
            m_edit.notice(
                tr("%1: the mappings for single tables are not loaded, because this project lacks those tables.")
                    .arg(path));
        for (LoadedRow& row : loaded.rows)
            if (row.has("feed_id"))
                row.cells["feed_id"].text = m_feedIds.value(row.text("feed_id"), row.text("feed_id"));
        CUPEL_TRY(
            table.put(m_edit, {dataset, loaded.rows,
                               neverReplaced.contains(table.name) ? std::nullopt : std::optional(Values()), true}));
        for (int place = 0; table.name == "columns" && place < std::ssize(loaded.rows); ++place) {
            const CanonicalColumn* column = m_edit.catalog().columnCalled(
                dataset, loaded.rows[place].text(loaded.rows[place].text("canonical_column_id").isEmpty()
                                                     ? "canonical_column_name"
                                                     : "canonical_column_id"));
            if (column && column != m_edit.catalog().columnsOf(dataset)[place])
                moveColumn(m_edit, CanonicalColumn(*column), place);
        }
        return {};
    }

    Status loadItsDecisions(Project& project, const QString& dataset, const QString& path)
    {
        CUPEL_ASSIGN(const LoadedRows loaded, inFile(path, readRows(path, {}, decisionHeadings(), {"decision"})));
        const auto isHere = [&](const LoadedRow& row) {
            return row.text("file_name").isEmpty() ||
                   std::ranges::count(m_edit.catalog().all<Delivery>(), row.text("file_name"), &Delivery::fileName) > 0;
        };
        if (!std::ranges::all_of(loaded.rows, isHere)) {
            m_edit.notice(
                tr("%1 is not loaded, because this project lacks some of its files. Load it once they are in.")
                    .arg(path));
            return {};
        }
        Job job;
        CUPEL_ASSIGN(const SnapshotPtr snapshot,
                     project.preview(
                         dataset, [&](Edit& preview) { return preview = m_edit, Status(); }, job));
        return loadDecisions(m_edit, *snapshot->silver,
                             {.dataset = dataset, .table = Decision::table, .path = path, .replaces = true});
    }

    Edit& m_edit;
    QDir m_folder;
    QStringList m_datasets;
    /// From the folder's to the project's.
    QHash<QString, QString> m_feedIds;
    bool m_isAnyFound = false;
};

} // namespace

Result<std::map<QString, ListingPtr>> catalogFiles(Project& project, bool isTemplate, Job& job)
{
    const CatalogPtr catalog = project.catalog();
    std::map<QString, ListingPtr> files;
    for (const Dataset& dataset : catalog->all<Dataset>()) {
        for (const CatalogTable& table : catalogTables()) {
            if (ofProject.contains(table.name) && dataset.name != mainDataset)
                continue;
            CUPEL_ASSIGN(std::vector<QStringList> rows, rowsOf(*table.listing(*catalog, dataset.name)));
            const QStringList headings = table.headings();
            std::erase_if(rows, [&](const QStringList& row) {
                return isTemplate && !row.value(headings.indexOf("table_id")).isEmpty();
            });
            for (QStringList& row : rows)
                if (isTemplate && headings.contains("inbox_folder"))
                    row[headings.indexOf("inbox_folder")].clear();
            if (table.name != "columns")
                std::ranges::sort(rows);
            files[pathOf(dataset.name, table.name)] = listingOf(table.columns(), std::move(rows));
        }
        if (isTemplate)
            continue;
        CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(dataset.name, job));
        CUPEL_ASSIGN(files[pathOf(dataset.name, Decision::table)], decisionsFile(*snapshot->silver));
    }
    std::vector<QStringList> feeds;
    for (const Feed& feed : catalog->all<Feed>())
        feeds.push_back(QStringList{QString::number(feed.id)} + valuesOf(feed).values());
    files["feeds.csv"] = listingOf(columnsNamed(feedHeadings()), std::move(feeds));
    return files;
}

Status loadCatalogFolder(Edit& edit, Project& project, const QString& folder)
{
    CUPEL_TRY(FolderLoader(edit, folder).run(project));
    edit.setName(tr("Load the catalog from %1").arg(QDir(folder).dirName()));
    return {};
}

} // namespace cupel
