#include "core/store/grid_rows.h"

#include "core/base/text.h"
#include "core/read/limits.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <charconv>
#include <cmath>

namespace cupel {
namespace {

QString compact(const QJsonDocument& json)
{
    return json.toJson(QJsonDocument::Compact);
}

QString detailsOf(const Grid& grid)
{
    QJsonArray merges;
    for (const Area& merge : grid.merges)
        merges << areaName(merge);
    QJsonArray origins;
    for (const ColumnOrigin& origin : grid.origins)
        origins << QJsonObject{{"steps_up", origin.stepsUp}, {"suffix", origin.suffix}};
    QJsonArray asides;
    for (const Aside& aside : grid.asides)
        asides << QJsonObject{
            {"kind", static_cast<int>(aside.kind)}, {"range", areaName(aside.area)}, {"text", aside.text}};
    QJsonObject details{
        {"merges", merges}, {"asides", asides}, {"origins", origins}, {"own_header", grid.hasOwnHeader}};
    QJsonArray parts;
    for (const PagePart& part : grid.pageParts) {
        QJsonArray edges;
        for (const double edge : part.edges)
            edges << std::round(edge);
        parts << QJsonObject{{"place", part.place.text()}, {"edges", edges}, {"turned", part.isTurned}};
    }
    if (!parts.isEmpty())
        details["page_parts"] = parts;
    return compact(QJsonDocument(details));
}

void readDetails(const QByteArray& text, Grid& grid)
{
    const QJsonDocument details = QJsonDocument::fromJson(text);
    for (const QJsonValue merge : details["merges"].toArray())
        if (const std::optional<Area> area = parseArea(merge.toString()))
            grid.merges.push_back(*area);
    for (const QJsonValue aside : details["asides"].toArray())
        if (const std::optional<Area> area = parseArea(aside["range"].toString()))
            grid.asides.push_back({static_cast<Aside::Kind>(aside["kind"].toInt()), *area, aside["text"].toString()});
    for (const QJsonValue origin : details["origins"].toArray())
        grid.origins.push_back({origin["steps_up"].toInt(), origin["suffix"].toString()});
    for (const QJsonValue stored : details["page_parts"].toArray()) {
        PagePart& part = grid.pageParts.emplace_back(PagePart{
            PagePlace::parse(stored["place"].toString()).value_or(PagePlace()), {}, stored["turned"].toBool()});
        for (const QJsonValue edge : stored["edges"].toArray())
            part.edges.push_back(edge.toDouble());
    }
    grid.hasOwnHeader = details["own_header"].toBool();
}

// A block's counts are a JSON list. There may be millions of them, for which Qt's JSON is too slow.
QString listOfCounts(const std::vector<int>& counts)
{
    std::string list;
    for (const int count : counts)
        list.append(list.empty() ? "" : ",").append(std::to_string(count));
    return toQString('[' + list + ']');
}

std::vector<int> countsInList(const QByteArray& list)
{
    std::vector<int> counts;
    counts.reserve(list.count(',') + 1);
    const char* const end = list.constEnd();
    // Each number follows the bracket or a comma.
    for (const char* before = list.constBegin(); end - before > 2; before = std::find(before + 1, end, ','))
        std::from_chars(before + 1, end, counts.emplace_back());
    return counts;
}

Status insertBlock(Database& database, const Grid& grid, int index)
{
    const Block& block = grid.blocks[index];
    std::vector<int> idle;
    block.idleRows.forEach([&](int64_t row) { idle.push_back(static_cast<int>(row)); });
    return database.run("INSERT INTO grid_blocks VALUES (?, ?, ?, ?, ?)",
                        {sqlInteger(grid.id), index, block.rowCount, listOfCounts(block.filled), listOfCounts(idle)});
}

void addBlock(const QVariantList& row, Grid& grid)
{
    Block& block = grid.blocks.emplace_back(Block{.firstRow = grid.rowCount, .rowCount = row[1].toInt()});
    grid.rowCount += block.rowCount;
    block.filled = countsInList(row[2].toByteArray());
    for (const int idle : countsInList(row[3].toByteArray()))
        block.idleRows.set(std::clamp(idle, 0, block.rowCount));
}

Status failIfMisshapen(Database& database)
{
    const auto failIfAny = [&](const QString& fault, const QString& sql, const QVariantList& values) -> Status {
        CUPEL_ASSIGN(const std::vector<Row> found, database.rows(sql, values));
        return found.empty() ? Status() : fail(fault, tr("Restore it from a copy."));
    };
    CUPEL_TRY(failIfAny(tr("The project file is damaged: a stored sheet has an impossible size."),
                        "SELECT id FROM grids WHERE column_count NOT BETWEEN 0 AND ? UNION ALL "
                        "SELECT grid_id FROM grid_blocks WHERE row_count NOT BETWEEN 0 AND ?",
                        {limits::columns, Block::mostRows}));
    // A sheet that is purged has neither blocks nor chunks.
    return failIfAny(tr("The project file is damaged: a stored sheet has lost some of its rows."),
                     "SELECT grid_id FROM grid_blocks GROUP BY grid_id "
                     "HAVING min(block) != 0 OR max(block) != count(*) - 1 "
                     "OR grid_id NOT IN (SELECT id FROM grids) UNION ALL "
                     "SELECT id FROM grids WHERE id NOT IN (SELECT grid_id FROM grid_blocks) "
                     "AND EXISTS (SELECT 1 FROM chunks WHERE grid_id = grids.id)",
                     {});
}

} // namespace

Status insertBlob(Database& database, const BlobKey& key, const QByteArray& stored)
{
    if (key.column == BlobKey::pieceColumn)
        return database.run("INSERT INTO original_pieces VALUES (?, ?, ?)", {sqlInteger(key.owner), key.block, stored});
    return database.run("INSERT INTO chunks (grid_id, block, column_index, data) VALUES (?, ?, ?, ?)",
                        {sqlInteger(key.owner), key.block, key.column, stored});
}

Status deleteBlobsFrom(Database& database, int64_t firstId)
{
    CUPEL_TRY(database.run("DELETE FROM chunks WHERE grid_id >= ?", {sqlInteger(firstId)}));
    return database.run("DELETE FROM original_pieces WHERE original_id >= ?", {sqlInteger(firstId)});
}

Status insertGrid(Database& database, const Grid& grid, int64_t originalId)
{
    CUPEL_TRY(
        database.run("INSERT INTO grids VALUES (?, ?, ?, ?, ?)",
                     {sqlInteger(grid.id), sqlInteger(originalId), grid.sheet, grid.columnCount, detailsOf(grid)}));
    for (int block = 0; block < std::ssize(grid.blocks); ++block)
        CUPEL_TRY(insertBlock(database, grid, block));
    for (const GridFlaw& flaw : grid.flaws)
        CUPEL_TRY(database.run(
            "INSERT OR REPLACE INTO grid_flaws VALUES (?, ?, ?, ?)",
            {sqlInteger(grid.id), sqlInteger(flaw.cell.row), flaw.cell.column, static_cast<int>(flaw.flaw)}));
    return {};
}

Result<std::map<int64_t, GridPtr>> selectGrids(Database& database)
{
    CUPEL_TRY(failIfMisshapen(database));
    std::map<int64_t, Grid> grids;
    // Most have none, and there may be thousands.
    const QString noDetails = detailsOf({});
    CUPEL_TRY(database.each(
        "SELECT id, sheet, column_count, nullif(details, ?) FROM grids", {noDetails}, [&](const QVariantList& row) {
            Grid& grid = grids[row[0].toLongLong()];
            grid = {.id = row[0].toLongLong(), .sheet = row[1].toString(), .columnCount = row[2].toInt()};
            if (!row[3].isNull())
                readDetails(row[3].toByteArray(), grid);
        }));
    CUPEL_TRY(database.each("SELECT grid_id, row_count, CAST(filled_cells AS BLOB), CAST(idle_rows AS BLOB) "
                            "FROM grid_blocks ORDER BY grid_id, block",
                            {}, [&](const QVariantList& row) { addBlock(row, grids[row[0].toLongLong()]); }));
    CUPEL_TRY(database.each("SELECT grid_id, row_index, column_index, flaw FROM grid_flaws ORDER BY 1, 2, 3", {},
                            [&](const QVariantList& row) {
                                grids[row[0].toLongLong()].flaws.push_back(
                                    {{row[1].toLongLong(), row[2].toInt()}, static_cast<Flaw>(row[3].toInt())});
                            }));
    std::map<int64_t, GridPtr> shared;
    for (auto& [id, grid] : grids)
        shared[id] = std::make_shared<const Grid>(std::move(grid));
    return shared;
}

} // namespace cupel
