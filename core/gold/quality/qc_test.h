#pragma once

#include "core/catalog/quality.h"
#include "core/gold/findings/disagreement.h"

namespace cupel {

/// An objective's test, as a steward writes it: `< 30%`, `< log30%`, `<= 0.5`, `75-125%`, `not detected`, `<= 2 d`.
struct QcTest {
    enum class Kind : uint8_t { Percent, LogPercent, Amount, Window, NotDetected, Days, Hours };

    Kind kind = Kind::Percent;
    /// Whether the bound itself fails.
    bool isStrict = false;
    // Plain decimals. Only a window has the first.
    std::string low;
    std::string bound;
    /// That of an amount, if it is not the column's.
    QString unit;

    /// Fails for one that cannot be read, or that the check has no use for.
    static Result<QcTest> parse(const QString& text, QcCheck check);
};

/// What a check comes to.
struct QcOutcome {
    /// The figure that the test is about.
    std::string figure;
    /// What the figure is: "% RPD", "% recovery", "d". Empty for the column's unit.
    const char* unit = "";
    /// Nothing if there is no test, or if the values cannot tell.
    std::optional<bool> isPassed;
};

// In each of these the test may be null, and its amount must be in the unit of the values.

/// Two non-detects agree, and so does a value within the other's limit. Otherwise a non-detect counts as its limit, or
/// as zero if it has none.
QcOutcome compareDuplicates(const QcTest* test, const HeldValue& one, const HeldValue& other);
/// `limit` may be empty. A number below it is not detected.
QcOutcome judgeBlank(const QcTest* test, const HeldValue& value, const std::string& limit);
/// A non-detect counts as zero. `unspiked` may be empty.
QcOutcome judgeRecovery(const QcTest* test, const HeldValue& value, const std::string& expected,
                        const HeldValue& unspiked);
/// Each is a date or a timestamp. With a date among them, whole days count.
QcOutcome judgeHoldingTime(const QcTest* test, std::string_view start, std::string_view end);

} // namespace cupel
