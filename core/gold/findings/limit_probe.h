#pragma once

#include "core/silver/plans/formula.h"

namespace cupel {

/// Finds out whether a rule is false for every value that the non-detects in a row could have, as `dissolved <= total`
/// is with 276 and `<10`. For one thread.
class LimitProbe {
public:
    explicit LimitProbe(const Formula& rule);

    /// False for a rule that reads limits itself, and for one that may hold only at points that a probe would miss.
    bool canTell() const { return m_canTell; }
    /// Takes the value of each term's column.
    bool isBrokenBy(std::span<const Value> values);

private:
    /// The ends of the value's range, the other numbers that lie in it, and a point between each two.
    std::vector<std::string> pointsFor(const Value& censored, std::span<const Value> values) const;
    bool canHold(const std::vector<std::vector<std::string>>& points, std::vector<std::string_view>& texts);

    FormulaEvaluator m_evaluator;
    std::vector<std::string> m_constants;
    bool m_canTell;
    bool m_wasFalse = false;
};

} // namespace cupel
