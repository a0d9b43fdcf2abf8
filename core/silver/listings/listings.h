#pragma once

#include "core/listing/listing.h"
#include "core/silver/silver.h"

namespace cupel {

/// Bronze's rows joined to their mappings. A cell that feeds several columns has a row for each.
ListingPtr silverListing(SilverPtr silver, const Scope& scope);
/// The sheet of one of bronze's tables, with its layouts and findings marked.
ListingPtr sourceListing(SilverPtr silver, int table);

enum class Waived : uint8_t { No, Yes };
/// A row for each finding.
ListingPtr findingsListing(SilverPtr silver, const Scope& scope, Waived waived = Waived::No);
/// A row for the open findings of each cause, column and delivery, the gravest and most frequent first. Its subject
/// is the first of them.
Result<ListingPtr> causesListing(const SilverPtr& silver, const Scope& scope);
/// The values that a column's value map neither has nor gives, the most frequent first.
Result<ListingPtr> unmatchedListing(const SilverPtr& silver, const Scope& scope, const Job& job);
/// The records that are filtered, deleted, withdrawn or replaced, with the reason.
ListingPtr leftOutListing(SilverPtr silver, const Scope& scope);

/// As the column `sys_state` has it.
QString nameOf(Fate fate);

} // namespace cupel
