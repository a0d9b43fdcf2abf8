#include "core/bronze/reading.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/bronze/feed_shapes.h"
#include "core/bronze/feeds.h"
#include "core/bronze/table_builder.h"
#include "core/read/layout/doubts.h"
#include "core/read/shape/proposals.h"

namespace cupel {
namespace {

constexpr int64_t trialRows = 400;

/// None unless all the sheet's own layouts still fit.
std::vector<FoundTable> keptTables(const ChunkStore& store, const GridPtr& grid, const SheetView& sheet,
                                   const ReadRequest& request)
{
    std::vector<FoundTable> tables;
    for (const KeptLayout& kept : keptLayouts(*request.own, sheet, request.rowLimit)) {
        const Result<TablePtr> table = buildTable(store, grid, kept.layout, request.fileName);
        if (!table)
            return {};
        tables.push_back({.table = *table, .header = identifyingNames(sheet, kept.layout), .keptId = kept.tableId});
    }
    return tables;
}

Result<std::vector<Layout>> layoutsOfSheet(const SheetView& sheet, const ReadRequest& request,
                                           const LayoutOptions& options)
{
    if (options != LayoutOptions())
        return layoutsByOptions(sheet, options);
    std::vector<Feed> feeds = request.own ? ownFeeds(*request.own) : request.feeds;
    feeds.insert(feeds.begin(), request.examples.begin(), request.examples.end());
    return layoutsByFeeds(sheet, feeds);
}

Result<std::vector<FoundTable>> tablesOfSheet(const ChunkStore& store, const GridPtr& grid, const ReadRequest& request,
                                              const LayoutOptions& options)
{
    return lookAt(store, *grid, [&](const SheetView& sheet) -> Result<std::vector<FoundTable>> {
        const bool isChosen = options != LayoutOptions();
        if (request.own && !isChosen)
            if (std::vector<FoundTable> kept = keptTables(store, grid, sheet, request); !kept.empty())
                return kept;
        CUPEL_ASSIGN(std::vector<Layout> layouts, layoutsOfSheet(sheet, request, options));
        std::vector<FoundTable> tables;
        for (Layout& layout : layouts) {
            layout.doubtful = doubtfulLines(sheet, layout, layouts);
            std::erase_if(layout.doubtful, [&](int64_t line) {
                return line < options.skipLines || std::ranges::count(options.commentLines, line + 1) > 0 ||
                       (options.range && !options.range->contains(layout.cellAt(line, layout.firstLane)));
            });
            layout.likelyShape = likelyShapeOf(sheet, layout);
            Result<TablePtr> table = buildTable(store, grid, layout, request.fileName);
            // Options are about the first table. A remembered long form may not fit; then its columns show up unmapped.
            if (!table && layout.longForm.isSet() && (!isChosen || !tables.empty())) {
                layout.longForm = {};
                table = buildTable(store, grid, layout, request.fileName);
            }
            CUPEL_TRY(table);
            tables.push_back(
                {.table = *table, .header = identifyingNames(sheet, layout), .isChosen = isChosen && tables.empty()});
            tables.back().isChosen |=
                layout.shape.isChosen && matchFeed(request.examples, tables.back().header, grid->sheet);
        }
        return tables;
    });
}

void markProse(std::vector<FoundTable>& tables)
{
    static const QRegularExpression ofNotes = WordList("names of sheets of notes").pattern("^%1$");
    const auto isWide = [](const FoundTable& found) {
        return found.table->width > 1 && found.table->recordCount > 0 &&
               !found.table->grid->sheet.trimmed().contains(ofNotes);
    };
    if (std::ranges::none_of(tables, isWide))
        return;
    for (FoundTable& found : tables) {
        const Table& table = *found.table;
        const bool isText = table.grid->sheet.trimmed().contains(ofNotes)
                                ? table.grid->columnCount <= 2
                                : table.grid->columnCount == 1 &&
                                      (table.recordCount == 0 || found.header.join(QString()).contains(' '));
        found.isProse = isText && !table.grid->hasOwnHeader && table.recordCount < 30 && !found.isChosen;
    }
}

Status checkSheetNames(const std::vector<GridPtr>& grids, const QStringList& wanted)
{
    QStringList names;
    for (const GridPtr& grid : grids)
        names << grid->sheet;
    names.removeAll(QString());
    for (const QString& name : wanted)
        if (!names.contains(name, Qt::CaseInsensitive))
            return fail(tr("There is no sheet named %1.").arg(inQuotes(name)),
                        names.isEmpty() ? tr("This kind of file has no sheets.")
                                        : tr("Its sheets are: %1.").arg(names.join(", ")));
    return {};
}

Result<std::vector<FoundTable>> findTables(const ChunkStore& store, const std::vector<GridPtr>& grids,
                                           const ReadRequest& request)
{
    CUPEL_ASSIGN(Options options, parseOptions(request.options));
    const QStringList sheets = std::exchange(options.layout.sheets, {});
    CUPEL_TRY(checkSheetNames(grids, sheets));
    std::vector<FoundTable> tables;
    Status misfit;
    for (const GridPtr& grid : grids) {
        bool isPassedOver = !sheets.isEmpty() && !sheets.contains(grid->sheet, Qt::CaseInsensitive);
        Result<std::vector<FoundTable>> found =
            tablesOfSheet(store, grid, request, isPassedOver ? LayoutOptions() : options.layout);
        // In a workbook, options that name no sheet are for the sheets that they fit.
        if (!found && sheets.isEmpty() && grids.size() > 1) {
            misfit = Failure(found.error());
            found = tablesOfSheet(store, grid, request, {});
        }
        CUPEL_TRY(found);
        for (FoundTable& table : *found) {
            table.isPassedOver = isPassedOver;
            tables.push_back(std::move(table));
        }
    }
    if (sheets.isEmpty())
        markProse(tables);
    if (std::ranges::none_of(tables, &FoundTable::isChosen))
        CUPEL_TRY(misfit);
    if (std::ranges::all_of(tables, &FoundTable::isPassedOver))
        return fail(tr("There is no table: every cell is empty."), request.options.isEmpty()
                                                                       ? tr("Ask the vendor to send the file again.")
                                                                       : tr("Check the sheet and the range."));
    return tables;
}

/// The start of the file as these read options give it, or nothing if they cannot read it.
std::vector<FoundTable> tryOptions(const ReadRequest& request, const OptionText& readOptions, const Job& job)
{
    ChunkStore scratch;
    const Result<Sheets> sheets = parseOptions(readOptions).and_then([&](const Options& options) {
        return readIntoStore(scratch, request.open, options.read, job, trialRows);
    });
    return sheets ? findTables(scratch, sheets->grids, request).value_or(std::vector<FoundTable>())
                  : std::vector<FoundTable>();
}

/// The read options of a feed that this file turns out to belong to when it is read with them.
OptionText rememberedOptions(const ReadRequest& request, const Job& job)
{
    QList<OptionText> tried{OptionText()};
    for (auto feed = request.feeds.rbegin(); feed != request.feeds.rend(); ++feed) {
        const OptionText& options = feed->readOptions;
        if (tried.contains(options))
            continue;
        tried << options;
        // Fixed-width fields bring their own names, and so would fit any text. A delimited file shows by its header.
        if (options.contains("field")) {
            const std::vector<FoundTable> plain = tryOptions(request, {{"format", {"delimited"}}}, job);
            if (!plain.empty() && plain.front().header.size() - plain.front().header.count(QString()) > 1)
                continue;
        }
        for (const FoundTable& found : tryOptions(request, options, job))
            if (const Feed* match = matchFeed(request.feeds, found.header, found.table->grid->sheet);
                match && match->readOptions == options)
                return options;
    }
    return {};
}

} // namespace

Result<FileReading> readFile(ChunkStore& store, const ReadRequest& request, const Job& job)
{
    return inFile(request.fileName, [&]() -> Result<FileReading> {
        FileReading reading{.readOptions = onlyOptions(request.options, readOptionSpecs())};
        if (reading.readOptions.isEmpty() && request.recallsReadOptions) {
            reading.readOptions = rememberedOptions(request, job);
            reading.isRemembered = !reading.readOptions.isEmpty();
        }
        if (!request.usualEncoding.isEmpty() && !reading.readOptions.contains("encoding"))
            reading.readOptions["encoding"] = QStringList{request.usualEncoding};
        CUPEL_ASSIGN(const Options options, parseOptions(reading.readOptions));
        CUPEL_ASSIGN(reading.sheets, readIntoStore(store, request.open, options.read, job, request.rowLimit));
        CUPEL_ASSIGN(reading.tables, findTables(store, reading.sheets.grids, request));
        return reading;
    }());
}

} // namespace cupel
