#include "core/query/sql_table.h"

#include "core/base/text.h"
#include "core/query/table_kind.h"

#include <QRegularExpression>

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

Result<SqlTable> narrowed(SqlTable table, const QString& sql, int mostColumns)
{
    if (std::ssize(table.columns) <= mostColumns)
        return table;
    static const QRegularExpression natural(R"(\bnatural\s+(\w+\s+){0,2}join\b)",
                                            QRegularExpression::CaseInsensitiveOption);
    if (sql.contains(natural))
        return fail(tr("A table of more than %1 columns cannot be in a natural join.").arg(grouped(mostColumns)),
                    tr("Name the columns, with USING or ON."));
    static const QRegularExpression quotes("[\"'`]");
    const QString text = sql.toLower().remove(quotes);
    std::erase_if(table.columns,
                  [&](const SqlColumn& column) { return !text.contains(column.name.toLower().remove(quotes)); });
    table.columns.push_back({unnamedColumns});
    return table;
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
