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
    ColumnPlan plan{.units = Shared(Units({}))};
    for (const auto& [name, type] :
         {std::pair("as_number", DataType::Numeric), {"as_integer", DataType::Integer}, {"as_date", DataType::Date}}) {
        plan.type = type;
        CUPEL_ASSIGN(const SourceConventions conventions,
                     findConventions(
                         store, table, plan, source, [&] { return whole.evidence(store, table); }, job));
        evident[name] = conventionsOf(conventions.values, type);
        if (type == DataType::Numeric && isResult)
            evident["as_limit"] = source.limit.isSet() ? conventionsOf(conventions.limits.numbers) : "unknown";
    }
    return evident;
}

std::pair<QString, QString> landedConventions(const Table& table, const ColumnPlan& plan, const Source& source,
                                              const SourceConventions& conventions)
{
    // `unpivot` weighs the cells as they stand. A value map, or a number that means "missing", may tip the balance.
    const QString& words = plan.vendor.missingWords;
    const bool isSwayed = std::ranges::any_of(itemsOf(words), [](const QString& word) {
        return !word.startsWith('-') ? word.front().isDigit()
                                     : word.size() > 2 && word[1].isDigit() && word.toInt() == 0;
    });
    const auto evident = [&](const char* name) { return plan.valueMap || isSwayed ? "unknown" : name; };
    const QString own = conventionsOf(conventions.values, plan.type);
    if (!isNumeric(plan.type))
        return {own.isEmpty() || own == "listed" || conventions.values.dates.isDeclared ? own : evident("as_date"), {}};
    if (declaredRules(plan, source))
        return {own, source.limit.isSet() ? own : QString()};
    const bool isResult = table.attributes[source.cell.attribute].kind == Attribute::Kind::Measured;
    return {evident(holdsWholeNumbers(plan, source, conventions) ? "as_integer" : "as_number"),
            !source.limit.isSet()                         ? ""
            : !isResult                                   ? evident("as_number")
            : source.limit.attribute == table.parts.limit ? evident("as_limit")
                                                          : "unknown"};
}

} // namespace cupel
