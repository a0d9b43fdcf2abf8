#include "core/bronze/table_builder.h"

#include "core/base/text.h"
#include "core/bronze/long_table.h"
#include "core/bronze/shaped_table.h"
#include "core/read/layout/fields.h"
#include "core/read/layout/header.h"

#include <QHash>
#include <QSet>

namespace cupel {
namespace {

/// Finds a table's records, and counts the values in each lane.
class RecordFinder {
public:
    RecordFinder(const SheetView& sheet, Table& table)
        : m_sheet(sheet), m_table(table), m_layout(table.layout),
          m_filled(std::max<int64_t>(0, sheet.endLane(m_layout) - m_layout.firstLane))
    {
    }

    std::vector<int64_t> find()
    {
        const int64_t first = m_layout.firstRecordLine();
        const int64_t end = m_sheet.endLine(m_layout);
        if (m_layout.isTransposed) {
            readCells(first, end);
            return m_filled;
        }
        for (const Block& block : m_sheet.grid.blocks) {
            const int64_t blockEnd = block.firstRow + block.rowCount;
            if (first - block.firstRow < blockEnd - first && blockEnd <= end && isPlain(block))
                takeFrom(std::max(first, block.firstRow), block);
            else
                readCells(std::max(first, block.firstRow), std::min(end, blockEnd));
        }
        return m_filled;
    }

private:
    /// Whether the layout takes all of the block's cells, so that what the reader counted holds.
    bool isPlain(const Block& block) const
    {
        const auto isInside = [&](int64_t line) {
            return line >= block.firstRow && line < block.firstRow + block.rowCount;
        };
        return std::ssize(m_filled) == m_sheet.grid.columnCount && !isInside(m_layout.unitLine) &&
               std::ranges::none_of(m_layout.leftOut, isInside);
    }

    /// The lines before `first`, such as the header, are fewer to read than the records.
    void takeFrom(int64_t first, const Block& block)
    {
        for (size_t lane = 0; lane < std::min(block.filled.size(), m_filled.size()); ++lane) {
            m_filled[lane] += std::max(0, block.filled[lane]);
            for (int64_t line = block.firstRow; line < first; ++line)
                if (!m_sheet.grid.isIdle(line) && !isBlank(m_sheet.cell({line, static_cast<int>(lane)})))
                    --m_filled[lane];
        }
        const auto addUpTo = [&](int64_t row) {
            if (const int64_t end = block.firstRow + row; end > first)
                m_table.addRecordsAt(first, end - first);
            first = std::max(first, block.firstRow + row + 1);
        };
        block.idleRows.forEach(addUpTo);
        addUpTo(block.rowCount);
    }

    void readCells(int64_t first, int64_t end)
    {
        std::vector<int64_t> lines;
        for (int64_t line = first; line < end; ++line)
            if (line != m_layout.unitLine && !m_layout.isLeftOut(line) &&
                (m_layout.isTransposed || !m_sheet.grid.isIdle(line)))
                lines.push_back(line);
        Bitmap hasValue;
        for (int64_t lane = 0; lane < std::ssize(m_filled); ++lane) {
            for (size_t i = 0; i < lines.size(); ++i) {
                if (isBlank(m_sheet.cell(m_layout.cellAt(lines[i], m_layout.firstLane + lane))))
                    continue;
                ++m_filled[lane];
                hasValue.set(i);
            }
        }
        hasValue.forEach([&](int64_t i) { m_table.addRecordsAt(lines[i]); });
    }

