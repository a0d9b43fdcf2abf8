#pragma once

#include <string>

namespace cupel {

/// A value times `factor`, plus `offset`. Both are plain decimals.
struct Conversion {
    std::string factor = "1";
    std::string offset = "0";
    /// If not, results are rounded to twelve significant digits.
    bool isExact = true;

    bool isIdentity() const { return factor == "1" && offset == "0"; }
    /// This conversion and then `next`, as one.
    Conversion then(const Conversion& next) const;
    std::string of(std::string_view decimal) const;
    /// "× 1.8 + 32".
    std::string spelled() const;
};

} // namespace cupel
