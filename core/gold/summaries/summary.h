#pragma once

#include "core/gold/gold.h"
#include "core/gold/summaries/statistics.h"
#include "core/listing/typed_table.h"
#include <cmath>

namespace cupel {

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
    /// In the order of Summarised::statistics, as plain decimals; empty where there is none.
    QStringList figures;
    enum class Kind : uint8_t { Group, Others, Total } kind = Kind::Group;
    /// For each of Summarised::acrossValues, the values of this row that have it.
    std::vector<SummaryRow> parts;

    /// "3 counted as half the limit, 1 left out"; empty if it has none.
    QString describeNonDetects() const;
    /// "From 52 values. Non-detects: 3 left out."
    QString describeValues() const;

    /// NaN where there is none.
    double numberOf(int statistic) const
    {
        return figures.value(statistic).isEmpty() ? NAN : figures[statistic].toDouble();
    }
};

struct Summarised {
    GoldPtr gold;
    Summary definition;
    /// Those of SummaryRow::group.
    std::vector<TypedColumn> groups;
    QStringList statistics;
    /// Those of the group that goes across the top.
    QStringList acrossValues;
    /// By column, and then by group.
    std::vector<SummaryRow> rows;

    /// "ph, Alder Labs, 2025-03".
    QString titleOf(const SummaryRow& row) const;
    /// The place among `statistics` of a column of summaryTable(), or -1.
    int statisticAt(int column) const;
};
using SummarisedPtr = std::shared_ptr<const Summarised>;

Result<SummarisedPtr> summarise(GoldPtr gold, const Summary& definition, Job& job);

/// What a value adds to the statistics, as a plain decimal; empty if it is left out.
std::string countedAs(const Value& value, const Summary& definition);

// summary_listings.cpp has these two.
TypedTable summaryTable(const SummarisedPtr& summary);
/// The gold values behind a row of the summary.
ListingPtr valuesBehind(const SummarisedPtr& summary, const SummaryRow& row);

} // namespace cupel
