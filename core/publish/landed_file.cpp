#include "core/publish/landed_file.h"

#include "core/bronze/feeds.h"
#include "core/bronze/table_builder.h"
#include "core/catalog/commands.h"
#include "core/gold/star/samples.h"
#include "core/publish/conformed_file.h"
#include "core/publish/landed_lines.h"
#include "core/publish/landed_notices.h"
#include "core/silver/silver_builder.h"
#include "core/write/files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cupel {

namespace {

/// The published catalog, with the file as its only delivery.
Result<BronzePtr> bronzeOf(const PublishedCatalog& published, const std::shared_ptr<ChunkStore>& store,
                           const LandedTables& tables)
{
    const PublishedTable& first = tables.front().published;
    Edit edit(published.catalog);
    CUPEL_ASSIGN(const QString vendor, ensureVendor(edit, first.vendor));
    const std::vector<Feed> feeds = feedsOf(edit.catalog(), vendor);
    const int64_t deliveryId =
        edit.put(Delivery{.vendor = vendor, .fileName = first.fileName, .receivedAt = first.receivedAt});
    for (const LandedTable& table : tables) {
        const Feed* feed = matchFeed(feeds, table.header, table.published.table->grid->sheet);
        edit.put(DeliveryTable{.deliveryId = deliveryId, .dataset = published.dataset, .feedId = feed ? feed->id : 0});
    }
    Bronze bronze{store, std::make_shared<const Catalog>(edit.catalog()),
                  std::make_shared<const Received>(Received{.originals = {{0, {.sha256 = first.sha256}}}})};
    for (size_t i = 0; i < tables.size(); ++i)
        bronze.tables.push_back({tables[i].published.table, &bronze.catalog->all<DeliveryTable>()[i],
                                 bronze.catalog->find<Delivery>(deliveryId)});
    return std::make_shared<const Bronze>(std::move(bronze));
}

Result<LandedTables> tablesOfOriginal(ChunkStore& store, const QString& path, Job& job)
{
    CUPEL_ASSIGN(const QByteArray bytes, readWhole([&] { return streamFile(path + ".json"); }));
    const QJsonObject json = QJsonDocument::fromJson(bytes).object();
    CUPEL_ASSIGN(const Options options, parseOptions(optionsFromJson(json["read_options"].toString())));
    CUPEL_ASSIGN(const Sheets sheets, readIntoStore(
                                          store, [&] { return streamFile(path); }, options.read, job));
    const QString fileName = json["file_name"].toString();
    LandedTables tables;
    for (const QJsonValue table : json["tables"].toArray()) {
        const auto grid = std::ranges::find(sheets.grids, table["sheet"].toString(), &Grid::sheet);
        if (grid == sheets.grids.end())
            return fail(tr("The kept original has no sheet %1.").arg(inQuotes(table["sheet"].toString())));
        CUPEL_ASSIGN(const TablePtr built,
                     buildTable(store, *grid, layoutFromJson(table["layout"].toObject()), fileName));
        tables.push_back({{&store, built, table["table_key"].toString(), json["vendor_id"].toString(), fileName,
                           json["received_at"].toString(), json["sha256"].toString(), true},
                          table["header"].toVariant().toStringList()});
    }
    if (tables.empty())
        return fail(tr("The note of how its original was read is damaged."));
    return tables;
}

} // namespace

Result<std::shared_ptr<ScratchStore>> ScratchStore::create()
{
    auto scratch = std::make_shared<ScratchStore>();
    CUPEL_TRY(ProjectFile::create(scratch->folder.filePath("cells")));
    CUPEL_ASSIGN(const auto file, ProjectFile::open(scratch->folder.filePath("cells"), Access::Write));
    scratch->store = std::make_shared<ChunkStore>(file);
    return scratch;
}

QString conformedPathOf(const QString& path)
{
    return "conformed/" + path + (path.endsWith(".gz") ? "" : ".gz");
}

QString originalPathOf(const QString& path)
{
    return "originals/" + path.section(".jsonl", 0, -2);
}

Result<QStringList> conformLanded(const PublishedCatalog& published, const std::shared_ptr<ChunkStore>& store,
                                  const LandedTables& tables, const QDir& pipeline, const QString& path, Job& job)
{
    CUPEL_ASSIGN(const BronzePtr bronze, bronzeOf(published, store, tables));
    CUPEL_ASSIGN(const SilverPtr silver, buildSilver(bronze, published.dataset, published.surroundings, {}, job));
    CUPEL_ASSIGN(const QStringList longIntegers, longIntegerColumns(*silver, job));
    std::vector<ConformedTable> conformed;
    QStringList notices;
    for (const int index : silver->scope) {
        conformed.push_back({index, tables[index].published.key, path.section('/', -1), published.id,
                             noticesAbout(*silver, index, published, longIntegers), tables[index].isUnreadable});
        notices += conformed.back().notices;
    }
    job.begin(silver->records.total());
    CUPEL_TRY(writeInFolder(pipeline.filePath(conformedPathOf(path)), [&](QIODevice& out) {
        return writeConformed(*silver, conformed, placesOf(*silver), out, job);
    }));
    notices.removeDuplicates();
    return notices;
}

Status keepLanded(const StreamOpener& open, const FileReading& reading, const LandedTables& tables,
                  const QDir& pipeline, const QString& path)
{
    const QString target = pipeline.filePath(originalPathOf(path));
    CUPEL_TRY(writeInFolder(target, [&](QIODevice& out) { return writeStream(open, out); }));
    QJsonArray list;
    for (const LandedTable& table : tables)
        list << QJsonObject{{"table_key", table.published.key},
                            {"sheet", table.published.table->grid->sheet},
                            {"layout", toJson(table.published.table->layout)},
                            {"header", QJsonArray::fromStringList(table.header)}};
    const PublishedTable& first = tables.front().published;
    const QJsonObject json{{"vendor_id", first.vendor},
                           {"file_name", first.fileName},
                           {"received_at", first.receivedAt},
                           {"sha256", first.sha256},
                           {"read_options", optionsToJson(reading.readOptions)},
                           {"tables", list}};
    return writeInFolder(target + ".json", QJsonDocument(json).toJson());
}

Result<LandedTables> reopenLanded(ChunkStore& store, const Catalog& catalog, const QDir& pipeline, const QString& path,
                                  Job& job)
{
    const QString original = pipeline.filePath(originalPathOf(path));
    return QFile::exists(original) && QFile::exists(original + ".json")
               ? tablesOfOriginal(store, original, job)
               : tablesOfLines(store, catalog, pipeline.filePath("bronze/" + path), job);
}

} // namespace cupel
