#pragma once

#include "core/catalog/quality.h"
#include "core/gold/results/results.h"

namespace cupel {

/// A value of gold that is beyond a bound of a standard, or may be.
struct Exceedance {
    LabResult result;
    const Standard* standard = nullptr;
    /// Both are in the column's unit. The bound is empty if its formula lacks an input.
    std::string value;
    std::string bound;
    bool isOfMax = true;
    /// Otherwise it is undecided.
    bool isCertain = true;

    QString message() const;
};

/// The standard's upper or lower bound in each of these rows, in its column's unit; empty where it has none there.
Result<TextColumn> boundsOf(const Gold& gold, const Standard& standard, bool isMax, Rows rows, const Job& job);

/// By row, and then by column.
Result<std::vector<Exceedance>> findExceedances(const Gold& gold, const Job& job);

} // namespace cupel
