#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/bronze/incoming.h"
#include "core/bronze/sheet_listing.h"
#include "core/bronze/table_builder.h"
#include "core/commands/decisions.h"
#include "core/load/load.h"
#include "core/load/templates.h"
#include "core/read/shape/proposals.h"
#include "core/silver/values/values.h"
#include "core/write/csv.h"

#include "core/advise/senders.h"
#include <QFileInfo>

// Commands that bring data in.
namespace cupel::cli {
namespace {

Result<ExitCode> init(const Arguments& arguments)
{
    if (arguments.has("--demo") + arguments.has("--water-demo") + arguments.has("--template") > 1)
        return wrongUsage(
            {tr("A demo has its own template."), tr("Give only one of --demo, --water-demo and --template.")});
    const QString path = arguments["PROJECT"];
    CUPEL_TRY(arguments.has("--demo")         ? createDemo(path)
              : arguments.has("--water-demo") ? createDemo(path, Demo::Water)
                                              : createProject(path, arguments["--template"]));
    say(tr("Created %1.").arg(path));
    return Success;
}

Result<TablePtr> inShape(const ChunkStore& store, const Table& table, int number, const QString& fileName)
{
    CUPEL_ASSIGN(const std::vector<Layout> layouts, lookAt(store, *table.grid, [&](const SheetView& sheet) {
                     return layoutsInShape(sheet, table.layout, number);
                 }));
    return buildTable(store, table.grid, layouts.front(), fileName);
}

Result<ListingPtr> shapesListing(const ChunkStore& store, const Table& table)
{
    return lookAt(store, *table.grid, [&](const SheetView& sheet) -> Result<ListingPtr> {
        std::vector<QStringList> rows;
        for (const ShapeProposal& shape : proposeShapes(sheet, table.layout))
            rows.push_back({QString::number(rows.size() + 1), shape.isConfident ? "true" : "false", shape.summary,
                            optionsAsFlags(shape.options)});
        return listingOf(columnsNamed({"rank", "confident", "summary", "options"}), std::move(rows));
    });
}

/// The tables of a file, or of all the members of an archive, up to the one that is wanted.
Result<TablePtr> findTable(ChunkStore& store, const Arguments& arguments, int wanted, QStringList& notices)
{
    const QString path = arguments["FILE"];
    CUPEL_ASSIGN(const std::vector<IncomingFile> files, inFile(path, filesAt(path)));
    ShownJob job;
    job.begin(QFileInfo(path).size());
    // The shape is that of the table that is wanted, which need not be its sheet's first.
    CUPEL_ASSIGN(const Options parsed, parseOptions(arguments.options));
    OptionText options = arguments.options;
    options.remove("shape");
    int count = 0;
    for (const IncomingFile& file : files) {
        CUPEL_ASSIGN(FileReading reading, readFile(store, {file.name, watched(file.open, job), options}, job));
        std::erase_if(reading.tables, [](const FoundTable& found) { return found.isPassedOver || found.isProse; });
        const int index = wanted - 1 - std::exchange(count, count + static_cast<int>(reading.tables.size()));
        if (wanted > count)
            continue;
        TablePtr table = reading.tables[index].table;
        if (parsed.layout.shapeNumber > 0) {
            CUPEL_ASSIGN(table, inFile(file.name, inShape(store, *table, parsed.layout.shapeNumber, file.name)));
        }
        const QString title = table->grid->sheet.isEmpty() ? file.name : file.name + ", " + table->grid->sheet;
        notices << tr("%1: %2; %3.").arg(title, reading.sheets.readAs, describeTable(*table));
        if (!table->layout.likelyShape.isEmpty() && !arguments.has("--shapes"))
            notices << tr("It seems to have a shape, which --shape 1 gives it: %1.")
                           .arg(inQuotes(table->layout.likelyShape));
        if (count > wanted || &file != &files.back())
            notices << tr("There are more tables: choose one with --sheet or --table.");
        std::vector<GridFlaw> flaws = table->grid->flaws;
        std::erase_if(flaws,
                      [](const GridFlaw& one) { return one.flaw == Flaw::HiddenRow || one.flaw == Flaw::ShownScaled; });
        if (!flaws.empty())
            notices << tr("%1, the first at %2.")
                           .arg(counted(std::ssize(flaws), tr("%1 row has odd quoting or an odd number of cells"),
                                        tr("%1 rows have odd quoting or an odd number of cells")),
                                toQString(cellName(flaws.front().cell)));
        return table;
    }
    return fail(counted(count, tr("There is only %1 table."), tr("There are only %1 tables.")), tr("Check --table."),
                path);
}

Result<ExitCode> read(const Arguments& arguments)
{
    const int wanted = arguments.has("--table") ? arguments["--table"].toInt() : 1;
    if (wanted < 1)
        return wrongUsage({tr("--table takes a number, from 1.")});
    const auto store = std::make_shared<ChunkStore>();
    QStringList notices;
    CUPEL_ASSIGN(const TablePtr table, findTable(*store, arguments, wanted, notices));
    const bool isGrid = arguments.has("--grid");
    const bool isShapes = arguments.has("--shapes");
    CUPEL_ASSIGN(const ListingPtr listing, isShapes ? shapesListing(*store, *table)
                                           : isGrid ? sheetListing(store, table->grid, {})
                                                    : tableListing(store, table));
    CUPEL_TRY(output(arguments, [&](QIODevice& out) {
        Job job;
        return writeCsv(*listing,
                        {.isVerbatim = arguments.has("--verbatim") || isShapes, .hasHeader = isShapes || !isGrid}, out,
                        job);
    }));
    std::ranges::for_each(notices, say);
    return Success;
}

Result<ExitCode> ingest(const Arguments& arguments)
{
    if (arguments.has("--vendor") == arguments.has("--propose-vendors"))
        return wrongUsage(
            {tr("--vendor is required."), tr("Say who sent the files, or give --propose-vendors instead.")});
    const Result<QString> received = arguments.has("--received") ? utcTime(arguments["--received"]) : QString();
    if (!received)
        return wrongUsage(received.error());
    IngestRequest request{arguments["--vendor"], arguments.values["FILES"], arguments.options, arguments["--dataset"],
                          *received};
    if (arguments.has("--vendor") && !arguments.has("--replaces")) {
        const Result<Report> report = [&] {
            ShownJob job;
            return Project::ingestInto(arguments["PROJECT"], request, job);
        }();
        return report.map(tell);
    }
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Write));
    const CatalogPtr catalog = project->catalog();
    CUPEL_ASSIGN(const Delivery* replaced,
                 arguments.has("--replaces") ? deliveryAt(*catalog, {arguments["--replaces"]}) : nullptr);
    request.replacesId = replaced ? replaced->id : 0;
    CUPEL_ASSIGN(const std::vector<Sender> senders,
                 arguments.has("--vendor") ? std::vector<Sender>()
                                           : proposeSenders(*catalog, request.paths, project->path(), Job()));
    for (const Sender& sender : senders) {
        if (sender.vendor.isEmpty())
            return fail(tr("Nothing tells who sent this."), tr("Add it with --vendor."), sender.path);
        say(tr("%1: from %2, going by %3.").arg(sender.path, sender.vendor, sender.reason));
    }
    const Result<Report> report = [&] {
        ShownJob job;
        return senders.empty() ? project->ingest(request, job) : project->ingestAll(requestsFor(senders, request), job);
    }();
    return report.map(tell);
}

