#include "core/bronze/table.h"

#include "core/base/text.h"
#include "core/read/layout/fields.h"

namespace cupel {

const RecordRun& Table::runOf(int64_t record) const
{
    return *(std::ranges::upper_bound(runs, record, {}, &RecordRun::firstRecord) - 1);
}

int64_t Table::lineOf(int64_t record) const
{
    const RecordRun& run = runOf(record);
    return run.firstLine + record - run.firstRecord;
}

std::optional<int64_t> Table::recordAt(int64_t line) const
{
    const auto after = std::ranges::upper_bound(runs, line, {}, &RecordRun::firstLine);
    if (after == runs.begin() || line >= (after - 1)->firstLine + (after - 1)->count)
        return std::nullopt;
    return (after - 1)->firstRecord + line - (after - 1)->firstLine;
}

QStringList Table::slotNames() const
{
    QStringList names;
    for (int slot = 0; slot < width; ++slot)
        names << attributes[slot].name;
    return names;
}

std::optional<int> Table::slotAt(CellPosition cell) const
{
    const bool isInside = layout.area().contains(cell);
    for (int slot = 0; slot < width; ++slot) {
        const Attribute& attribute = attributes[slot];
        if (attribute.kind == Attribute::Kind::Lane
                ? isInside && attribute.lane == layout.laneOf(cell)
                : attribute.kind == Attribute::Kind::Field && layout.fields[attribute.field].cell == cell)
            return slot;
    }
    return std::nullopt;
}

std::optional<CellPosition> Table::cellOf(int64_t record, int attribute) const
{
    const Attribute& which = attributes[attribute];
    if (which.kind == Attribute::Kind::Constant)
        return std::nullopt;
    return which.kind == Attribute::Kind::Field ? layout.fields[which.field].cell
                                                : layout.cellAt(lineOf(record), which.lane);
}

std::optional<CellPosition> Table::firstCellIn(const Area& area, int attribute) const
{
    const Attribute& which = attributes[attribute];
    if (which.kind == Attribute::Kind::Constant || recordCount == 0)
        return std::nullopt;
    if (which.kind == Attribute::Kind::Field)
        return area.contains(layout.fields[which.field].cell) ? cellOf(0, attribute) : std::nullopt;
    Layout part{.isTransposed = layout.isTransposed};
    part.setArea(area);
    if (which.lane < part.firstLane || which.lane >= part.endLane)
        return std::nullopt;
    const int64_t end = std::min(part.endLine, lineOf(recordCount - 1) + 1);
    for (int64_t line = std::max(part.firstLine, lineOf(0)); line < end; ++line)
        if (const std::optional<int64_t> record = recordAt(line);
            record && attributeAt(*record, slotOf(attribute)) == attribute)
            return layout.cellAt(line, which.lane);
    return std::nullopt;
}

CellText RecordCursor::atOther(int64_t record)
{
    if (m_attribute->kind == Attribute::Kind::Constant)
        return {m_attribute->constant};
    if (m_attribute->kind == Attribute::Kind::Measured)
        return m_table->resultOf[record] == m_index ? atLane(record) : CellText();
    const Field& field = m_table->layout.fields[m_attribute->field];
    const CellText cell = m_cells.at(field.cell);
    return {valueOfField(field, cell.text), cell.isNumber};
}

Result<CellRun> cellRunAt(const ChunkStore& store, const Table& table, int attribute, int64_t record)
{
    const RecordRun& records = table.runOf(record);
    const int64_t row = records.firstLine + record - records.firstRecord;
    const int index = table.grid->blockOf(row);
    const Block& block = table.grid->blocks[index];
    const int column = static_cast<int>(table.attributes[attribute].lane);
    CUPEL_ASSIGN(ChunkPtr chunk, block.hasChunk(column) ? store.chunk(*table.grid, index, column) : ChunkPtr());
    return CellRun{std::move(chunk), record,
                   std::min(records.firstRecord + records.count, record + block.firstRow + block.rowCount - row),
                   row - block.firstRow - record};
}

Result<QString> originOf(const ChunkStore& store, const Grid& grid, CellPosition cell)
{
    if (cell.column >= std::ssize(grid.origins))
        return QString();
    return lookAt(store, grid, [&](const SheetView& sheet) -> Result<QString> {
        const ColumnOrigin& column = grid.origins[cell.column];
        const QString row = toQString(sheet.cell({cell.row, originColumn}));
        const bool isHeader = grid.hasOwnHeader && cell.row == 0;
        return isHeader ? QString() : row.section('/', 0, -1 - column.stepsUp) + column.suffix;
    });
}

} // namespace cupel
