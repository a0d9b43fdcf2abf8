#pragma once

#include "core/read/shape/arrangement.h"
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
        /// In a shaped table, one whose cells do not simply run down a lane.
        Placed,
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
    Belonging belonging = Belonging::Own;
    /// In a shaped table, the attribute that has the unit of each of its values; or -1.
    int unitAttribute = -1;

    bool isInTable() const { return kind == Kind::Lane || kind == Kind::Placed; }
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

/// What a cell is to a table.
struct CellOwner {
    /// The first that it belongs to; -1 in a line that is no record.
    int64_t record = -1;
    int slot = 0;
};

/// A grid seen through a layout.
struct Table {
    GridPtr grid;
    Layout layout;
    /// Of all that it is made from. Empty unless what is found in it goes to the scan cache.
    std::string digest;
    /// The first `width` are the slots of each record. After them come the Measured, which share the slot
    /// `parts.value`.
    std::vector<Attribute> attributes;
    int width = 0;
    int64_t recordCount = 0;
    /// Of the attributes that are a Lane.
    std::vector<RecordRun> runs;
    /// That of a shape. Its attributes are the table's first.
    std::optional<Arrangement> arrangement;
    std::vector<TotalCheck> totals;
    std::vector<Note> notes;
    std::optional<Line> limits;
    LongParts parts;
    /// In a long table, the attribute that each record's result belongs to.
    std::vector<int> resultOf;
    /// The same by attribute: the records of each, ascending.
    std::vector<std::vector<uint32_t>> recordsOfResult;

    /// Fills `recordsOfResult`.
    void groupResults();
    /// Null if every record has a cell for the attribute.
    const std::vector<uint32_t>* recordsWithCell(int attribute) const
    {
        return slotOf(attribute) == parts.value ? &recordsOfResult[attribute] : nullptr;
    }

    /// Lines must ascend.
    void addRecordsAt(int64_t line, int64_t count = 1);
    const RecordRun& runOf(int64_t record) const;
    int64_t lineOf(int64_t record) const;
    /// Tells a record from all others by where it is in the sheet. It is the line, unless others share that.
    int64_t placeOf(int64_t record) const;
    /// Ascending.
    std::vector<int64_t> recordsAt(int64_t line) const;

    int attributeAt(int64_t record, int slot) const { return slot == parts.value ? resultOf[record] : slot; }
    int slotOf(int attribute) const { return attribute < width ? attribute : parts.value; }
    QStringList slotNames() const;
    bool isArranged(int slot) const { return arrangement && slot < std::ssize(arrangement->attributes); }
    /// Whether no two records share a cell of it.
    bool isOwn(int attribute) const;

    /// Two attributes may each have a part of a cell. Then it is the one named, or else the first.
    std::optional<CellOwner> ownerOf(CellPosition cell, const QString& name = {}) const;
    /// Up to `most` of the records that have the same cell in this slot, ascending.
    std::vector<int64_t> recordsSharing(CellOwner owner, size_t most = SIZE_MAX) const;

    /// Nothing for a Constant, or where a shape gives the record none.
    std::optional<CellPosition> cellOf(int64_t record, int attribute) const;
    /// The first of the attribute's cells that lies in the area.
    std::optional<CellPosition> firstCellIn(const Area& area, int attribute) const;
    CellPosition headerOf(int attribute) const;
};

/// A place has the line in this many bits, and above them what tells the records of a line apart.
constexpr int lineBitsOfPlace = 32;

using TablePtr = std::shared_ptr<const Table>;

/// Reads one attribute, fastest in the order of the records. Check status() after reading.
class RecordCursor {
public:
    RecordCursor(const ChunkStore& store, const Table& table, int attribute)
        : m_cells(store, *table.grid), m_table(&table), m_index(attribute), m_attribute(&table.attributes[attribute]),
          m_resultOf(m_attribute->kind == Attribute::Kind::Measured ? table.resultOf.data() : nullptr)
    {
    }

    /// The text lasts until the next call. A Measured attribute is empty in the records of others.
    [[gnu::always_inline]] CellText at(int64_t record)
    {
        if (const auto index = static_cast<size_t>(record - m_near.first); index < m_near.count && isOwn(record))
            return m_near.chunk->cell(m_near.start + index);
        return atOther(record);
    }

    const Status& status() const;

private:
    /// Consecutive records whose cells lie one after another in the chunk that `m_cells` holds.
    struct Near {
        const TextColumn* chunk = nullptr;
        int64_t first = 0;
        size_t count = 0;
        size_t start = 0;
    };

    bool isOwn(int64_t record) const { return !m_resultOf || m_resultOf[record] == m_index; }
    CellText atLane(int64_t record);
    CellText atOther(int64_t record);
    CellText atPlaced(int64_t record, int slot);

    GridCursor m_cells;
    const Table* m_table;
    int m_index;
    const Attribute* m_attribute;
    /// Null unless the attribute is Measured.
    const int* m_resultOf;
    RecordRun m_run;
    Near m_near;
    /// One for each placement that has been read, since each has a lane of its own; with the hint for its path.
    std::vector<std::pair<GridCursor, size_t>> m_placed;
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
    // A cursor for each column makes reading along a row as cheap as reading down.
    std::vector<GridCursor> cursors(std::max(grid.columnCount, 1), GridCursor(store, grid));
    auto seen = look(SheetView{grid, [&](CellPosition cell) {
                                   return cursors[static_cast<size_t>(cell.column) % cursors.size()].at(cell).text;
                               }});
    for (const GridCursor& cursor : cursors)
        CUPEL_TRY(cursor.status());
    return seen;
}

/// A cell's path, or line and characters, in a file that has no cells of its own; otherwise empty.
Result<QString> originOf(const ChunkStore& store, const Grid& grid, CellPosition cell);

} // namespace cupel
