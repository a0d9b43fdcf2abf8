#pragma once

#include "core/engine/snapshot.h"

namespace cupel {

enum class Engine : uint8_t { DuckDb, Spark };
/// In the order of the enum.
inline const QStringList engineNames{"duckdb", "spark"};

/// The rules of the dataset that the pipeline does not cover, a few words for each.
QStringList unpublishableRules(const Silver& silver, Engine engine);

/// Writes the pipeline into a new or empty folder, or brings one up to date. Returns what it did, and how to run it.
Result<QString> publish(const Snapshot& snapshot, Engine engine, const QString& folder, Job& job);

/// Fails unless `publish` wrote the folder.
Status checkIsPipeline(const QString& folder);

} // namespace cupel
