#include "core/store/chunk_store.h"

#include "core/base/text.h"
#include "core/read/limits.h"
#include "core/store/codec.h"

namespace cupel {
namespace {

constexpr size_t cacheBytes = 96 * limits::mebibyte;
constexpr size_t batchBytes = 8 * limits::mebibyte;

/// Up to this many cells, a grid costs less to fetch whole than column by column.
constexpr int64_t smallGridCells = 50'000;

Status insertBlob(Database& database, const BlobKey& key, const QByteArray& stored)
{
    if (key.column == BlobKey::pieceColumn)
        return database.run("INSERT INTO original_pieces VALUES (?, ?, ?)", {sqlInteger(key.owner), key.block, stored});
    return database.run("INSERT INTO chunks (grid_id, block, column_index, data) VALUES (?, ?, ?, ?)",
                        {sqlInteger(key.owner), key.block, key.column, stored});
}

} // namespace

ChunkStore::ChunkStore(std::shared_ptr<ProjectFile> file, int64_t firstFreeId)
    : m_file(std::move(file)), m_nextId(firstFreeId), m_cache(cacheBytes)
{
}

Result<ChunkPtr> ChunkStore::chunk(const Grid& grid, int block, int column) const
{
    ChunkPtr wanted = m_cache.find({grid.id, block, column});
    if (wanted)
        return wanted;
    const bool isSmall = grid.rowCount * grid.columnCount <= smallGridCells;
    CUPEL_ASSIGN(const Blobs blobs,
                 fetch({grid.id, block, isSmall ? originColumn : column}, isSmall ? grid.columnCount : column));
    for (const auto& [key, stored] : blobs) {
        std::optional<TextColumn> cells = decodeChunk(stored, grid.blocks[block].rowCount);
        if (!cells)
            continue;
        const auto chunk = std::make_shared<const TextColumn>(std::move(*cells));
        m_cache.insert(key, chunk);
        if (key.column == column)
            wanted = chunk;
    }
    if (!wanted)
        return damage(tr("The cells stored from %1 down are damaged.")
                          .arg(toQString(cellName({grid.blocks[block].firstRow, std::max(0, column)}))));
    return wanted;
}

Result<QByteArray> ChunkStore::piece(int64_t originalId, int piece) const
{
    CUPEL_ASSIGN(const Blobs blobs, fetch({originalId, piece, BlobKey::pieceColumn}, BlobKey::pieceColumn));
    const std::optional<std::string> bytes = blobs.empty() ? std::nullopt : decompress(blobs.begin()->second);
    if (!bytes || bytes->empty())
        return damage(tr("The stored original is damaged."));
    return QByteArray::fromStdString(*bytes);
}

Status ChunkStore::stage(const BlobKey& key, QByteArray stored)
{
    {
        const std::lock_guard lock(m_mutex);
        m_stagedBytes += stored.size();
        m_staged[key] = std::move(stored);
        if (m_stagedBytes < batchBytes)
            return {};
    }
    return flush();
}

Status ChunkStore::flush()
{
    if (!m_file)
        return {};
    const std::lock_guard flushing(m_flushing);
    std::unique_lock lock(m_mutex);
    const Blobs batch = m_staged;
    m_stagedBytes = 0;
    lock.unlock();
    if (batch.empty())
        return {};
    CUPEL_TRY(m_file->write([&](Database& database) -> Status {
        for (const auto& [key, stored] : batch)
            CUPEL_TRY(insertBlob(database, key, stored));
        return {};
    }));
    lock.lock();
    for (const auto& blob : batch)
        m_staged.erase(blob.first);
    return {};
}

Status ChunkStore::discardFrom(int64_t firstId)
{
    {
        const std::lock_guard lock(m_mutex);
        m_staged.erase(m_staged.lower_bound({firstId, 0, BlobKey::pieceColumn}), m_staged.end());
    }
    if (!m_file)
        return {};
    return m_file->write([&](Database& database) -> Status {
        CUPEL_TRY(database.run("DELETE FROM chunks WHERE grid_id >= ?", {sqlInteger(firstId)}));
        return database.run("DELETE FROM original_pieces WHERE original_id >= ?", {sqlInteger(firstId)});
    });
}

Result<ChunkStore::Blobs> ChunkStore::fetch(const BlobKey& first, int lastColumn) const
{
    Blobs blobs;
    {
        const std::lock_guard lock(m_mutex);
        blobs.insert(m_staged.lower_bound(first), m_staged.upper_bound({first.owner, first.block, lastColumn}));
    }
    if (!m_file || (!blobs.empty() && first.column == lastColumn))
        return blobs;
    const auto take = [&](const QVariantList& row) {
        blobs[{first.owner, first.block, row[0].toInt()}] = row[1].toByteArray();
    };
    CUPEL_TRY(m_file->read([&](Database& database) {
        if (first.column == BlobKey::pieceColumn)
            return database.each("SELECT ?, data FROM original_pieces WHERE original_id = ? AND piece = ?",
                                 {first.column, sqlInteger(first.owner), first.block}, take);
        return database.each(
            "SELECT column_index, data FROM chunks WHERE grid_id = ? AND block = ? AND column_index BETWEEN ? AND ?",
            {sqlInteger(first.owner), first.block, first.column, lastColumn}, take);
    }));
    return blobs;
}

Failure ChunkStore::damage(const QString& what) const
{
    return fail(what, tr("Restore the project from a copy."), m_file ? m_file->path() : QString());
}

void GridCursor::moveTo(CellPosition cell)
{
    m_chunk = nullptr;
    m_firstRow = m_endRow = 0;
    if (!m_status || cell.row < 0 || cell.row >= m_grid->rowCount)
        return;
    const int index = m_grid->blockOf(cell.row);
    const Block& block = m_grid->blocks[index];
    m_column = cell.column;
    m_firstRow = block.firstRow;
    m_endRow = block.firstRow + block.rowCount;
    if (cell.column == originColumn ? m_grid->origins.empty() : !block.hasChunk(cell.column))
        return;
    if (Result<ChunkPtr> chunk = m_store->chunk(*m_grid, index, cell.column))
        m_chunk = std::move(*chunk);
    else
        m_status = Failure(std::move(chunk.error()));
}

} // namespace cupel
