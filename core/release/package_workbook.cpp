#include "core/base/text.h"
#include "core/release/package.h"
#include "core/release/table_schema.h"
#include "core/write/workbook.h"

namespace cupel {
namespace {

/// A time stays text, because a cell has no zone.
void writeCell(Workbook& book, CellPosition cell, std::string_view text, const TypedColumn& column)
{
    const DataType type = column.type.value_or(DataType::String);
    const bool isSurrogate = type == DataType::Integer && column.name.endsWith("_key") && column.name != "date_key";
    if (isNumeric(type) && !isSurrogate && fitsExcel(text))
        book.writeNumber(cell, QByteArrayView(text).toDouble());
    else if (type == DataType::Boolean)
        book.writeFlag(cell, text == "true");
    else if (type == DataType::Date && text >= "1900-03-01")
        book.writeDate(cell, QDate::fromString(toQString(text), Qt::ISODate));
    else
        book.writeText(cell, text);
}

Failure tooLarge(const QString& cause)
{
    return fail(cause, tr("Export a data package or an SQLite database instead."));
}

Status writeTable(Workbook& book, const QString& name, const FrozenFile& file, Job& job)
{
    const std::vector<TypedColumn> columns = tableIn(file.schema).columns;
    QStringList headings;
    std::vector<int> widths;
    for (const TypedColumn& column : columns) {
        headings << column.name;
        const bool isLong =
            column.type == DataType::Timestamp || column.name.endsWith("_key") || column.name.contains("source");
        widths.push_back(std::clamp(static_cast<int>(column.name.size()) + 3, isLong ? 22 : 12, 40));
    }
    book.startSheet(name);
    book.writeHeadings(headings, widths);
    int64_t row = 0;
    return forEachFrozenRow(file, job, [&](const TextColumn& cells) -> Status {
        ++row;
        for (int column = 0; column < std::ssize(columns); ++column) {
            if (cells[column].size() > Workbook::longestText && toQString(cells[column]).size() > Workbook::longestText)
                return tooLarge(
                    tr("Row %1 of %2 has a text that is too long for a spreadsheet's cell.").arg(grouped(row), name));
            if (!cells[column].empty())
                writeCell(book, {row, column}, cells[column], columns[column]);
        }
        return {};
    });
}

void writeLines(Workbook& book, const QString& name, const std::vector<QStringList>& lines,
                const std::vector<int>& widths)
{
    book.startSheet(name);
    book.writeHeadings(lines.front(), widths);
    for (int64_t row = 1; row < std::ssize(lines); ++row)
        for (int column = 0; column < lines[row].size(); ++column)
            book.writeText({row, column}, lines[row][column].toStdString());
}

} // namespace

Status writePackageWorkbook(const Package& package, QIODevice& out, Job& job)
{
    for (const auto& [name, file] : package.typedFiles())
        if (file->rowCount >= Workbook::mostRows || tableIn(file->schema).columns.size() > Workbook::mostColumns)
            return tooLarge(
                tr("The table %1, with %2 rows, is larger than a sheet can hold.").arg(name, grouped(file->rowCount)));
    return Workbook::write(out, [&](Workbook& book) -> Status {
        writeLines(book, "about", package.about(), {18, 70});
        for (const auto& [name, file] : package.typedFiles())
            CUPEL_TRY(writeTable(book, name, *file, job));
        writeLines(book, "about_columns", package.aboutColumns(), {22, 30, 12, 10, 60});
        return {};
    });
}

} // namespace cupel
