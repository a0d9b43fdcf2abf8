#pragma once

#include "core/silver/findings/findings.h"
#include "core/view/questions.h"

namespace cupel {

/// Waives the group's findings in the table's delivery.
Command waiving(const Silver& silver, int table, const FindingGroup& group, const QString& reason);

/// The question that would settle a group of findings about something that a file says, if there is one.
Result<std::optional<Question>> questionAbout(const Silver& silver, int table, const FindingGroup& group);

} // namespace cupel
