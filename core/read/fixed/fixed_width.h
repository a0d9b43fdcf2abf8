#pragma once

#include "core/read/format.h"

namespace cupel {

/// Text cut at character positions: those of ReadOptions::fields, or else proposed ones.
extern const Format fixedWidthFormat;

/// Unnamed fields that follow each other without gaps, from where the lines' columns of spaces are.
/// Titles and footers among the lines are left out of account. Empty if the lines are all blank.
std::vector<FixedField> proposeFields(const QStringList& lines);

} // namespace cupel
