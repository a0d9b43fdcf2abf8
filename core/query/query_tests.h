#pragma once

#include "core/query/tables.h"

namespace cupel {

struct TestResult {
    QString query;
    /// `runs` stands for the query itself.
    QString test;
    QString columns;
    /// Empty if it passes.
    QString fault;

    /// The fault, with whose it is.
    QString describe() const;
};

/// Runs each saved query of the dataset, and its tests.
Result<std::vector<TestResult>> runTests(Tables& tables);
/// The same for one query.
Result<std::vector<TestResult>> runTests(Tables& tables, const SavedQuery& query);

ListingPtr testsListing(const std::vector<TestResult>& results);

} // namespace cupel
