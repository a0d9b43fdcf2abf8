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

/// By row, and then by column.
Result<std::vector<Exceedance>> findExceedances(const Gold& gold, const Job& job);

} // namespace cupel
