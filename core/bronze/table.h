#pragma once

#include "core/read/layout/lines.h"
#include "core/read/layout/notes.h"
#include "core/read/layout/totals.h"
#include "core/store/chunk_store.h"
#include "core/store/grid_rows.h"

namespace cupel {

struct Attribute {
    enum class Kind {
        /// A column of the table, or a row if it is transposed.
        Lane,
        /// One cell outside the table, for every record.
        Field,
        /// The name of the file or the sheet.
        Constant,
        /// In a long table, the results of one thing that was measured.
        Measured,
    };

    /// As written, unless Cupel had to make it up: `_c3`, `notes_1`.
    QString name;
    /// Empty when a mapping must name the attribute exactly: its name is made up, or another's folds to the same.
    QString foldedName;
    Kind kind = Kind::Lane;
    int64_t lane = 0;
    /// For a Field, its index in the layout.
    int field = 0;
    std::string constant;
    /// From the layout's unit line, or the first that a long table gives.
    QString unit;
    /// How many records have a value in it.
    int64_t filled = 0;
    /// Its header is empty, or is that of an earlier column too.
    bool isNamedByPlace = false;
    bool isBeyondHeader = false;
    /// A long table uses it to name or qualify results, so it needs no mapping.
    bool servesLayout = false;
};

/// The attributes that a long table's layout names, as indexes; -1 for none.
struct LongParts {
    int value = -1;
    int unit = -1;
    int flag = -1;
    int limit = -1;
};

/// A run of consecutive lines that are all records.
struct RecordRun {
    int64_t firstRecord = 0;
    int64_t firstLine = 0;
    int64_t count = 0;
};

/// A grid seen through a layout.
struct Table {
    GridPtr grid;
    Layout layout;
    /// The first `width` are the slots of each record. After them come the Measured, which share the slot
    /// `parts.value`.
    std::vector<Attribute> attributes;
    int width = 0;
    int64_t recordCount = 0;
    std::vector<RecordRun> runs;
    std::vector<TotalCheck> totals;
    std::vector<Note> notes;
    std::optional<Line> limits;
    LongParts parts;
    /// In a long table, the attribute that each record's result belongs to.
    std::vector<int> resultOf;

    const RecordRun& runOf(int64_t record) const;
    int64_t lineOf(int64_t record) const;
    std::optional<int64_t> recordAt(int64_t line) const;

    int attributeAt(int64_t record, int slot) const { return slot == parts.value ? resultOf[record] : slot; }
    int slotOf(int attribute) const { return attribute < width ? attribute : parts.value; }
    QStringList slotNames() const;
    std::optional<int> slotAt(CellPosition cell) const;

    /// Nothing for a Constant.
    std::optional<CellPosition> cellOf(int64_t record, int attribute) const;
    /// The first of the attribute's cells that lies in the area.
    std::optional<CellPosition> firstCellIn(const Area& area, int attribute) const;
    CellPosition headerOf(int attribute) const { return layout.cellAt(layout.firstLine, attributes[attribute].lane); }
};

using TablePtr = std::shared_ptr<const Table>;

/// Reads one attribute, fastest in the order of the records. Check status() after reading.
class RecordCursor {
public:
    RecordCursor(const ChunkStore& store, const Table& table, int attribute)
        : m_cells(store, *table.grid), m_table(&table), m_index(attribute), m_attribute(&table.attributes[attribute])
    {
    }

    /// The text lasts until the next call. A Measured attribute is empty in the records of others.
    CellText at(int64_t record)
    {
        if (m_attribute->kind != Attribute::Kind::Lane)
            return atOther(record);
        return atLane(record);
    }

    const Status& status() const { return m_cells.status(); }

private:
    CellText atLane(int64_t record)
    {
        if (record < m_run.firstRecord || record >= m_run.firstRecord + m_run.count)
            m_run = m_table->runOf(record);
        return m_cells.at(m_table->layout.cellAt(m_run.firstLine + record - m_run.firstRecord, m_attribute->lane));
    }

    CellText atOther(int64_t record);

    GridCursor m_cells;
    const Table* m_table;
    int m_index;
    const Attribute* m_attribute;
    RecordRun m_run;
};

/// The cells of consecutive records, which lie one after another in a chunk.
struct CellRun {
    /// Null if they are all empty.
    ChunkPtr chunk;
    int64_t firstRecord = 0;
    int64_t endRecord = 0;
    /// Added to a record, it gives the index in the chunk.
    int64_t shift = 0;
};

/// Whether the attribute's cells come in runs.
inline bool hasRuns(const Table& table, int attribute)
{
    return table.attributes[attribute].kind == Attribute::Kind::Lane && !table.layout.isTransposed &&
           attribute != table.parts.value;
}

/// The longest that starts at this record.
Result<CellRun> cellRunAt(const ChunkStore& store, const Table& table, int attribute, int64_t record);

/// Runs `look` on the grid's cells, and fails if any of them could not be read.
template <class Look>
auto lookAt(const ChunkStore& store, const Grid& grid, const Look& look)
    -> decltype(look(std::declval<const SheetView&>()))
{
    GridCursor cursor(store, grid);
    auto seen = look(SheetView{grid, [&](CellPosition cell) { return cursor.at(cell).text; }});
    CUPEL_TRY(cursor.status());
    return seen;
}

/// A cell's path, or line and characters, in a file that has no cells of its own; otherwise empty.
Result<QString> originOf(const ChunkStore& store, const Grid& grid, CellPosition cell);

} // namespace cupel
