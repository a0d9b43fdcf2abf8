#include "core/listing/typed_table.h"
#include "core/base/decimal.h"
#include "core/base/text.h"

namespace cupel {
namespace {

class MadeListing : public Listing {
public:
    TypedColumns typed;
    int64_t count = 0;
    std::vector<MadeColumn> made;
    std::function<Subject(CellPosition)> subjects;

    TypedColumns columns() const override { return typed; }
    int64_t rowCount() const override { return count; }
    Result<TextColumn> read(Rows rows, int column) const override { return made[column].read(rows); }
    Subject subjectAt(CellPosition cell) const override { return subjects ? subjects(cell) : Subject(); }
};

} // namespace

MadeColumn textField(TypedColumn column, const std::function<Result<QString>(int64_t row)>& text)
{
    const std::optional<DataType> type = column.type;
    return {std::move(column), [text, type](Rows rows) -> Result<TextColumn> {
                TextColumn cells;
                for (const int64_t row : rows) {
                    CUPEL_ASSIGN(const QString cell, text(row));
                    const std::string utf8 = cell.toStdString();
                    cells.append({utf8, type ? isNumeric(*type) : isPlainDecimal(utf8)});
                }
                return cells;
            }};
}

TypedTable typedTableOf(int64_t rowCount, std::vector<MadeColumn> columns,
                        std::function<Subject(CellPosition)> subjectAt)
{
    const auto listing = std::make_shared<MadeListing>();
    TypedTable table{listing};
    for (const MadeColumn& made : columns)
        table.columns.push_back(made.column);
    makeNamesUnique(table.columns);
    listing->typed = table.columns;
    listing->count = rowCount;
    listing->made = std::move(columns);
    listing->subjects = std::move(subjectAt);
    return table;
}

} // namespace cupel
