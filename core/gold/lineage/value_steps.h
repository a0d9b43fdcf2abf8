#pragma once

#include "core/gold/lineage/lineage.h"
#include "core/silver/findings/findings.h"

namespace cupel {

// The steps of a lineage that tell what was done to a value, the last first. The subject has a table, a record, an
// attribute and a column.

/// Its conversion, flags and changes of text.
Result<std::vector<LineageStep>> readingSteps(const Silver& silver, const Subject& subject);
/// The corrections of its cell and of the cells that belong to it.
std::vector<LineageStep> correctionSteps(const Silver& silver, const Subject& subject);
/// Why a record that did not pass is not in gold.
LineageStep absenceStep(const Silver& silver, const Subject& subject, const std::vector<Finding>& findings);
/// "numeric, in range 0 to 14, unique".
QString describeRules(const Silver& silver, int column);

/// "Qualified J", "Rejected".
QString titleOf(const Decision& verdict);
/// The details of a result: its method, its batch and the like.
Result<std::vector<LineageStep>> detailSteps(const Gold& gold, const Subject& subject);

} // namespace cupel
