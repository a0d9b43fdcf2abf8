#pragma once

#include "core/gold/gold.h"
#include "core/listing/typed_table.h"

namespace cupel {

/// count, mean, median, std_dev, min and max.
const QStringList& statisticNames();

/// One column's values in one group.
struct SummaryRow {
    QStringList group;
    int column = 0;
    /// Of gold, ascending; also those whose non-detect is left out.
    std::vector<uint32_t> rows;
    /// Values that are only a limit, and how many of them are left out or halved.
    int64_t censored = 0;
    int64_t leftOut = 0;
    int64_t halved = 0;
    /// In the order of statisticNames(); NaN where there is none.
    std::array<double, 6> statistics{};

    QString text(int statistic) const;
};

struct Summarised {
    GoldPtr gold;
    Summary definition;
    /// Those of SummaryRow::group.
    std::vector<TypedColumn> groups;
    /// The ones that the definition asks for, as indexes into statisticNames().
    std::vector<int> statistics;
    /// By column, and then by group.
    std::vector<SummaryRow> rows;

    /// "ph, Alder Labs, 2025-03".
    QString titleOf(int64_t row) const;
    /// "3 counted as half the limit, 1 left out"; empty if the row has none.
    QString nonDetectsOf(int64_t row) const;
    /// "From 52 values. Non-detects: 3 left out."
    QString describeValues(int64_t row) const;
};
using SummarisedPtr = std::shared_ptr<const Summarised>;

Result<SummarisedPtr> summarise(GoldPtr gold, const Summary& definition, Job& job);

/// What a value adds to the statistics, as a plain decimal; empty if it is left out.
std::string countedAs(const Value& value, const Summary& definition);

// summary_listings.cpp has these two.
TypedTable summaryTable(const SummarisedPtr& summary);
/// The gold values behind a row of the summary.
ListingPtr valuesBehind(const SummarisedPtr& summary, int64_t row);

} // namespace cupel
