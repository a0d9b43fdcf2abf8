#pragma once

#include "core/gold/quality/qc_test.h"

namespace cupel {

/// An objective made ready for one measurement.
struct ReadyObjective {
    const Objective* row = nullptr;
    /// Its amount is in the measurement's unit.
    QcTest test;
    // The columns of a holding time; -1 for none.
    int start = -1;
    int end = -1;
};

/// A dataset's objectives, by measurement and check.
class Objectives {
public:
    explicit Objectives(const Silver& silver);

    /// The measurement's own, or else those for every measurement.
    std::span<const ReadyObjective> of(int column, QcCheck check) const;
    /// The one whose range has the value, or null. One with a range comes before one for all values.
    const ReadyObjective* forValue(int column, QcCheck check, std::string_view value) const;

private:
    std::map<std::pair<int, QcCheck>, std::vector<ReadyObjective>> m_all;
};

/// The first column with a date that describes the sample, a part of the key before any other; or -1.
int samplingDateColumn(const Silver& silver);
/// From `unit` to the column's. An empty unit is the column's.
Result<Conversion> conversionTo(const CanonicalColumn& column, const QString& unit, const Catalog& catalog);

} // namespace cupel
