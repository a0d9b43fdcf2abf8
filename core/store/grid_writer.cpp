#include "core/store/grid_writer.h"

#include "core/read/formats.h"
#include "core/store/codec.h"

namespace cupel {
namespace {

/// Compresses blocks on a second thread while the reader goes on. A file of one block starts no thread.
class GridWriter : public BlockSink {
public:
    GridWriter(ChunkStore& store, const Job& job) : m_store(store), m_job(job) {}

    int64_t newGridId() override { return m_store.newId(); }

    Status take(int64_t gridId, int block, std::vector<TextColumn> columns, TextColumn rowOrigins) override
    {
        CUPEL_TRY(m_job.failIfCancelled());
        columns.insert(columns.begin(), std::move(rowOrigins));
        if (block == 0)
            return write(gridId, block, columns);
        if (!m_thread)
            m_thread.emplace(2);
        m_thread->post([this, gridId, block, columns = std::move(columns)] {
            Status status = write(gridId, block, columns);
            const std::lock_guard lock(m_mutex);
            if (m_outcome)
                m_outcome = std::move(status);
        });
        const std::lock_guard lock(m_mutex);
        return m_outcome;
    }

    Status takeSparse(int64_t gridId, int block, const SparseCells& cells) override
    {
        CUPEL_TRY(m_job.failIfCancelled());
        return cells.isEmpty() ? Status()
                               : m_store.stage({gridId, block, BlobKey::sparseColumn}, encodeCounted(cells.sorted()));
    }

    Status finish()
    {
        m_thread.reset();
        return m_outcome;
    }

private:
    Status write(int64_t gridId, int block, const std::vector<TextColumn>& fromOrigins)
    {
        // A small file costs less to store and to fetch whole than column by column.
        constexpr size_t mostPackedBytes = 64'000;
        size_t bytes = 0;
        for (const TextColumn& column : fromOrigins)
            bytes += column.size() + column.bytes().size();
        if (bytes > 0 && bytes <= mostPackedBytes)
            return m_store.stage({gridId, block, BlobKey::packedColumn}, encodeChunks(fromOrigins));
        for (int i = 0; i < std::ssize(fromOrigins); ++i)
            if (fromOrigins[i].size() > 0)
                CUPEL_TRY(m_store.stage({gridId, block, originColumn + i}, encodeChunk(fromOrigins[i])));
        return {};
    }

    ChunkStore& m_store;
    const Job& m_job;
    std::mutex m_mutex;
    Status m_outcome;
    std::optional<SerialThread> m_thread;
};

} // namespace

Result<Sheets> readIntoStore(ChunkStore& store, const StreamOpener& open, const ReadOptions& options, const Job& job,
                             int64_t rowLimit)
{
    GridWriter writer(store, job);
    GridBuilder builder(writer, rowLimit);
    Sheets sheets;
    CUPEL_ASSIGN(sheets.readAs, readGrids(open, options, builder));
    CUPEL_TRY(writer.finish());
    for (Grid& grid : builder.takeGrids())
        sheets.grids.push_back(std::make_shared<const Grid>(std::move(grid)));
    return sheets;
}

Result<GridPtr> storeGrid(ChunkStore& store, const std::function<Status(GridBuilder&)>& write, const Job& job)
{
    GridWriter writer(store, job);
    GridBuilder builder(writer);
    CUPEL_TRY(write(builder));
    CUPEL_TRY(writer.finish());
    return std::make_shared<const Grid>(std::move(builder.takeGrids().front()));
}

} // namespace cupel
