#pragma once

#include "core/read/read_options.h"

#include <string_view>

namespace cupel {

/// A line that only decorates: `-----  ---`, `=====` or `+---+---+`.
bool isRuler(std::string_view line);
/// It ends in a page number that stands apart.
bool isTitleOfPage(const QString& line);

/// Whether the lines are so plainly a header and rows in columns of spaces that no one need be asked.
bool isPlainlyAligned(const QStringList& lines);

} // namespace cupel
