#pragma once

#include "core/base/result.h"
#include "core/read/layout/lines.h"

namespace cupel {

/// The labelled values above a table, in reading order.
std::vector<Field> fieldsAbove(const SheetView& sheet, const Layout& layout);

/// The fields that `wanted` names, each by its label or as NAME=CELL.
Result<std::vector<Field>> chooseFields(const SheetView& sheet, const Layout& layout, const QStringList& wanted);

/// A field's value, given the text of its cell.
std::string_view valueOfField(const Field& field, std::string_view cell);

/// The parts that these attributes would play in a long table, going by their names; unset if they do not look long.
LongForm proposeLongForm(const QStringList& attributes);

} // namespace cupel
