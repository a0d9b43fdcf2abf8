#pragma once

#include "core/read/grid.h"
#include "core/store/chunk_cache.h"
#include "core/store/project_file.h"

#include <atomic>
#include <future>

namespace cupel {

/// The compressed chunks of grids and pieces of originals. Thread-safe, with one ingest at a time.
///
/// New ones are staged in memory and written in batches. They belong to the project only once the row of their grid or
/// original is committed. Ids ascend, so what a failed ingest or a crash leaves is everything from some id on.
class ChunkStore {
public:
    /// With no file, all stays in memory. Ids are given out from `firstFreeId`.
    explicit ChunkStore(std::shared_ptr<ProjectFile> file = nullptr, int64_t firstFreeId = 1);

    /// The block must have such a chunk.
    Result<ChunkPtr> chunk(const Grid& grid, int block, int column) const;
    /// Gets the cells of those that are small in one go, for chunk() to find. It is for chunk() to report a failure.
    void fetchSmall(std::span<const Grid* const> grids) const;
    Result<QByteArray> piece(int64_t originalId, int piece) const;
    /// Of all that the project's file holds of it, but its id. Unless they are many, the bytes of its chunks are kept
    /// until each is first read.
    Result<std::string> digestOfGrid(const Grid& grid) const;

    /// An id for a grid or an original.
    int64_t newId() { return m_nextId++; }
    int64_t nextId() const { return m_nextId; }

    /// Takes encoded bytes, and starts to write a batch when there is one.
    Status stage(const BlobKey& key, QByteArray stored);
    Status flush();
    /// It does not wait for the file, in which erasing takes as long as writing did. What stays there belongs to
    /// nothing.
    void discardFrom(int64_t firstId);

private:
    using Blobs = std::map<BlobKey, QByteArray>;

    /// What is stored under the key, or the whole block that has it; no bytes if there is neither.
    Result<std::pair<BlobKey, QByteArray>> fetch(const BlobKey& key) const;
    /// The chunk alone, if digestOfGrid() has kept it and it is sound; or null.
    ChunksPtr takeReadAhead(const BlobKey& key, int rowCount) const;
    Status writeStaged();
    /// Call it with `m_flushing` held.
    Status finishWriting();
    Failure damage(const QString& what) const;

    std::shared_ptr<ProjectFile> m_file;
    std::atomic<int64_t> m_nextId;
    mutable ChunkCache m_cache;
    mutable std::mutex m_mutex;
    std::mutex m_flushing;
    mutable Blobs m_readAhead;
    Blobs m_staged;
    size_t m_stagedBytes = 0;
    /// Last, so that it ends before what it uses.
    std::future<Status> m_writing;
};

/// Reads single cells of a grid, fastest down a column. After a failure it gives empty cells and keeps the error.
class GridCursor {
public:
    GridCursor(const ChunkStore& store, const Grid& grid) : m_store(&store), m_grid(&grid) {}

    /// Empty outside the grid. The text lasts until the next call.
    [[gnu::always_inline]] CellText at(CellPosition cell)
    {
        if (cell.column != m_column || cell.row < m_firstRow || cell.row >= m_endRow)
            moveTo(cell);
        return m_chunk ? m_chunk->cell(cell.row - m_firstRow) : CellText();
    }

    /// That of the last cell, or null; and the rows that it has.
    const TextColumn* chunk() const { return m_chunk.get(); }
    int64_t firstRow() const { return m_firstRow; }
    int64_t endRow() const { return m_endRow; }

    const Status& status() const { return m_status; }

private:
    void moveTo(CellPosition cell);

    const ChunkStore* m_store;
    const Grid* m_grid;
    ChunkPtr m_chunk;
    int m_column = 0;
    int64_t m_firstRow = 0;
    int64_t m_endRow = 0;
    Status m_status;
};

} // namespace cupel
