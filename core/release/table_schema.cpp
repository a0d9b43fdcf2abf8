#include "core/release/table_schema.h"

#include "core/base/decimal.h"
#include "core/base/formula_guard.h"
#include "core/base/text.h"
#include "core/gold/star/star.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cupel {
namespace {

constexpr uint8_t text = 1;
constexpr uint8_t fraction = 2;
constexpr uint8_t longNumber = 4;

/// In the order of DataType.
const QStringList fieldTypes{"string", "number", "integer", "boolean", "date", "datetime", "number"};

/// A field is named as the header spells it.
QString fieldName(const QString& name)
{
    return needsFormulaGuard(name.toStdString()) ? '\'' + name : name;
}

QString columnName(const QJsonValue& field)
{
    return toQString(withoutFormulaGuard(field.toString().toStdString()));
}

} // namespace

Result<TextColumn> SchemaFinder::read(Rows rows, int column) const
{
    constexpr size_t exactDigits = 15;
    CUPEL_ASSIGN(TextColumn cells, m_table.listing->read(rows, column));
    uint8_t seen = 0;
    for (size_t i = 0; !m_table.columns[column].type && i < cells.size(); ++i) {
        const CellText cell = cells.cell(i);
        if (!cell.text.empty())
            seen |= !cell.isNumber || !isPlainDecimal(cell.text)    ? text
                    : cell.text.find('.') != std::string_view::npos ? fraction
                    : cell.text.size() > exactDigits                ? longNumber
                                                                    : 0;
    }
    m_seen[column] |= seen;
    return cells;
}

QByteArray SchemaFinder::schema(const QString& name) const
{
    QJsonArray fields;
    for (size_t i = 0; i < m_table.columns.size(); ++i) {
        const TypedColumn& column = m_table.columns[i];
        // Long whole numbers, such as keys, must not be rounded.
        const DataType found = (m_seen[i] & text) != 0   ? DataType::String
                               : m_seen[i] == longNumber ? DataType::Integer
                                                         : DataType::Numeric;
        QJsonObject field{{"name", fieldName(column.name)},
                          {"type", fieldTypes[static_cast<int>(column.type.value_or(found))]}};
        if (!column.unit.isEmpty())
            field["unit"] = column.unit;
        if (!column.description.isEmpty())
            field["description"] = column.description;
        fields << field;
    }
    QJsonObject schema{{"description", m_table.description}, {"fields", fields}};
    QJsonArray key;
    for (const QString& part : m_table.primaryKey)
        key << fieldName(part);
    if (!key.isEmpty())
        schema["primaryKey"] = key;
    QJsonArray links;
    for (const StarLink& link : starLinks)
        links << QJsonObject{{"fields", link.column},
                             {"reference", QJsonObject{{"resource", link.dimension}, {"fields", link.column}}}};
    if (name == factTableName)
        schema["foreignKeys"] = links;
    return QJsonDocument(schema).toJson(QJsonDocument::Compact);
}

TypedTable tableIn(const QByteArray& schema)
{
    const QJsonObject json = QJsonDocument::fromJson(schema).object();
    TypedTable table{.description = json["description"].toString()};
    for (const QJsonValue field : json["fields"].toArray())
        table.columns.push_back(
            {columnName(field["name"]),
             static_cast<DataType>(std::max<qsizetype>(0, fieldTypes.indexOf(field["type"].toString()))),
             field["unit"].toString(), field["description"].toString()});
    for (const QJsonValue part : json["primaryKey"].toArray())
        table.primaryKey << columnName(part);
    return table;
}

} // namespace cupel
