#pragma once

#include "core/catalog/catalog.h"

// How a feed's shape is found again in a file that has other months, more sites or more blocks.
namespace cupel {

/// What a feed knows a table by: the name over each lane, or the labels of a form.
QStringList identifyingNames(const SheetView& sheet, const Layout& layout);

/// The two headers without the names that are, or that would be, values across the top of the feed's tables. Nothing
/// unless `header` has such a name.
std::optional<std::pair<QStringList, QStringList>> namesBesideValues(const Feed& feed, const QStringList& header);

/// The feed's shape, with its lanes where `layout` has their names.
ShapeRequest refittedShape(const SheetView& sheet, const Feed& feed, const Layout& layout);

} // namespace cupel
