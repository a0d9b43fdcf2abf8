#pragma once

#include "core/base/job.h"
#include "core/silver/plans/column_plan.h"
#include "core/silver/scans/table_scan.h"

namespace cupel {

/// What all the cells of a source show of how they are spelled. It is empty where its mapping or vendor declares that.
struct SourceEvidence {
    NumberEvidence numbers;
    NumberEvidence limits;
    DateEvidence dates;

    static void pack(auto& self, auto& all)
    {
        auto& [numbers, limits, dates] = self;
        all(numbers, limits, dates);
    }
};

Result<SourceEvidence> gatherEvidence(const ChunkStore& store, const Table& table, const TableScan& whole,
                                      const ColumnPlan& plan, const Source& source, const Job& job);

// Those of the mapping, or else of the vendor.
std::optional<NumberRules> declaredRules(const ColumnPlan& plan, const Source& source);
std::optional<DateRules> declaredDateRules(const ColumnPlan& plan, const Source& source);

/// The vendor's, and the codes that the table's notes give.
MissingWords missingWordsOf(const Table& table, const ColumnPlan& plan);

} // namespace cupel
