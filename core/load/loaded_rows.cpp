#include "core/load/loaded_rows.h"

#include "core/base/formula_guard.h"
#include "core/base/text.h"
#include "core/bronze/incoming.h"
#include "core/bronze/reading.h"
#include "core/bronze/table_builder.h"

namespace cupel {
namespace {

/// A catalog table is known by its names, so nothing about it has to be guessed and no row is left out.
Result<std::optional<Layout>> layoutUnder(const SheetView& sheet, const QString& heading)
{
    for (const Line& line : readLines(sheet, Layout(), 0, sampleSize(sheet, Layout())))
        if (std::ranges::any_of(
                line.cells, [&](const std::string& cell) { return foldName(toQString(cell)) == foldName(heading); }))
            return Layout{.firstLine = line.index};
    return std::nullopt;
}

/// A list has no totals, and may have keys with nothing beside them. Only its notes and repeated headers stay out.
Layout withKeyedLines(const SheetView& sheet, Layout layout)
{
    const auto textAt = [&](int64_t line, int64_t lane) { return trimmed(sheet.cell(layout.cellAt(line, lane))); };
    const auto isFilledFrom = [&](int64_t line, int64_t lane) {
        while (lane < sheet.endLane(layout) && textAt(line, lane).empty())
            ++lane;
        return lane < sheet.endLane(layout);
    };
    const std::string heading(textAt(layout.firstLine, layout.firstLane));
    std::erase_if(layout.leftOut, [&](int64_t line) {
        const std::string key(textAt(line, layout.firstLane));
        if (key.empty() || key == heading || key.starts_with('#'))
            return false;
        return isFilledFrom(line, layout.firstLane + 1) ||
               (key.find(':') == std::string::npos && isFilledFrom(line - 1, layout.firstLane));
    });
    return layout;
}

Failure missingColumn(const QString& name, const QStringList& required)
{
    return fail(tr("The table has no column %1.").arg(name), tr("Its header needs: %1.").arg(required.join(", ")));
}

Result<TablePtr> tableWith(const ChunkStore& store, const FileReading& reading, const QStringList& required)
{
    for (const FoundTable& found : reading.tables) {
        if (found.isPassedOver)
            continue;
        if (found.isChosen || required.isEmpty())
            return found.table;
        const GridPtr& grid = found.table->grid;
        CUPEL_ASSIGN(const std::optional<Layout> layout,
                     lookAt(store, *grid, [&](const SheetView& sheet) { return layoutUnder(sheet, required.back()); }));

        if (layout)
            return buildTable(store, grid, *layout, {});
    }
    return required.isEmpty() ? fail(tr("The file has no table."), tr("Give one with a header."))
                              : missingColumn(required.back(), required);
}

} // namespace

Failure LoadedRow::at(const QString& name, Failure failure) const
{
    const std::optional<CellPosition> cell = cells.value(name).position;
    failure.value().place = cell ? tr("cell %1").arg(toQString(cellName(*cell))) : place;
    return failure;
}

Result<TablePtr> readTable(ChunkStore& store, const QString& path, const OptionText& options,
                           const QStringList& required)
{
    CUPEL_ASSIGN(const std::vector<IncomingFile> files, filesAt(path));
    CUPEL_ASSIGN(const FileReading reading, readFile(store, {path, files.front().open, options}, Job()));
    CUPEL_ASSIGN(TablePtr table, tableWith(store, reading, required));
    if (const std::vector<GridFlaw>& flaws = table->grid->flaws;
        std::ranges::count(flaws, Flaw::ShiftedRow, &GridFlaw::flaw) > 0)
        return fail(
            tr("A quotation mark is not closed."), tr("Close it, or double it if it is part of the text."), {},
            tr("cell %1").arg(toQString(cellName(std::ranges::find(flaws, Flaw::ShiftedRow, &GridFlaw::flaw)->cell))));
    if (table->layout.leftOut.empty() || options.contains("comment-rows"))
        return table;
    CUPEL_ASSIGN(const Layout layout, lookAt(store, *table->grid, [&](const SheetView& sheet) -> Result<Layout> {
                     return withKeyedLines(sheet, table->layout);
                 }));
    return buildTable(store, table->grid, layout, {});
}

Result<LoadedRows> readRows(const QString& path, const OptionText& options, const QStringList& known,
                            const QStringList& required)
{
    ChunkStore store;
    CUPEL_ASSIGN(const TablePtr table, readTable(store, path, options, required));
    LoadedRows loaded;
    for (int64_t record = 0; record < table->recordCount; ++record)
        loaded.rows.push_back({table->layout.lineName(table->lineOf(record))});
    QStringList& found = loaded.headings;
    for (int attribute = 0; attribute < table->width; ++attribute) {
        const QString& written = table->attributes[attribute].name;
        const QString name = known.isEmpty()
                                 ? written
                                 : known.value(std::ranges::find(known, foldName(written), foldName) - known.begin());
        if (name.isEmpty() || found.contains(name)) {
            loaded.unknownHeadings << written;
            continue;
        }
        found << name;
        RecordCursor cursor(store, *table, attribute);
        for (int64_t record = 0; record < table->recordCount; ++record)
            loaded.rows[record].cells[name] = {toQString(withoutFormulaGuard(cursor.at(record).text)),
                                               table->cellOf(record, attribute)};
        CUPEL_TRY(cursor.status());
    }
    for (const QString& name : required)
        if (!found.contains(name))
            return missingColumn(name, required);
    return loaded;
}

} // namespace cupel
