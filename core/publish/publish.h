#pragma once

#include "core/engine/project.h"

namespace cupel {

enum class Engine : uint8_t { DuckDb, Spark };
/// In the order of the enum.
inline const QStringList engineNames{"duckdb", "spark"};

/// Writes the pipeline into a new or empty folder, or brings one up to date. Returns what it did, and how to run it.
Result<QString> publish(Project& project, const SnapshotPtr& snapshot, Engine engine, const QString& folder, Job& job);

/// Fails unless `publish` wrote the folder.
Status requirePipeline(const QString& folder);

} // namespace cupel