Result<ExitCode> load(const Arguments& arguments)
{
    const LoadRequest request{arguments.dataset(), arguments["TABLE"], arguments["FILE"], arguments.options,
                              arguments.has("--replace")};
    return change(arguments, [&](Edit& edit, Project& project) { return loadRows(edit, project, request); });
}

Result<ExitCode> reference(const Arguments& arguments)
{
    return change(arguments, [&](Edit& edit, Project&) {
        return loadReference(edit, {{}, arguments["NAME"], arguments["FILE"], arguments.options});
    });
}

} // namespace

std::vector<CliCommand> dataCommands()
{
    using enum Parameter::Kind;
    return {
        {"init",
         "Create a project; never overwrites",
         {projectWord,
          {Option, "--template", "Start with a template's columns", templateNames()},
          {Flag, "--demo", "Start with the demo's files and mappings"},
          {Flag, "--water-demo", "Start with the demo that has PDF reports, QC and an output"}},
         init},
        {"read",
         "Print the table that the reader sees, as CSV",
         {{Word, "FILE", "The file to read"},
          {Flag, "--grid", "Print every cell of the sheet from A1"},
          {Flag, "--shapes", "List the shapes that are proposed for the table, the best first"},
          {Option, "--table", "Which of the file's tables, from 1"},
          {Flag, "--verbatim", "Put no ' before text that a spreadsheet would run"}},
         read,
         TakesOptions::All},
        {"ingest",
         "Add a vendor's files, in the order given",
         {projectWord,
          {Words, "FILES", "Files, archives or folders"},
          {Option, "--vendor", "Who sent them"},
          {Flag, "--propose-vendors",
           "Instead, tell each file's vendor from its folder, its name, a column or its likeness to a feed"},
          {Option, "--received", "When they came, as 2025-03-04T10:30:00Z; now by default"},
          {Option, "--replaces", "The earlier delivery that the first file takes the place of"},
          datasetOption},
         ingest,
         TakesOptions::All},
        {"load",
         "Add or update catalog rows, all or nothing",
         {projectWord,
          {Word, "TABLE", "The catalog table", loadableTables()},
          {Word, "FILE", "Its rows"},
          {Flag, "--replace", "Remove the table's other rows"},
          datasetOption},
         load,
         TakesOptions::All},
        {"reference",
         "Make a file a reference table, with its first column as the key",
         {projectWord, {Word, "NAME", "The reference table"}, {Word, "FILE", "Its rows"}},
         reference,
         TakesOptions::All},
    };
}

} // namespace cupel::cli
