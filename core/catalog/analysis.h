#pragma once

#include "core/base/severity.h"

#include <QString>

namespace cupel {

// The rows of the catalog that check gold, and make further tables of it. See catalog.h.

/// A condition on several columns of a row of gold.
struct RowRule {
    static constexpr const char* table = "row_rules";
    int64_t id = 0;
    QString dataset;
    QString name;
    QString formula;
    Severity severity = Severity::Fatal;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("name", self.name);
        column("formula", self.formula);
        column("severity", self.severity);
    }
};

/// How non-detects count in statistics.
enum class CountedNonDetects : uint8_t { LeftOut, HalfLimit, Limit };

constexpr auto enumNames(CountedNonDetects)
{
    return std::to_array<EnumName>(
        {{"left_out", "are left out"}, {"half_limit", "count as half the limit"}, {"limit", "count as the limit"}});
}

struct Summary {
    static constexpr const char* table = "summaries";
    /// For `monthOf`: the report date where one decides, or else the time received.
    static constexpr QLatin1StringView validFrom{"sys_valid_from"};
    int64_t id = 0;
    QString dataset;
    QString name;
    // Lists are split by `|`, and have columns by id.
    QString columns;
    QString groupBy;
    bool isByVendor = false;
    QString monthOf;
    /// Empty for all.
    QString statistics;
    CountedNonDetects nonDetects = CountedNonDetects::LeftOut;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("name", self.name);
        column("columns", self.columns);
        column("group_by", self.groupBy);
        column("by_vendor", self.isByVendor);
        column("by_month_of", self.monthOf);
        column("statistics", self.statistics);
        column("non_detects", self.nonDetects);
    }
};

struct SavedQuery {
    static constexpr const char* table = "queries";
    int64_t id = 0;
    QString dataset;
    QString name;
    QString sql;
    QString description;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("name", self.name);
        column("sql", self.sql);
        column("description", self.description);
    }
};

enum class QueryTestKind : uint8_t { Unique, NotNull, AcceptedValues, ExpectedColumns, NoRows };

constexpr auto enumNames(QueryTestKind)
{
    return std::to_array<EnumName>({{"unique", "unique"},
                                    {"not_null", "not null"},
                                    {"accepted_values", "accepted values"},
                                    {"expected_columns", "expected columns"},
                                    {"no_rows", "no rows"}});
}

struct QueryTest {
    static constexpr const char* table = "query_tests";
    int64_t id = 0;
    QString dataset;
    QString query;
    QueryTestKind test = QueryTestKind::Unique;
    // Both are split by `|`.
    QString columns;
    QString values;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("query_name", self.query);
        column("test", self.test);
        column("columns", self.columns);
        column("accepted_values", self.values);
    }
};

} // namespace cupel
