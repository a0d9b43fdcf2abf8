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
    /// Empty for the usual six.
    QString statistics;
    CountedNonDetects nonDetects = CountedNonDetects::LeftOut;
    /// As parseConditions() reads it.
    QString filter;
    /// The group whose values become columns: `vendor_id`, `month`, or one of `groupBy`.
    QString across;
    /// Only so many groups, those with the largest first statistic; 0 for all.
    int64_t top = 0;
    bool hasTotals = false;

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
        column("filter", self.filter);
        column("across", self.across);
        column("top", self.top);
        column("totals", self.hasTotals);
    }
};

enum class SortOrder : uint8_t { None, Ascending, Descending };

constexpr auto enumNames(SortOrder)
{
    return std::to_array<EnumName>(
        {{"", "not sorted"}, {"ascending", "smallest first"}, {"descending", "largest first"}});
}

/// One column of a table in a receiver's shape. The rows of one name are an output.
struct OutputColumn {
    static constexpr const char* table = "outputs";

    int64_t id = 0;
    QString dataset;
    QString name;
    /// The table that it is made from.
    QString source;
    QString heading;
    int64_t position = 0;
    // At most one of these three is set. Columns go by the names that `source` has for them.
    QString column;
    QString constant;
    /// Text with `{column}` in the place of a value.
    QString pattern;
    QString format;
    /// `from=to|from=to`.
    QString vocabulary;
    bool isRequired = false;
    /// Of the whole output, as parseConditions() reads it. Any of its rows may have a part.
    QString filter;
    SortOrder order = SortOrder::None;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("output", self.name);
        column("table", self.source);
        column("heading", self.heading);
        column("position", self.position);
        column("column", self.column);
        column("constant", self.constant);
        column("pattern", self.pattern);
        column("format", self.format);
        column("vocabulary", self.vocabulary);
        column("required", self.isRequired);
        column("filter", self.filter);
        column("sort", self.order);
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
