#include "core/release/repair.h"

#include "core/base/text.h"
#include "core/catalog/rows.h"
#include "core/read/options.h"
#include "core/release/verify.h"
#include "core/store/codec.h"
#include "core/store/grid_rows.h"
#include "core/store/grid_writer.h"

namespace cupel {
namespace {

/// Each set that the original was ever read with, by the log.
Result<QList<OptionText>> optionsUsedFor(Project& project, int64_t originalId)
{
    QList<OptionText> all;
    CUPEL_TRY(project.query([&](Database& database) {
        return database.each("SELECT DISTINCT json_extract(row_after, '$.read_options') FROM command_changes "
                             "WHERE table_name = 'deliveries' AND json_extract(row_after, '$.original_id') = ?",
                             {sqlInteger(originalId)},
                             [&](const QVariantList& row) { restore(row[0], all.emplace_back()); });
    }));
    return all;
}

bool agrees(const ChunkStore& store, const Grid& grid, const ChunkStore& scratch, const Grid& again)
{
    const auto shapeOf = [](const Block& block) { return std::tie(block.rowCount, block.filled, block.idleRows); };
    if (grid.sheet != again.sheet || grid.origins.size() != again.origins.size() ||
        !std::ranges::equal(grid.blocks, again.blocks, {}, shapeOf, shapeOf))
        return false;
    for (int block = 0; block < std::ssize(grid.blocks); ++block)
        for (const int column : chunksOf(grid, block))
            if (const Result<ChunkPtr> left = store.chunk(grid, block, column),
                made = scratch.chunk(again, block, column);
                !made || (left && encodeChunk(**left) != encodeChunk(**made)))
                return false;
    return true;
}

Status replaceBlock(Database& database, const Grid& grid, int block, const ChunkStore& scratch, const Grid& again)
{
    CUPEL_TRY(database.run("DELETE FROM chunks WHERE grid_id = ? AND block = ?", {sqlInteger(grid.id), block}));
    for (const int column : chunksOf(grid, block)) {
        CUPEL_ASSIGN(const ChunkPtr chunk, scratch.chunk(again, block, column));
        CUPEL_TRY(insertBlob(database, {grid.id, block, column}, encodeChunk(*chunk)));
    }
    return {};
}

Status mend(Project& project, const Bronze& bronze, const DamagedGrid& damaged, const Job& job)
{
    const StreamOpener original = openerOf(*bronze.store, bronze.received->originals.at(damaged.originalId));
    CUPEL_ASSIGN(const QList<OptionText> used, optionsUsedFor(project, damaged.originalId));
    for (const OptionText& text : used) {
        ChunkStore scratch;
        CUPEL_ASSIGN(const Options options, parseOptions(text));
        CUPEL_ASSIGN(const Sheets sheets, readIntoStore(scratch, original, options.read, job));
        const auto again = std::ranges::find_if(
            sheets.grids, [&](const GridPtr& one) { return agrees(*bronze.store, *damaged.grid, scratch, *one); });
        if (again == sheets.grids.end())
            continue;
        return project.store([&](Database& database) -> Status {
            for (const int block : damaged.blocks)
                CUPEL_TRY(replaceBlock(database, *damaged.grid, block, scratch, **again));
            return {};
        });
    }
    return fail(tr("Its original no longer reads as the cells that are left."), tr("Restore the project from a copy."));
}

} // namespace

Result<Report> repairProject(Project& project, Job& job)
{
    // Opened anew, so that no cache hides the damage.
    CUPEL_ASSIGN(const ProjectPtr fresh, Project::open(project.path(), Access::Read));
    CUPEL_ASSIGN(const ChunkSurvey survey, surveyChunks(*fresh, job));
    Report report;
    for (const DamagedGrid& damaged : survey.damaged) {
        const Status mended = mend(project, *survey.bronze, damaged, job);
        CUPEL_TRY(job.failIfCancelled());
        if (mended)
            report.notices << tr("%1: its damaged cells are rebuilt from the original.").arg(damaged.title);
        else
            report.errors.push_back({mended.error().cause, mended.error().remedy, damaged.title});
    }
    if (!report.notices.isEmpty())
        report.name = tr("Repair");
    if (survey.damaged.empty())
        report.notices << tr("No stored cells are damaged.");
    return report;
}

} // namespace cupel
