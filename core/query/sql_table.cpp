#include "core/query/sql_table.h"

namespace cupel {
namespace {

using Kind = SqlColumn::Kind;

Kind kindOf(std::optional<DataType> type)
{
    return !type                       ? Kind::Any
           : isNumeric(*type)          ? Kind::Measurement
           : type == DataType::Boolean ? Kind::Boolean
                                       : Kind::Text;
}

Kind kindOf(const QString& heading)
{
    static const QStringList counts{"count",          "priority",     "records",           "bytes",    "filled",
                                    "distinct",       "deliveries",   "mapped_percent",    "unmapped", "quarantined",
                                    "fatal",          "warnings",     "findings_per_1000", "drift",    "open_drift",
                                    "retention_days", "changed_rows", "delivery_id",       "table_id", "feed_id",
                                    "command_id",     "decision_id"};
    if (heading.startsWith("sys_is_") || heading.startsWith("is_") || heading == "required" ||
        heading == "acknowledged")
        return Kind::Boolean;
    return counts.contains(heading) ? Kind::Measurement : Kind::Any;
}

} // namespace

SqlTable sqlTable(const Silver& silver, const QString& name, const TypedTable& table)
{
    SqlTable seen{table.listing};
    const QStringList headings = table.listing->headings();
    const int canonical = name == "records" ? static_cast<int>(silver.columns.size()) : 0;
    for (int source = 0; source < headings.size(); ++source) {
        const QString& heading = headings[source];
        const Kind kind = name == "provenance"                                  ? Kind::Text
                          : !table.columns.empty()                              ? kindOf(table.columns[source].type)
                          : source < canonical                                  ? kindOf(silver.columns[source]->type)
                          : name == "matrix" || heading == "lab_provided_value" ? Kind::Text
                                                                                : kindOf(heading);
        seen.columns.push_back(
            {heading, kind, source,
             name == "silver" && heading == "value" ? static_cast<int>(headings.indexOf("qualifier")) : -1});
    }
    for (const Term& term : name == "records" ? termsOf(silver.columns) : std::vector<Term>())
        if (term.part != ValuePart::Measurement)
            seen.columns.push_back(
                {term.name, term.part == ValuePart::Limit ? Kind::Limit : Kind::Qualifier, term.column});
    makeNamesUnique(seen.columns);
    return seen;
}

} // namespace cupel
