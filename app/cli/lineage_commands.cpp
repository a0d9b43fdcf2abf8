// From gold back to the source, and from the source forward.
#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/catalog/commands.h"
#include "core/commands/decisions.h"
#include "core/gold/lineage/find.h"
#include "core/gold/lineage/flow.h"
#include "core/gold/lineage/lineage.h"
#include "core/query/tables.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace cupel::cli {
namespace {

struct Opened {
    ProjectPtr project;
    SnapshotPtr snapshot;
};

Result<Opened> open(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    ShownJob job;
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotFor(*project, arguments.state(), job));
    return Opened{project, snapshot};
}

Result<int> columnIn(const Silver& silver, const Arguments& arguments)
{
    CUPEL_ASSIGN(const CanonicalColumn* column,
                 existingColumn(*silver.bronze->catalog, silver.dataset, arguments["COLUMN"]));
    return silver.columnIndex(column->columnId);
}

Result<int64_t> numberedRow(const Arguments& arguments, int64_t rowCount)
{
    const int64_t row = arguments["--row"].toLongLong() - 1;
    if (row >= rowCount)
        return fail(counted(rowCount, tr("The table has only %1 row."), tr("The table has only %1 rows.")),
                    tr("Check --row."));
    return row;
}

Result<Subject> subjectInTable(const Opened& opened, const Arguments& arguments)
{
    Job job;
    CUPEL_ASSIGN(const TypedTable table, Tables(*opened.project, opened.snapshot, job).named(arguments["--table"]));
    const QStringList headings = table.listing->headings();
    const int column = static_cast<int>(headings.indexOf(arguments["COLUMN"]));
    if (column < 0)
        return fail(tr("The table has no column %1.").arg(inQuotes(arguments["COLUMN"])),
                    tr("It has: %1.").arg(headings.join(", ")));
    CUPEL_ASSIGN(const int64_t row, numberedRow(arguments, table.listing->rowCount()));
    Subject subject = table.listing->subjectAt({row, column});
    if (subject.isEmpty())
        return fail(tr("That value comes from no one cell or group of cells."),
                    tr("Trace a value of gold, of the facts or of a summary."));
    return subject;
}

Result<Subject> subjectInGold(const Gold& gold, const Arguments& arguments)
{
    CUPEL_ASSIGN(const int column, columnIn(gold.silver(), arguments));
    CUPEL_ASSIGN(const int64_t row, arguments.has("KEY") ? gold.rowWithKey(arguments.values["KEY"])
                                                         : numberedRow(arguments, gold.rowCount()));
    return Subject{.column = column, .goldRow = row};
}

Result<ExitCode> printLineage(const Arguments& arguments, const Snapshot& snapshot, const Subject& subject)
{
    const Gold& gold = *snapshot.gold;
    constexpr size_t mostInText = 20;
    if (arguments.has("--text"))
        return lineageOf(gold, subject, mostInText).and_then([&](const Lineage& lineage) {
            return print(describeLineage(lineage, arguments["PROJECT"], snapshot.state));
        });
    CUPEL_ASSIGN(const QJsonObject json,
                 subject.goldRow >= 0 ? traceOf(gold, subject.goldRow, subject.column) : traceOf(gold, subject));
    return print(QJsonDocument(json).toJson().trimmed());
}

Result<ExitCode> trace(const Arguments& arguments)
{
    if (arguments.has("--row") == arguments.has("KEY") ||
        (arguments.has("--row") && arguments["--row"].toLongLong() < 1) ||
        (arguments.has("--table") && arguments.has("KEY")))
        return wrongUsage({tr("Say which row."), tr("Give either its key in gold, or --row and its number, from 1.")});
    CUPEL_ASSIGN(const Opened opened, open(arguments));
    const Gold& gold = *opened.snapshot->gold;
    CUPEL_ASSIGN(const Subject subject,
                 arguments.has("--table") ? subjectInTable(opened, arguments) : subjectInGold(gold, arguments));
    return printLineage(arguments, *opened.snapshot, subject);
}

Result<ExitCode> follow(const Arguments& arguments)
{
    CUPEL_ASSIGN(const Opened opened, open(arguments));
    CUPEL_ASSIGN(const Subject subject,
                 cellAt(*opened.snapshot->silver, {arguments["DELIVERY"], arguments["--sheet"], arguments["CELL"]}));
    return printLineage(arguments, *opened.snapshot, subject);
}

Result<ExitCode> find(const Arguments& arguments)
{
    CUPEL_ASSIGN(const Opened opened, open(arguments));
    CUPEL_ASSIGN(const ListingPtr found, findSample(opened.snapshot->gold, arguments.values["KEY"].join(','), Job()));
    return printTable(arguments, *found).map([] { return Success; });
}

Result<ExitCode> flow(const Arguments& arguments)
{
    CUPEL_ASSIGN(const Opened opened, open(arguments));
    CUPEL_ASSIGN(const int column, columnIn(*opened.snapshot->silver, arguments));
    CUPEL_ASSIGN(const std::vector<Stream> streams, flowOf(*opened.snapshot->gold, column, Job()));
    return printTable(arguments, *flowListing(streams)).map([] { return Success; });
}

} // namespace

std::vector<CliCommand> lineageCommands()
{
    using enum Parameter::Kind;
    const Parameter column{Word, "COLUMN", "The canonical column"};
    const Parameter text{Flag, "--text", "Print plain text, as for an e-mail"};
    return {
        {"trace",
         "Print a gold value's lineage as JSON",
         {projectWord,
          column,
          {OptionalWords, "KEY", "The row's key, a word for each part"},
          {Option, "--row", "The row's number instead, from 1"},
          {Option, "--table", "Take COLUMN and --row from this table, such as a summary"},
          text,
          datasetOption,
          asOfOption,
          releaseOption},
         trace},
        {"follow",
         "Print where a source cell went, or why it did not, as JSON",
         {projectWord,
          deliveryWord,
          {Word, "CELL", "Such as F17"},
          {Option, "--sheet", "Its sheet, where several have the cell"},
          text,
          datasetOption,
          asOfOption,
          releaseOption},
         follow},
        {"find",
         "List the records of a sample, whatever became of them",
         {projectWord,
          {Words, "KEY", "Its key, or a part of it"},
          outputOption,
          datasetOption,
          asOfOption,
          releaseOption},
         find},
        {"flow",
         "Count a column's values by their attribute and their fate",
         {projectWord, column, outputOption, datasetOption, asOfOption, releaseOption},
         flow},
    };
}

} // namespace cupel::cli
