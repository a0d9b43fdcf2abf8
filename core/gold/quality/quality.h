#pragma once

#include "core/gold/quality/checks.h"
#include "core/gold/quality/exceedances.h"
#include "core/listing/typed_table.h"

namespace cupel {

struct CheckTally {
    int column = 0;
    QcCheck check = QcCheck::FieldDuplicate;
    int64_t checks = 0;
    int64_t passed = 0;
    int64_t missed = 0;
    /// The measurement's ordinary results.
    int64_t results = 0;
    /// As Objective::frequency.
    QString frequency;

    /// Checks per hundred results; empty if there are no results.
    QString share() const;
    bool isTooRare() const;
};

/// How a dataset's results stand against its objectives and its standards.
struct Quality {
    ResultsPtr results;
    Checks checks;
    std::vector<Exceedance> exceedances;

    std::span<const Exceedance> exceedancesAt(int64_t row, int column) const;
    /// The misses of which this is the result. The subject names a row of gold or a record, and a column.
    std::vector<const CheckedResult*> missesOf(const Subject& subject) const;
    /// By measurement, and then by check. It has those with a check or a frequency.
    std::vector<CheckTally> tallies() const;
    /// What the review before a release says: a line for each measurement and check with misses, and for each standard.
    QStringList describe() const;
};
using QualityPtr = std::shared_ptr<const Quality>;

/// Null for a dataset that has no roles, details or standards.
Result<QualityPtr> judgeQuality(const GoldPtr& gold, const Job& job);

// quality_tables.cpp has these.
enum class ChecksShown : uint8_t { All, Misses };
/// A row for each check.
TypedTable qcTable(const QualityPtr& quality);
/// The same rows for the window, with the verdict first and marked.
ListingPtr checksListing(const QualityPtr& quality, ChecksShown shown);
/// The counts by measurement and check, and the share of results that had each.
TypedTable qcSummaryTable(const QualityPtr& quality);
/// A row for each miss and each result that it casts doubt on.
TypedTable doubtedTable(const QualityPtr& quality);
TypedTable exceedancesTable(const QualityPtr& quality);

} // namespace cupel
