#pragma once

#include "core/catalog/commands.h"
#include "core/engine/project.h"

namespace cupel {

/// What one command did to an attribute's mappings.
struct MappingChange {
    int64_t commandId = 0;
    QString time;
    QString author;
    QString command;
    QString state;
    std::vector<Mapping> before;
    std::vector<Mapping> after;
};
/// The latest first, for the vendor's attribute in any of its feeds and tables.
Result<std::vector<MappingChange>> mappingHistory(Project& project, const AttributeRef& from);
ListingPtr historyListing(const Catalog& catalog, const std::vector<MappingChange>& history);
/// Puts back what the change replaced, as a new edit.
Status revertChange(Edit& edit, const MappingChange& change);

} // namespace cupel
