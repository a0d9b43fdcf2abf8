#pragma once

#include "core/gold/quality/qc_test.h"
#include "core/gold/results/results.h"

namespace cupel {

/// One result, held to one objective.
struct CheckedResult {
    QcCheck check = QcCheck::FieldDuplicate;
    LabResult result;
    /// The sample that it duplicates or that was spiked. It has no member if there is none.
    LabResult partner;
    const Objective* objective = nullptr;
    // As reported: the result and its partner or true value; or the two ends of a holding time.
    std::string value;
    std::string other;
    QcOutcome outcome;
    /// Why nothing can be said, if that is so.
    const char* note = "";
    /// Of a miss, an index into Checks::doubted.
    int doubt = -1;

    bool isMiss() const { return outcome.isPassed == false; }
};

/// The ordinary results that a miss casts doubt on.
struct DoubtedResults {
    /// "batch B12", "1.csv, 2025-05-06".
    QString reach;
    std::vector<LabResult> results;
    /// Those that a steward has neither qualified nor rejected.
    int64_t open = 0;
};

struct Checks {
    /// By check, and then by record.
    std::vector<CheckedResult> all;
    std::vector<DoubtedResults> doubted;
    /// By column, the ordinary results.
    std::vector<int64_t> ordinary;
    /// The results that have a holding time, and lack one of its dates.
    int64_t undated = 0;

    int64_t missCount() const { return std::ranges::count_if(all, &CheckedResult::isMiss); }
};

Result<Checks> runChecks(const Results& results, const Job& job);

// The parts of runChecks().
/// Finds the partner of each duplicate and spike that needs one: its named parent, or the sample of the same key.
Status findPartners(const Results& results, std::vector<CheckedResult>& checks, const Job& job);
/// Gives each miss the results of its measurement in its batch; or else those of its delivery and day.
Status findDoubted(const Results& results, Checks& checks, const Job& job);

} // namespace cupel
