#pragma once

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
    QString severity = "fatal";

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("name", self.name);
        column("formula", self.formula);
        column("severity", self.severity);
    }
};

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
    /// left_out, half_limit or limit.
    QString nonDetects = "left_out";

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

struct QueryTest {
    static constexpr const char* table = "query_tests";
    int64_t id = 0;
    QString dataset;
    QString query;
    /// unique, not_null, accepted_values, expected_columns or no_rows.
    QString test = "unique";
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
