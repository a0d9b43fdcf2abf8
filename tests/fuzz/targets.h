#pragma once

#include <QByteArrayList>

#include <span>

namespace cupel::test {

/// A parser with what must hold of it for any input.
struct FuzzTarget {
    const char* name;
    /// Ends the program if something does not hold. Returns whether the parser accepted the input.
    bool (*run)(const QByteArray& input);
};

std::span<const FuzzTarget> fuzzTargets();

/// Inputs that the target accepts.
QByteArrayList seedsOf(const FuzzTarget& target);
/// Inputs on which it once failed.
QByteArrayList findsOf(const FuzzTarget& target);

/// In an input for a zipped workbook, this starts each part, followed by its name and a line end.
/// Mutating the zip itself would only ever break its checksums.
inline const QByteArray partMark = "\n@@";

} // namespace cupel::test
