#pragma once

#include "core/silver/silver.h"
#include "core/silver/surroundings.h"

#include <QDir>

namespace cupel {

/// All of a project that reading one more file takes. In a pipeline it is `catalog/project.sqlite`, which is a project
/// with no deliveries, and `catalog/surroundings.json`.
struct PublishedCatalog {
    /// It changes whenever the rest does. Empty for a pipeline that was published without all this.
    QString id;
    QString dataset;
    Catalog catalog;
    Surroundings surroundings;
    /// As longIntegerColumns() gives them for the project's own tables.
    QStringList longIntegers;
};

Status writePublishedCatalog(const Silver& silver, const Lookups& lookups, const QStringList& longIntegers,
                             const QDir& pipeline);
Result<PublishedCatalog> readPublishedCatalog(const QDir& pipeline);

} // namespace cupel
