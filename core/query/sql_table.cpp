#include "core/query/sql_table.h"

#include "core/query/table_kind.h"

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

} // namespace

SqlTable sqlTable(const Silver& silver, const QString& name, const TypedTable& table)
{
    SqlTable seen{table.listing};
    for (int source = 0; source < std::ssize(table.columns); ++source)
        seen.columns.push_back({table.columns[source].name, kindOf(table.columns[source].type), source});
    if (const TableKind* kind = tableKind(name); kind && kind->adaptForSql)
        kind->adaptForSql(silver, seen);
    makeNamesUnique(seen.columns);
    return seen;
}

void seeAllAsText(const Silver& /*silver*/, SqlTable& table)
{
    for (SqlColumn& column : table.columns)
        column.kind = Kind::Text;
}

void addQualifiersAndLimits(const Silver& silver, SqlTable& table)
{
    for (const Term& term : termsOf(silver.columns))
        if (term.part != ValuePart::Measurement)
            table.columns.push_back(
                {term.name, term.part == ValuePart::Limit ? Kind::Limit : Kind::Qualifier, term.column});
}

void hideLimitsInValue(const Silver& /*silver*/, SqlTable& table)
{
    const QStringList names = table.listing->headings();
    table.columns[names.indexOf("value")].qualifiedBy = static_cast<int>(names.indexOf("qualifier"));
}

} // namespace cupel