    const SheetView& m_sheet;
    Table& m_table;
    const Layout& m_layout;
    std::vector<int64_t> m_filled;
};

void addLanes(const SheetView& sheet, Table& table)
{
    const Layout& layout = table.layout;
    const std::vector<int64_t> filled = RecordFinder(sheet, table).find();
    const QStringList names = headerNames(sheet, layout);
    qsizetype endOfNames = names.size();
    while (endOfNames > 0 && names[endOfNames - 1].isEmpty())
        --endOfNames;
    table.attributes.reserve(names.size());
    for (qsizetype i = 0; i < names.size(); ++i) {
        if (names[i].isEmpty() && filled[i] == 0)
            continue;
        const int64_t lane = layout.firstLane + i;
        const std::string_view unit = layout.unitLine == Layout::noLine
                                          ? ""
                                          : sheet.cell(layout.cellAt(layout.unitLine, laneOfUnit(sheet, layout, lane)));
        table.attributes.push_back({.name = names[i],
                                    .lane = lane,
                                    .unit = unitIn(unit),
                                    .filled = filled[i],
                                    .isBeyondHeader = endOfNames > 0 && i >= endOfNames});
    }
    table.totals = checkTotals(sheet, layout);
    table.notes = notesOf(sheet, layout);
    table.limits = lineOfLimits(sheet, layout);
}

void addConstants(const SheetView& sheet, const QString& fileName, Table& table)
{
    using Kind = Attribute::Kind;
    const Layout& layout = table.layout;
    for (int i = 0; i < std::ssize(layout.fields); ++i)
        if (!nameShapedAttribute(layout.fields[i], table))
            table.attributes.push_back({.name = layout.fields[i].name,
                                        .kind = Kind::Field,
                                        .field = i,
                                        .filled = isBlank(sheet.cell(layout.fields[i].cell)) ? 0 : table.recordCount});
    const auto addConstant = [&](const char* name, const QString& value) {
        table.attributes.push_back({.name = name,
                                    .kind = Kind::Constant,
                                    .constant = value.toStdString(),
                                    .filled = value.isEmpty() ? 0 : table.recordCount});
    };
    if (layout.hasFileName)
        addConstant("_file", fileName);
    if (layout.hasSheetName)
        addConstant("_sheet", table.grid->sheet);
}

/// Names the unnamed and the repeated. A name that the vendor wrote is never given to another column.
void makeNamesUnique(Table& table)
{
    QSet<QString> written;
    for (const Attribute& attribute : table.attributes)
        written << attribute.name;
    QSet<QString> given;
    QHash<QString, int> repeats;
    for (Attribute& attribute : table.attributes) {
        const bool isUnnamed = attribute.name.isEmpty();
        if (!isUnnamed && !given.contains(attribute.name)) {
            attribute.foldedName = foldName(attribute.name);
        } else {
            const QString stem =
                isUnnamed ? "_c" + QString::number(attribute.lane - table.layout.firstLane) : attribute.name;
            attribute.name = stem;
            attribute.isNamedByPlace = true;
            while (written.contains(attribute.name) || given.contains(attribute.name))
                attribute.name = stem + '_' + QString::number(++repeats[stem]);
        }
        given << attribute.name;
    }
}

void requireExactNamesOfTwins(Table& table)
{
    QHash<QString, int> uses;
    for (const Attribute& attribute : table.attributes)
        ++uses[attribute.foldedName];
    for (Attribute& attribute : table.attributes)
        if (uses[attribute.foldedName] > 1)
            attribute.foldedName.clear();
}

} // namespace

Result<TablePtr> buildTable(const ChunkStore& store, const GridPtr& grid, const Layout& layout, const QString& fileName,
                            std::string digest)
{
    auto table = std::make_shared<Table>(Table{.grid = grid, .layout = layout, .digest = std::move(digest)});
    CUPEL_TRY(lookAt(store, *grid, [&](const SheetView& sheet) {
        (layout.shape.isSet() ? addShape : addLanes)(sheet, *table);
        addConstants(sheet, fileName, *table);
        return Status();
    }));
    makeNamesUnique(*table);
    table->width = static_cast<int>(table->attributes.size());
    if (layout.longForm.isSet())
        CUPEL_TRY(addMeasured(store, *table));
    for (Attribute& attribute : table->attributes)
        attribute.servesLayout |= attribute.belonging == Belonging::Unit;
    requireExactNamesOfTwins(*table);
    return table;
}

bool looksLong(const Table& table)
{
    return !table.layout.longForm.isSet() && namesLookLong(table.slotNames());
}

QString describeTable(const Table& table)
{
    const Layout& layout = table.layout;
    QStringList parts{tr("%1 of %2")
                          .arg(counted(table.recordCount, tr("%1 record"), tr("%1 records")),
                               counted(table.width, tr("%1 attribute"), tr("%1 attributes")))};
    parts << describeShape(layout.shape, layout.isTransposed);
    if (layout.headerLines == 0)
        parts << (layout.shape.isForm ? QStringList() : QStringList{tr("no header")});
    else if (layout.headerLines > 1)
        parts << tr("header from %1 to %2")
                     .arg(layout.lineName(layout.firstLine), layout.lineName(layout.firstRecordLine() - 1));
    else if (!table.grid->hasOwnHeader || layout.firstLine > 0)
        parts << tr("header in %1").arg(layout.lineName(layout.firstLine));
    if (layout.unitLine != Layout::noLine)
        parts << tr("units in %1").arg(layout.lineName(layout.unitLine));
    if (layout.endLine < (layout.isTransposed ? table.grid->columnCount : table.grid->rowCount))
        parts << tr("ends at %1").arg(layout.lineName(layout.endLine - 1));
    if (layout.longForm.isSet())
        parts << tr("one result per record");
    constexpr size_t mostNamed = 6;
    QStringList lines;
    for (size_t i = 0; i < std::min(mostNamed, layout.leftOut.size()); ++i)
        lines << layout.lineName(layout.leftOut[i]);
    if (layout.leftOut.size() > mostNamed)
        lines << tr("%1 more").arg(layout.leftOut.size() - mostNamed);
    if (!lines.isEmpty())
        parts << tr("left out: %1").arg(lines.join(", "));
    if (const int64_t agreeing = std::ranges::count_if(table.totals, &TotalCheck::agrees); agreeing > 0)
        parts << counted(agreeing, tr("%1 total agrees with the records"), tr("%1 totals agree with the records"));
    if (const int64_t others = std::ranges::count(table.totals, false, &TotalCheck::agrees); others > 0)
        parts << counted(others, tr("%1 total does not agree"), tr("%1 totals do not agree"));
    return parts.join("; ");
}

} // namespace cupel
