#pragma once

#include "core/advise/steps/record_sample.h"

namespace cupel {

struct LongGuess {
    /// Unset if the table does not look long.
    LongForm form;
    /// Both the names and the values bear it out.
    bool isConfident = false;
};

/// The parts that a table's columns would play in a long layout, going by their names and their values.
LongGuess guessLongForm(const Bronze& bronze, int table, const RecordSample& sample);

/// A few results as silver would read them with this layout: "Zinc Y = <5 ug/L". Non-detects come first.
Result<QStringList> finishedResults(const Bronze& bronze, int table, const LongForm& form);

} // namespace cupel
