#include "core/bronze/table.h"

#include "core/base/text.h"
#include "core/bronze/page_cells.h"
#include "core/read/layout/fields.h"

#include <numeric>

namespace cupel {

void Table::addRecordsAt(int64_t line, int64_t count)
{
    if (runs.empty() || runs.back().firstLine + runs.back().count != line)
        runs.push_back({recordCount, line, 0});
    runs.back().count += count;
    recordCount += count;
}

void Table::groupResults()
{
    recordsOfResult.assign(attributes.size(), {});
    for (size_t attribute = width; attribute < attributes.size(); ++attribute)
        recordsOfResult[attribute].reserve(attributes[attribute].filled);
    std::vector<uint32_t>* const lists = recordsOfResult.data();
    for (uint32_t record = 0; const int attribute : resultOf)
        lists[attribute].push_back(record++);
}

const RecordRun& Table::runOf(int64_t record) const
{
    return *(std::ranges::upper_bound(runs, record, {}, &RecordRun::firstRecord) - 1);
}

int64_t Table::lineOf(int64_t record) const
{
    if (arrangement)
        return arrangement->startOf(record).line;
    const RecordRun& run = runOf(record);
    return run.firstLine + record - run.firstRecord;
}

int64_t Table::placeOf(int64_t record) const
{
    if (!arrangement)
        return lineOf(record);
    const Spot start = arrangement->startOf(record);
    return start.line + ((start.lane - layout.firstLane + record % arrangement->groupCount) << lineBitsOfPlace);
}

std::vector<int64_t> Table::recordsAt(int64_t line) const
{
    if (arrangement)
        return arrangement->recordsAt(line);
    const auto after = std::ranges::upper_bound(runs, line, {}, &RecordRun::firstLine);
    if (after == runs.begin() || line >= (after - 1)->firstLine + (after - 1)->count)
        return {};
    return {(after - 1)->firstRecord + line - (after - 1)->firstLine};
}

QStringList Table::slotNames() const
{
    QStringList names;
    for (int slot = 0; slot < width; ++slot)
        names << attributes[slot].name;
    return names;
}

bool Table::isOwn(int attribute) const
{
    const int slot = slotOf(attribute);
    if (!isArranged(slot))
        return attributes[slot].kind == Attribute::Kind::Lane;
    return attributes[slot].belonging == Belonging::Own &&
           std::ssize(arrangement->attributes[slot].placements) == arrangement->groupCount;
}

std::optional<CellOwner> Table::ownerOf(CellPosition cell, const QString& name) const
{
    std::optional<CellOwner> found;
    for (int slot = 0; slot < width && recordCount > 0; ++slot) {
        const Attribute& attribute = attributes[slot];
        std::vector<int64_t> records;
        if (isArranged(slot)) {
            records = arrangement->recordsWith(slot, {layout.lineOf(cell), layout.laneOf(cell)}, 1);
        } else if (attribute.kind == Attribute::Kind::Field && layout.fields[attribute.field].cell == cell) {
            records = {0};
        } else if (attribute.kind == Attribute::Kind::Lane && attribute.lane == layout.laneOf(cell) &&
                   layout.area().contains(cell)) {
            records = recordsAt(layout.lineOf(cell));
            records.resize(1, -1);
        }
        if (!records.empty() && (!found || attribute.name == name))
            found = {records.front(), slot};
        if (found && (!arrangement || name.isEmpty()))
            break;
    }
    return found;
}

std::vector<int64_t> Table::recordsSharing(CellOwner owner, size_t most) const
{
    if (isOwn(owner.slot))
        return {owner.record};
    if (isArranged(owner.slot))
        return arrangement->recordsWith(owner.slot, arrangement->spotOf(owner.record, owner.slot), most);
    std::vector<int64_t> all(std::min<size_t>(recordCount, most));
    std::iota(all.begin(), all.end(), 0);
    return all;
}

CellPosition Table::headerOf(int attribute) const
{
    const CellPosition header = layout.cellAt(layout.firstLine, std::max(layout.firstLane, attributes[attribute].lane));
    return attributes[attribute].lane >= 0 || recordCount == 0 ? header : cellOf(0, attribute).value_or(header);
}

std::optional<CellPosition> Table::cellOf(int64_t record, int attribute) const
{
    if (isArranged(slotOf(attribute))) {
        const Spot spot = arrangement->spotOf(record, slotOf(attribute));
        return spot.exists() ? std::optional(layout.cellAt(spot.line, spot.lane)) : std::nullopt;
    }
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
    const int slot = slotOf(attribute);
    for (const int64_t lane : isArranged(slot) ? arrangement->lanesOf(slot) : Lanes{which.lane}) {
        const int64_t end = std::min<int64_t>(part.endLine, layout.isTransposed ? grid->columnCount : grid->rowCount);
        for (int64_t line = part.firstLine; lane >= part.firstLane && lane < part.endLane && line < end; ++line)
            for (const int64_t record :
                 isArranged(slot) ? arrangement->recordsWith(slot, {line, lane}, 1) : recordsAt(line))
                if (attributeAt(record, slot) == attribute)
                    return layout.cellAt(line, lane);
    }
    return std::nullopt;
}

const Status& RecordCursor::status() const
{
    const auto failed = std::ranges::find_if(m_placed, [](const auto& placed) { return !placed.first.status(); });
    return failed == m_placed.end() ? m_cells.status() : failed->first.status();
}

CellText RecordCursor::atPlaced(int64_t record, int slot)
{
    const Arrangement& arrangement = *m_table->arrangement;
    const std::vector<Placement>& placements = arrangement.attributes[slot].placements;
    const int64_t row = record / arrangement.groupCount;
    const size_t index = placements.size() == 1 ? 0 : record - row * arrangement.groupCount;
    const Placement& placement = placements[index];
    if (index >= m_placed.size())
        m_placed.resize(index + 1, {m_cells, 0});
    auto& [cells, hint] = m_placed[index];
    const Spot spot = placement.path < 0 ? Spot() : arrangement.paths[placement.path].at(row, hint);
    if (!spot.exists())
        return {};
    const CellText cell = cells.at(m_table->layout.cellAt(spot.line, spot.lane + placement.laneOffset));
    return {placement.partOf(cell.text), cell.isNumber};
}

CellText RecordCursor::atLane(int64_t record)
{
    if (record < m_run.firstRecord || record >= m_run.firstRecord + m_run.count)
        m_run = m_table->runOf(record);
    const int64_t shift = m_run.firstLine - m_run.firstRecord;
    const CellText cell = m_cells.at(m_table->layout.cellAt(record + shift, m_attribute->lane));
    m_near = {};
    if (m_cells.chunk() && !m_table->layout.isTransposed) {
        const int64_t first = std::max(m_run.firstLine, m_cells.firstRow());
        const int64_t end = std::min(m_run.firstLine + m_run.count, m_cells.endRow());
        m_near = {m_cells.chunk(), first - shift, static_cast<size_t>(std::max<int64_t>(0, end - first)),
                  static_cast<size_t>(first - m_cells.firstRow())};
    }
    return cell;
}

CellText RecordCursor::atOther(int64_t record)
{
    if (m_attribute->kind == Attribute::Kind::Lane)
        return atLane(record);
    if (m_attribute->kind == Attribute::Kind::Placed)
        return atPlaced(record, m_index);
    if (m_attribute->kind == Attribute::Kind::Constant)
        return {m_attribute->constant};
    if (m_attribute->kind == Attribute::Kind::Measured) {
        const int slot = m_table->parts.value;
        return m_table->resultOf[record] != m_index                      ? CellText()
               : m_table->attributes[slot].kind == Attribute::Kind::Lane ? atLane(record)
                                                                         : atPlaced(record, slot);
    }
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
    if (!grid.pageParts.empty())
        return pagePlaceOf(store, grid, cell).map([](const std::optional<PagePlace>& place) {
            return place ? place->text() : QString();
        });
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
