#pragma once

#include "core/gold/findings/overlaps.h"
#include "core/gold/findings/row_rules.h"
#include "core/gold/quality/quality.h"
#include "core/listing/typed_table.h"

namespace cupel {

/// With provenance, the values are followed by a column `<name>_source` for each. The other three mark
/// cells, and may be null.
ListingPtr goldListing(GoldPtr gold, OverlapsPtr overlaps, bool withProvenance = false, RowRuleResultsPtr rowRules = {},
                       QualityPtr quality = {});
TypedTable goldTable(const GoldPtr& gold, bool withProvenance);
/// Gold as SQL and typed exports see it.
TypedTable typedGoldTable(const GoldPtr& gold);
/// The files that gold is made of.
TypedTable sourcesTable(const SilverPtr& silver);

/// Silver by record, with what gold knows of each record's versions. Making it takes a pass over the records.
ListingPtr recordsListing(GoldPtr gold, const Scope& scope);
ListingPtr conflictsListing(GoldPtr gold, OverlapsPtr overlaps);
/// The values that the same vendor's later file changed.
ListingPtr overwrittenListing(GoldPtr gold, OverlapsPtr overlaps);

/// How the window and workbooks show a column. Money has its thousands and cents unless the steward says otherwise.
QString formatOf(const CanonicalColumn& column);

} // namespace cupel
