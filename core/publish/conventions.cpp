#include "core/publish/conventions.h"

#include "core/silver/readers/source_conventions.h"

namespace cupel {

QString conventionsOf(const NumberRules& rules)
{
    const auto letter = [](NumberRules::Mark mark) { return QChar("dt?"[static_cast<int>(mark)]); };
    return QString(QChar(rules.decimalMark)) + letter(rules.lonePoint) + letter(rules.loneComma);
}

QString conventionsOf(const Conventions& code, DataType type)
{
    if (isNumeric(type))
        return conventionsOf(code.numbers);
    if (!isOrdered(type))
        return {};
    const DateRules& dates = code.dates;
    if (dates.format.isSet() || (dates.zone && type == DataType::Timestamp))
        return "listed";
    return QStringList{"???", "dmy", "mdy", "ymd"}[static_cast<int>(dates.order)] + (dates.isMixed ? "?" : "");
}

Result<std::map<QString, QString>> evidentConventions(const ChunkStore& store, const Table& table,
                                                      const TableScan& whole, int attribute, const Job& job)
{
    std::map<QString, QString> evident;
    const bool isResult = table.attributes[attribute].kind == Attribute::Kind::Measured;
    const Source source{.cell = {attribute}, .limit = {isResult ? table.parts.limit : -1}};
    ColumnPlan plan{.units = Shared(Units(std::span<const UnitSpelling>()))};
    for (const auto& [name, type] :
         {std::pair("as_number", DataType::Numeric), {"as_integer", DataType::Integer}, {"as_date", DataType::Date}}) {
        plan.type = type;
        CUPEL_ASSIGN(const SourceEvidence evidence, gatherEvidence(store, table, whole, plan, source, job));
        CUPEL_ASSIGN(const SourceConventions conventions, findConventions(store, table, plan, source, evidence, [&] {
                         return whole.evidence(store, table);
                     }));
        evident[name] = conventionsOf(conventions.values, type);
        if (type == DataType::Numeric && isResult)
            evident["as_limit"] = source.limit.isSet() ? conventionsOf(conventions.limits.numbers) : "unknown";
    }
    return evident;
}

std::pair<QString, QString> mappedConventions(const Table& table, const ColumnPlan& plan, const Source& source,
                                              const SourceConventions& conventions)
{
    const QString own = conventionsOf(conventions.values, plan.type);
    if (!isNumeric(plan.type))
        return {own.isEmpty() || own == "listed" || conventions.values.dates.isDeclared ? own : "as_date", {}};
    if (declaredRules(plan, source))
        return {own, source.limit.isSet() ? own : QString()};
    const bool isResult = table.attributes[source.cell.attribute].kind == Attribute::Kind::Measured;
    return {holdsWholeNumbers(plan, source, conventions) ? "as_integer" : "as_number", !source.limit.isSet() ? ""
                                                                                       : !isResult ? "as_number"
                                                                                                   : "as_limit"};
}

} // namespace cupel
