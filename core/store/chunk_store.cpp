#include "core/store/chunk_store.h"

#include "core/base/interner.h"
#include "core/base/packing.h"
#include "core/base/text.h"
#include "core/read/limits.h"
#include "core/read/sparse_cells.h"
#include "core/store/codec.h"
#include "core/store/grid_rows.h"

namespace cupel {
namespace {

constexpr size_t decodedBytes = 80 * limits::mebibyte;
constexpr size_t batchBytes = 8 * limits::mebibyte;
constexpr size_t mostReadAheadBytes = 12 * limits::mebibyte;

/// None if the blob is damaged.
ChunksPtr chunksIn(const QByteArray& stored, int column, int rows)
{
    std::vector<TextColumn> chunks;
    if (column == BlobKey::sparseColumn)
        chunks = decodeCounted(stored).value_or(std::vector<TextColumn>());
    else if (column == BlobKey::packedColumn)
        chunks = decodeChunks(stored, rows).value_or(std::vector<TextColumn>());
    else if (std::optional<TextColumn> cells = decodeChunk(stored, rows))
        chunks.push_back(std::move(*cells));
    return std::make_shared<const std::vector<TextColumn>>(std::move(chunks));
}

} // namespace

ChunkStore::ChunkStore(std::shared_ptr<ProjectFile> file, int64_t firstFreeId)
    : m_file(std::move(file)), m_nextId(firstFreeId), m_cache(decodedBytes)
{
}

Result<ChunkPtr> ChunkStore::chunk(const Grid& grid, int block, int column) const
{
    const BlobKey own{grid.id, block, column};
    const BlobKey packed{grid.id, block, BlobKey::packedColumn};
    const bool isLarge = grid.blocks.size() > 1;
    BlobKey key = isLarge ? own : packed;
    ChunksPtr chunks = m_cache.find(key);
    if (!chunks)
        chunks = m_cache.find(key = isLarge ? packed : own);
    if (!chunks)
        chunks = m_cache.find(key = {grid.id, block, BlobKey::sparseColumn});
    if (!chunks)
        chunks = takeReadAhead(key = own, grid.blocks[block].rowCount);
    if (!chunks) {
        CUPEL_ASSIGN(const auto found, fetch(own));
        key = found.first;
        chunks = chunksIn(found.second, key.column, grid.blocks[block].rowCount);
        if (!chunks->empty())
            m_cache.insert(key, chunks);
    }
    if (key.column == BlobKey::sparseColumn) {
        std::vector<TextColumn> one;
        one.push_back(columnAmong(*chunks, column, grid.blocks[block].rowCount));
        chunks = std::make_shared<const std::vector<TextColumn>>(std::move(one));
    }
    const size_t index = key.column == BlobKey::packedColumn ? column - originColumn : 0;
    if (index >= chunks->size() || (*chunks)[index].size() == 0)
        return fail(tr("The cells stored from %1 down are damaged.")
                        .arg(toQString(cellName({grid.blocks[block].firstRow, std::max(0, column)}))),
                    tr("Repair the project, which rebuilds them from the original."),
                    m_file ? m_file->path() : QString());
    return ChunkPtr(chunks, &(*chunks)[index]);
}

ChunksPtr ChunkStore::takeReadAhead(const BlobKey& key, int rowCount) const
{
    std::unique_lock lock(m_mutex);
    const Blobs::node_type blob = m_readAhead.extract(key);
    lock.unlock();
    ChunksPtr chunks = blob ? chunksIn(blob.mapped(), key.column, rowCount) : nullptr;
    if (!chunks || chunks->empty())
        return nullptr;
    m_cache.insert(key, chunks);
    return chunks;
}

void ChunkStore::fetchSmall(std::span<const Grid* const> grids) const
{
    std::vector<QByteArray> blobs(grids.size());
    if (!m_file)
        return;
    std::ignore = m_file->read([&](Database& database) -> Status {
        for (size_t i = 0; i < grids.size(); ++i) {
            if (grids[i]->blocks.size() != 1)
                continue;
            CUPEL_ASSIGN(const QVariant data,
                         database.value("SELECT data FROM chunks WHERE grid_id = ? AND block = 0 AND column_index = ?",
                                        {sqlInteger(grids[i]->id), BlobKey::packedColumn}));
            blobs[i] = data.toByteArray();
        }
        return {};
    });
    for (size_t i = 0; i < grids.size(); ++i) {
        if (blobs[i].isEmpty())
            continue;
        if (const ChunksPtr chunks = chunksIn(blobs[i], BlobKey::packedColumn, grids[i]->blocks.front().rowCount);
            !chunks->empty())
            m_cache.insert({grids[i]->id, 0, BlobKey::packedColumn}, chunks);
    }
}

Result<std::string> ChunkStore::digestOfGrid(const Grid& grid) const
{
    Packer all;
    const auto take = [&](const QVariantList& row) {
        for (const QVariant& value : row)
            all(digestOf(bytesIn(value.toByteArray())));
    };
    Blobs blobs;
    size_t bytes = 0;
    const auto takeChunk = [&](const QVariantList& row) {
        take(row);
        const QByteArray& blob = blobs[{grid.id, row[0].toInt(), row[1].toInt()}] = row[2].toByteArray();
        bytes += blob.size();
        if (bytes > mostReadAheadBytes)
            blobs.clear();
    };
    CUPEL_TRY(m_file->read([&](Database& database) -> Status {
        for (const char* sql :
             {"SELECT sheet, column_count, details FROM grids WHERE id = ?",
              "SELECT row_count, filled_cells, idle_rows FROM grid_blocks WHERE grid_id = ? ORDER BY block",
              "SELECT row_index, column_index, flaw FROM grid_flaws WHERE grid_id = ? ORDER BY 1, 2, 3"}) {
            CUPEL_TRY(database.each(sql, {sqlInteger(grid.id)}, take));
            all(all.bytes().size());
        }
        return database.each("SELECT block, column_index, data FROM chunks WHERE grid_id = ? ORDER BY 1, 2",
                             {sqlInteger(grid.id)}, takeChunk);
    }));
    const std::lock_guard lock(m_mutex);
    for (const auto& blob : m_readAhead)
        bytes += blob.second.size();
    if (bytes <= mostReadAheadBytes)
        m_readAhead.merge(blobs);
    return digestOf(all.bytes());
}

Result<QByteArray> ChunkStore::piece(int64_t originalId, int piece) const
{
    CUPEL_ASSIGN(const auto found, fetch({originalId, piece, BlobKey::pieceColumn}));
    const std::optional<std::string> bytes = decompress(found.second);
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
        if (m_stagedBytes < batchBytes || !m_file)
            return {};
        m_stagedBytes = 0;
    }
    const std::lock_guard flushing(m_flushing);
    CUPEL_TRY(finishWriting());
    m_writing = std::async(std::launch::async, &ChunkStore::writeStaged, this);
    return {};
}

