#pragma once

#include "core/publish/data_file.h"
#include "core/publish/publish.h"

namespace cupel {

/// What to run in the pipeline's folder.
QString runCommand(Engine engine);

/// The SQL, its runner and the README, by their paths in the pipeline's folder. `sources` are the catalog's files.
/// The columns in `longIntegers` stay text in typed gold.
std::map<QString, QByteArray> scriptsFor(const GoldPtr& gold, Engine engine, const DataFiles& sources,
                                         const QStringList& longIntegers);

} // namespace cupel
