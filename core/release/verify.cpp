#include "core/release/verify.h"

#include "core/catalog/references.h"
#include "core/release/release_checker.h"
#include "core/store/codec.h"
#include "core/store/sha256.h"

namespace cupel {
namespace {

/// For an original that no delivery has any more, there is only its id.
QString nameOfOriginal(const Catalog& catalog, int64_t id)
{
    const auto delivery = std::ranges::find(catalog.all<Delivery>(), id, &Delivery::originalId);
    return delivery == catalog.all<Delivery>().end() ? tr("original %1").arg(id) : delivery->fileName;
}

/// All but those that were purged.
Result<int64_t> checkOriginals(Project& project, Verification& found, const Job& job)
{
    std::vector<Row> originals;
    CUPEL_TRY(project.query([&](Database& database) -> Status {
        CUPEL_ASSIGN(
            originals,
            database.rows("SELECT id, sha256 FROM originals WHERE id IN (SELECT original_id FROM deliveries UNION "
                          "SELECT original_id FROM release_originals UNION SELECT original_id FROM original_pieces)"));
        return {};
    }));
    for (const Row& original : originals) {
        CUPEL_TRY(job.failIfCancelled());
        Sha256 hash;
        CUPEL_TRY(project.query([&](Database& database) {
            return database.each(
                "SELECT data FROM original_pieces WHERE original_id = ? ORDER BY piece", {original["id"]},
                [&](const QVariantList& row) { hash.add(decompress(row[0].toByteArray()).value_or("")); });
        }));
        if (hash.finish() != original["sha256"].toString())
            found.damage << tr("%1: the stored original does not have its hash.")
                                .arg(nameOfOriginal(*project.catalog(), original["id"].toLongLong()));
    }
    return std::ssize(originals);
}

} // namespace

std::vector<int> chunksOf(const Grid& grid, int block)
{
    std::vector<int> columns;
    for (int column = originColumn; column < grid.columnCount; ++column)
        if (column == originColumn ? grid.hasOrigins() : grid.blocks[block].hasChunk(column))
            columns.push_back(column);
    return columns;
}

Result<ChunkSurvey> surveyChunks(Project& project, const Job& job)
{
    // With no tables to build, this gives the store and the grids even if their cells are damaged.
    const auto clear = [](Edit& edit) {
        edit.removeIf<DeliveryTable>([](const DeliveryTable&) { return true; });
        return Status();
    };
    Job building;
    CUPEL_ASSIGN(const SnapshotPtr bare, project.preview(mainDataset, clear, building));
    std::map<int64_t, int64_t> originalOf;
    CUPEL_TRY(project.query([&](Database& database) {
        return database.each("SELECT id, original_id FROM grids", {},
                             [&](const QVariantList& row) { originalOf[row[0].toLongLong()] = row[1].toLongLong(); });
    }));
    ChunkSurvey survey{bare->silver->bronze};
    for (const auto& [id, grid] : survey.bronze->received->grids) {
        DamagedGrid damaged{grid, originalOf[id]};
        for (int block = 0; block < std::ssize(grid->blocks); ++block) {
            CUPEL_TRY(job.failIfCancelled());
            for (const int column : chunksOf(*grid, block)) {
                ++survey.count;
                if (const Result<ChunkPtr> chunk = survey.bronze->store->chunk(*grid, block, column); !chunk) {
                    damaged.blocks.push_back(block);
                    damaged.causes << chunk.error().cause;
                    break;
                }
            }
        }
        if (damaged.blocks.empty())
            continue;
        damaged.title = (nameOfOriginal(*project.catalog(), damaged.originalId) + ' ' + grid->sheet).trimmed();
        survey.damaged.push_back(std::move(damaged));
    }
    return survey;
}

QStringList Verification::notices() const
{
    QStringList lines;
    for (const ChangedReading& changed : changedReadings)
        lines << changed.text;
    return lines + differences;
}

Result<Verification> verifyProject(const QString& path, Job& job)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(path, Access::Read));
    project->ignoreScanCache();
    Verification found;
    CUPEL_TRY(project->query([&](Database& database) {
        return database.each("PRAGMA integrity_check(10)", {}, [&](const QVariantList& row) {
            if (row[0].toString() != "ok")
                found.damage << tr("The file's structure is damaged: %1.").arg(row[0].toString());
        });
    }));
    CUPEL_ASSIGN(const int64_t originals, checkOriginals(*project, found, job));
    CUPEL_ASSIGN(const ChunkSurvey chunks, surveyChunks(*project, job));
    for (const DamagedGrid& damaged : chunks.damaged)
        for (const QString& cause : damaged.causes)
            found.damage << damaged.title + ": " + cause;
    for (const PackedReference& packed : project->catalog()->all<PackedReference>())
        if (cellsOfReference(*project->catalog(), packed.reference).size() == 0)
            found.damage << tr("The reference table %1 is damaged. Load it again.").arg(inQuotes(packed.reference));
    CUPEL_ASSIGN(const std::vector<Release> releases, releasesOf(*project));
    ReleaseChecker checker(*project, found, job);
    for (const Release& release : releases) {
        if (const Status checked = checker.check(release); !checked)
            found.damage << tr("Release %1: %2").arg(release.name, checked.error().cause);
        CUPEL_TRY(job.failIfCancelled());
    }
    if (found.damage.isEmpty()) {
        CUPEL_ASSIGN(found.changedReadings, project->changedReadings(job));
    }
    found.summary = tr("Checked %1, %2 and %3.")
                        .arg(counted(originals, tr("%1 original"), tr("%1 originals")),
                             counted(chunks.count, tr("%1 chunk"), tr("%1 chunks")),
                             counted(std::ssize(releases), tr("%1 release"), tr("%1 releases")));
    return found;
}

} // namespace cupel
