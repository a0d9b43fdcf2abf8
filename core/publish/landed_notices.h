#pragma once

#include "core/publish/published_catalog.h"

namespace cupel {

/// What a landed table leaves unchecked, or out of gold, that a project would have told its steward. A sentence each.
QStringList noticesAbout(const Silver& silver, int table, const PublishedCatalog& published,
                         const QStringList& longIntegers);

} // namespace cupel
