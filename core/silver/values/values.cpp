#include "core/silver/values/values.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/base/word_list.h"

#include <array>

namespace cupel {
namespace {

Problem readBoolean(std::string_view& text)
{
    static const WordList trueWords("true");
    static const WordList falseWords("false");
    const bool isTrue = trueWords.contains(text);
    if (!isTrue && !falseWords.contains(text))
        return Problem::NotABoolean;
    text = isTrue ? "true" : "false";
    return Problem::None;
}

Problem readQuantity(Value& value, const NumberRules& rules, bool isInteger, std::string& buffer)
{
    value.qualifier = takeQualifier(value.text);
    if (value.text.empty())
        return Problem::None;
    const Problem problem = readNumber(value.text, rules, buffer);
    return problem == Problem::None && isInteger ? makeWhole(value.text) : problem;
}

Problem readTyped(Value& value, bool isNumber, DataType type, const Conventions& conventions, std::string& buffer)
{
    const NumberRules numbers = isNumber ? NumberRules() : conventions.numbers;
    switch (type) {
    case DataType::Numeric:
    case DataType::Integer:
        return readQuantity(value, numbers, type == DataType::Integer, buffer);
    case DataType::Boolean:
        return readBoolean(value.text);
    case DataType::Date:
        return readDate(value.text, conventions.dates, buffer);
    case DataType::Timestamp:
        return readTimestamp(value.text, conventions.dates, buffer);
    case DataType::Duration:
        return readNumber(value.text, numbers, buffer) == Problem::None ? Problem::None
                                                                        : readDuration(value.text, buffer);
    case DataType::String:
        break;
    }
    return Problem::None;
}

} // namespace

Value readValue(CellText cell, DataType type, const Conventions& conventions, std::string& buffer)
{
    Value value{.text = trimmed(cell.text)};
    if (type == DataType::String)
        return value;
    if (value.text.empty() || conventions.missingWords.contains(value.text))
        return {};
    const Problem problem = readTyped(value, cell.isNumber, type, conventions, buffer);
    return problem == Problem::None ? value : Value{.problem = problem};
}

std::string Value::spelled() const
{
    if (qualifier.empty() || isCensored())
        return std::string(qualifier).append(text);
    return std::string(text).append(" ").append(qualifier);
}

Value Value::fromSpelled(std::string_view spelled)
{
    const std::string_view sign = spelled.substr(0, spelled == "ND" ? 2 : spelled.find_first_not_of("<>="));
    const size_t space = spelled.find(' ');
    return space == std::string_view::npos ? Value{spelled.substr(sign.size()), sign}
                                           : Value{spelled.substr(0, space), spelled.substr(space + 1)};
}

void Value::appendComparable(std::string& to, DataType type) const
{
    to.append(qualifier).append(comparable(text, type));
}

Problem makeWhole(std::string_view& decimal)
{
    decimal = withoutTrailingZeros(decimal);
    return decimal.find('.') == std::string_view::npos ? Problem::None : Problem::NotAnInteger;
}

std::string_view comparable(std::string_view text, DataType type)
{
    return isNumeric(type) ? withoutTrailingZeros(text) : text;
}

int compareValues(std::string_view a, std::string_view b, DataType type)
{
    if (isNumeric(type))
        return compareDecimals(a, b);
    const auto withoutZone = [](std::string_view text) { return text.substr(0, text.find('Z')); };
    return withoutZone(a).compare(withoutZone(b));
}

Result<QString> typedValue(const QString& text, DataType type)
{
    const std::string utf8 = text.toStdString();
    Conventions conventions;
    NumberEvidence evidence;
    evidence.add(trimmed(utf8));
    conventions.numbers = evidentRules(
        evidence, [] { return NumberEvidence(); }, false);
    std::string buffer;
    const Value value = readValue({utf8}, type, conventions, buffer);
    if (value.problem != Problem::None || !value.qualifier.empty())
        return fail(tr("%1 is not a plain %2 value.").arg(inQuotes(text), nameOf(type)),
                    tr("Write numbers as 1234.5 and dates as 2025-03-04."));
    return toQString(value.text);
}

Status typeBound(QString& bound, DataType type)
{
    CUPEL_ASSIGN(bound, typedValue(bound, type == DataType::Integer ? DataType::Numeric : type));
    return {};
}

std::string comparableItem(const QString& item, DataType type)
{
    return std::string(comparable(typedValue(item, type).value_or(item).toStdString(), type));
}

Result<QString> utcTime(const QString& text)
{
    const QString time = typedValue(text, DataType::Timestamp).value_or(QString());
    if (time.isEmpty())
        return fail(tr("%1 is not a time.").arg(inQuotes(text)), tr("Write it as 2025-03-04 or 2025-03-04T10:30:00Z."));
    return time.left(std::ssize("2025-03-04T10:30:00") - 1) + 'Z';
}

} // namespace cupel
