#pragma once

#include "core/read/shape/arrangement.h"

namespace cupel {

/// A record for each round of the form's labels.
Arrangement arrangeForm(const SheetView& sheet, const Layout& layout);

/// Which of the lines starts the first round, past any titles and header; nothing if no label comes again.
std::optional<size_t> startOfForm(Lines lines);

/// The label with which a line of a form starts.
std::string formLabelOf(const Line& line);

} // namespace cupel
