#pragma once

#include "core/gold/gold.h"

namespace cupel {

/// What a formula finds in the rows of gold.
struct RowRuleResult {
    /// That of the rule or of the computed column.
    QString name;
    /// Null for a check of a computed column's values of whole rows, which silver never sees: against one of the
    /// column's own rules, or else that the formula works.
    const RowRule* rule = nullptr;
    int computedColumn = -1;
    const ColumnRule* columnRule = nullptr;
    Formula formula;
    Severity severity = Severity::Warning;
    Bitmap broken;
    /// Rows in which a rule is NULL, as it is with an empty value, or with a non-detect that could keep it.
    int64_t undecided = 0;
    /// Why the formula failed in some row, which then counts as broken.
    QString failure;

    /// The canonical columns that it marks.
    std::vector<int> columns() const { return rule ? formula.columns() : std::vector{computedColumn}; }
    QString message() const;
};

struct RowRuleResults {
    std::vector<RowRuleResult> all;

    /// A row counts once for each check that it breaks.
    int64_t count(Severity severity) const;
    CellMark markOf(int64_t row, int column) const;
};
using RowRuleResultsPtr = std::shared_ptr<const RowRuleResults>;

Result<RowRuleResultsPtr> applyRowRules(const Gold& gold, const Job& job);

/// A row for each row of gold and each check that it breaks.
ListingPtr brokenRulesListing(GoldPtr gold, RowRuleResultsPtr rowRules);

} // namespace cupel
