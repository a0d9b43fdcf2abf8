#pragma once

#include "core/catalog/catalog.h"

// How a vendor's next table is recognised, and laid out like the last.
namespace cupel {

std::vector<Feed> feedsOf(const Catalog& catalog, const QString& vendor);

/// The feed with most of these names, that of the same sheet on a tie; null if none is close.
const Feed* matchFeed(std::span<const Feed> feeds, const QStringList& header, const QString& sheet);

/// The sheet's tables: as remembered where a feed fits, and as proposed elsewhere.
Result<std::vector<Layout>> layoutsByFeeds(const SheetView& sheet, std::span<const Feed> feeds);

/// Whether two tables of a sheet would have records in common.
bool overlap(const SheetView& sheet, const Layout& first, const Layout& second);

/// Makes the feed remember this table's header and layout.
void teachFeed(const SheetView& sheet, const Layout& layout, Feed& feed);

} // namespace cupel
