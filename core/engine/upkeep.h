#pragma once

#include "core/catalog/commands.h"
#include "core/engine/project.h"

// Keeping many mappings and columns in order.
namespace cupel {

/// Gives `to` the mappings of these attributes, where it has none of its own.
Status copyMappings(Edit& edit, const std::vector<AttributeRef>& attributes, const QString& to);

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

/// "“ph” has 3 mappings (Alder, Birch), 1 rule, and 598 values in gold."
QString describeDependents(const Snapshot& snapshot, int column);
/// What a new name would affect.
QString describeRenaming(const Snapshot& snapshot, int column);
/// Moves all that feeds `from` to `into`, and deletes `from` with its rules.
Status mergeColumns(Edit& edit, const CanonicalColumn& from, const CanonicalColumn& into);

} // namespace cupel