Status ChunkStore::finishWriting()
{
    return m_writing.valid() ? m_writing.get() : Status();
}

Status ChunkStore::flush()
{
    const std::lock_guard flushing(m_flushing);
    CUPEL_TRY(finishWriting());
    return m_file ? writeStaged() : Status();
}

Status ChunkStore::writeStaged()
{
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

void ChunkStore::discardFrom(int64_t firstId)
{
    const std::lock_guard flushing(m_flushing);
    // A batch that failed is still staged, so what stays of it is written, or fails, with the next.
    std::ignore = finishWriting();
    {
        const std::lock_guard lock(m_mutex);
        m_staged.erase(m_staged.lower_bound({firstId, 0, BlobKey::pieceColumn}), m_staged.end());
    }
    if (m_file)
        m_file->writeLater([firstId](Database& database) { return deleteBlobsFrom(database, firstId); });
}

Result<std::pair<BlobKey, QByteArray>> ChunkStore::fetch(const BlobKey& key) const
{
    {
        const std::lock_guard lock(m_mutex);
        for (const int column : {key.column, BlobKey::packedColumn, BlobKey::sparseColumn})
            if (const auto staged = m_staged.find({key.owner, key.block, column}); staged != m_staged.end())
                return *staged;
    }
    std::pair found(key, QByteArray());
    const auto take = [&](const QVariantList& row) {
        found = {{key.owner, key.block, row[0].toInt()}, row[1].toByteArray()};
    };
    const auto select = [&](Database& database) {
        if (key.column == BlobKey::pieceColumn)
            return database.each("SELECT ?, data FROM original_pieces WHERE original_id = ? AND piece = ?",
                                 {key.column, sqlInteger(key.owner), key.block}, take);
        return database.each(
            "SELECT column_index, data FROM chunks WHERE grid_id = ? AND block = ? AND column_index IN (?, ?, ?)",
            {sqlInteger(key.owner), key.block, key.column, BlobKey::packedColumn, BlobKey::sparseColumn}, take);
    };
    CUPEL_TRY(m_file ? m_file->readOnce(select) : Status());
    return found;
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
    if (cell.column == originColumn ? !m_grid->hasOrigins() : !block.hasChunk(cell.column))
        return;
    if (Result<ChunkPtr> chunk = m_store->chunk(*m_grid, index, cell.column))
        m_chunk = std::move(*chunk);
    else
        m_status = Failure(std::move(chunk.error()));
}

} // namespace cupel
