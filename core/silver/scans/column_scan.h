#pragma once

#include "core/base/job.h"
#include "core/base/sparse_bitmap.h"
#include "core/silver/readers/column_reader.h"
#include "core/silver/readers/source_evidence.h"
#include "core/silver/scans/kept_values.h"

namespace cupel {

/// What a scan finds out about a column's records, without their values. This is what the scan cache holds.
struct ColumnMarks {
    /// For each of the plan's sources.
    std::vector<SourceEvidence> evidence;
    /// The value of each record that is not `notPlain` is what plainValueOf() makes of the only source's cell.
    bool hasPlainCells = false;
    /// In those cells a comma stands for the decimal point.
    bool hasPlainCommas = false;
    Bitmap notPlain;
    /// Records that are known to give just what the one before gives, as the results of a sample do for its date.
    Bitmap repeats;
    SparseBitmap present;
    /// Of those, the records whose value is only the vendor's default.
    Bitmap defaulted;
    /// What reading found.
    std::map<Problem, Bitmap> problems;
    /// By an attribute that holds flags and is not this column's, the zeros and gaps that it marks as not detected.
    std::map<int, Bitmap> markedZeros;
    /// For each of the plan's checks, the records that break it. Uniqueness is not known from one table.
    std::vector<Bitmap> broken;
    /// Per record, if the column is the role. One that is not known counts as an ordinary sample, once that is waived.
    std::vector<Role> roles;
    /// The records of any other role than that.
    Bitmap qcSamples;

    static void pack(auto& self, auto& all)
    {
        auto& [evidence, hasPlainCells, hasPlainCommas, notPlain, repeats, present, defaulted, problems, markedZeros,
               broken, roles, qcSamples] = self;
        all(evidence, hasPlainCells, hasPlainCommas, notPlain, repeats, present, defaulted, problems, markedZeros,
            broken, roles, qcSamples);
    }
};

struct ColumnScan : ColumnMarks {
    explicit ColumnScan(Shared<ColumnPlan> shared) : sharedPlan(std::move(shared)), plan(*sharedPlan) {}

    /// Tables that are alike have one between them.
    Shared<ColumnPlan> sharedPlan;
    const ColumnPlan& plan;
    /// For each of the plan's sources. Most tables share them with the one before.
    std::span<const SourceConventions> conventions;
    Shared<std::vector<SourceConventions>> sharedConventions;
    /// What plain cells go through; null for nothing.
    std::unique_ptr<const Conversion> plainConversion;
    /// Set if the rest of the table may have had a say in the conventions, which then hold only while its corrections
    /// do.
    TableScanPtr tableEvidence;

    /// Some of the values that are neither plain nor repeats; null if there are none.
    std::unique_ptr<KeptValues> kept;
    /// Per record, if the column must be unique.
    std::vector<uint64_t> hashes;
    /// Per record, if the column is the report date; 0 for none.
    std::vector<uint64_t> moments;

    std::string_view plainValueOf(std::string_view cell, std::string& buffer) const;
    ColumnReader reader(const ChunkStore& store, const Table& table) const { return {store, table, *this}; }
};
using ColumnScanPtr = std::shared_ptr<const ColumnScan>;

/// Scans these columns side by side. Those of a long table's results share their chunks, which are then fetched once.
Result<std::vector<ColumnScanPtr>> scanColumns(const ChunkStore& store, const Table& table, const TableScanPtr& whole,
                                               std::span<const Shared<ColumnPlan>> plans, Job& job);

/// The digits of an ISO date or time, down to the second, as a number that sorts as time does.
uint64_t momentOf(std::string_view iso);
QString isoTimeOf(uint64_t moment);

} // namespace cupel
