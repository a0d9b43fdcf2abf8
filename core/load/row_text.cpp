#include "core/load/row_text.h"

#include "core/base/text.h"
#include "core/catalog/commands.h"
#include "core/silver/values/values.h"

namespace cupel {
namespace {

Result<QVariant> chosen(const TableField& field, const QString& text)
{
    if (text.isEmpty())
        return QString(field.choices.front().name);
    QStringList choices;
    for (const EnumName& choice : field.choices)
        choices << choice.name;
    for (const QString& choice : choices)
        if (choice == text || (foldName(choice) == foldName(text) && !foldName(text).isEmpty()))
            return choice;
    choices.removeAll(QString());
    return fail(tr("%1 is not a choice for %2.").arg(inQuotes(text), field.name),
                tr("Use one of: %1.").arg(choices.join(", ")));
}

Result<QVariant> storedCell(Edit& edit, const QString& dataset, const TableField& field, const QString& written)
{
    QString text = written.trimmed();
    switch (field.kind) {
    case TableField::Kind::Flag: {
        const Result<QString> flag = typedValue(text, DataType::Boolean);
        if (!flag)
            return fail(tr("%1 is neither true nor false.").arg(inQuotes(text)),
                        tr("Write true or false, or leave it empty."));
        return *flag == "true";
    }
    case TableField::Kind::Whole: {
        const QString digits = typedValue(text, DataType::Integer).value_or("?");
        bool isWhole = true;
        const int number = digits.isEmpty() ? 0 : digits.toInt(&isWhole);
        if (!isWhole)
            return fail(tr("%1 is not a whole number.").arg(inQuotes(text)),
                        tr("Give %1 as a number such as 1 or 2.").arg(field.name));
        return number;
    }
    case TableField::Kind::Choice:
        return chosen(field, text);
    case TableField::Kind::Column:
        if (text.isEmpty())
            return text;
        return existingColumn(edit.catalog(), dataset, text).map([](const CanonicalColumn* column) {
            return QVariant(column->columnId);
        });
    case TableField::Kind::VendorName:
        return text.isEmpty() ? Result<QVariant>(text)
                              : ensureVendor(edit, text).map([](const QString& name) { return QVariant(name); });
    default:
        return field.kind == TableField::Kind::Exact ? written : text;
    }
}

} // namespace

Result<Row> storedCells(Edit& edit, const QString& dataset, const Fields& fields, const LoadedRow& row)
{
    Row cells;
    for (const TableField& field : fields) {
        if (!row.has(field.name) || field.kind == TableField::Kind::Stamp)
            continue;
        const Result<QVariant> cell = storedCell(edit, dataset, field, row.written(field.name));
        if (!cell)
            return row.at(field.name, Failure(cell.error()));
        cells[field.name] = *cell;
    }
    return cells;
}

LoadedRow rowOf(const Values& values, const QString& place)
{
    LoadedRow row{place};
    for (auto value = values.begin(); value != values.end(); ++value)
        row.cells[value.key()].text = *value;
    return row;
}

} // namespace cupel
