#pragma once

#include "core/view/questions.h"

namespace cupel {

/// Adds a question for each table with records in hidden rows that nobody has decided about.
void askAboutHiddenRows(const Silver& silver, const Scope& scope, std::vector<Question>& questions);

} // namespace cupel
