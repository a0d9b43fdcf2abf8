#include "core/store/chunk_store.h"

#include "core/base/text.h"
#include "core/read/limits.h"
#include "core/store/codec.h"
#include "core/store/grid_rows.h"

namespace cupel {
namespace {

constexpr size_t cacheBytes = 80 * limits::mebibyte;
constexpr size_t batchBytes = 8 * limits::mebibyte;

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
    CUPEL_ASSIGN(const auto found, fetch({grid.id, block, column}));
    const auto keep = [&](int index, TextColumn cells) {
        auto chunk = std::make_shared<const TextColumn>(std::move(cells));
        m_cache.insert({grid.id, block, index}, chunk);
        if (index == column)
            wanted = std::move(chunk);
    };
    const int rows = grid.blocks[block].rowCount;
    if (found.first.column == BlobKey::packedColumn) {
        std::vector<TextColumn> all = decodeChunks(found.second, rows).value_or(std::vector<TextColumn>());
        for (int i = 0; i < std::ssize(all); ++i)
            if (all[i].size() > 0)
                keep(originColumn + i, std::move(all[i]));
    } else if (std::optional<TextColumn> cells = decodeChunk(found.second, rows)) {
        keep(column, std::move(*cells));
    }
    if (!wanted)
        return fail(tr("The cells stored from %1 down are damaged.")
                        .arg(toQString(cellName({grid.blocks[block].firstRow, std::max(0, column)}))),
                    tr("Repair the project, which rebuilds them from the original."),
                    m_file ? m_file->path() : QString());
    return wanted;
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

Status ChunkStore::discardFrom(int64_t firstId)
{
    const std::lock_guard flushing(m_flushing);
    // A batch that failed is still staged, so what stays of it is written, or fails, with the next.
    std::ignore = finishWriting();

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

Result<std::pair<BlobKey, QByteArray>> ChunkStore::fetch(const BlobKey& key) const
{
    {
        const std::lock_guard lock(m_mutex);
        for (const int column : {key.column, BlobKey::packedColumn})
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
            "SELECT column_index, data FROM chunks WHERE grid_id = ? AND block = ? AND column_index IN (?, ?)",
            {sqlInteger(key.owner), key.block, key.column, BlobKey::packedColumn}, take);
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
