#pragma once

#include "core/base/job.h"
#include "core/engine/project.h"

#include <QStringList>

namespace cupel {

struct DamagedGrid {
    GridPtr grid;
    int64_t originalId = 0;
    /// Its file's name, and its sheet's.
    QString title;
    std::vector<int> blocks;
    /// One for each block.
    QStringList causes;
};

struct ChunkSurvey {
    /// It has the store and the grids, but no tables.
    BronzePtr bronze;
    int64_t count = 0;
    std::vector<DamagedGrid> damaged;
};

/// The columns of a block that have a chunk.
std::vector<int> chunksOf(const Grid& grid, int block);
/// Reads every chunk of the project.
Result<ChunkSurvey> surveyChunks(Project& project, const Job& job);

struct Verification {
    QStringList damage;
    /// Saved queries, and releases that another version of Cupel made, that rebuild differently. That is no damage.
    QStringList differences;
    /// No damage either. They are looked for only if nothing is damaged.
    std::vector<ChangedReading> changedReadings;
    /// "Checked 11 originals, 160 chunks and 2 releases".
    QString summary;

    /// The differences and the changed readings.
    QStringList notices() const;
    bool offersRereading() const { return std::ranges::any_of(changedReadings, &ChangedReading::isReadable); }
};

/// Opens the file anew, so that nothing comes from a cache. Checks SQLite's own structure, each original against its
/// hash and each chunk against its checksum, rebuilds each release from bronze, and reads each original again.
Result<Verification> verifyProject(const QString& path, Job& job);

} // namespace cupel
