#pragma once

#include "core/advise/spellings/matching.h"
#include "core/catalog/edit.h"
#include "core/listing/listing.h"
#include "core/silver/silver.h"

namespace cupel {

/// The distinct values of a text column before its value map, the commonest first; settled where that map has them.
/// Fails past 200,000.
Result<std::vector<Spelling>> spellingsIn(const Silver& silver, int column, const Job& job);

/// A reference table's keys, each with those of its values that no other row has.
Result<std::vector<ListEntry>> entriesOf(const Catalog& catalog, const QString& reference);
/// What a column's rules hold it to: a reference table or accepted values. Empty if they name none.
std::vector<ListEntry> listOf(const Catalog& catalog, const CanonicalColumn& column);

/// The column's spellings, matched to the reference table if one is named, or else to its own list, or else grouped.
Result<std::vector<Spelling>> proposeSpellings(const Silver& silver, int column, const QString& reference,
                                               const Job& job);
ListingPtr spellingsListing(const std::vector<Spelling>& spellings);

/// Makes each value become what is proposed, for all vendors. One that stays as it is gets an entry too, by which a
/// later one is known to be new.
void saveSpellings(Edit& edit, const CanonicalColumn& column, const std::vector<Spelling>& spellings);
/// Those that are confident, and those that stay as they are.
std::vector<Spelling> sureAmong(std::vector<Spelling> spellings);

} // namespace cupel
