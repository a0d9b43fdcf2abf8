#include "app/cli/console.h"
#include "core/advise/drift.h"
#include "core/advise/tables.h"
#include "core/base/text.h"
#include "core/engine/decide.h"
#include "core/engine/load/catalog_table.h"
#include "core/engine/questions.h"
#include "core/engine/retention.h"
#include "core/engine/review.h"
#include "core/engine/slices.h"
#include "core/engine/tables.h"
#include "core/gold/lineage.h"
#include "core/gold/versions.h"
#include "core/release/release.h"
#include "core/write/csv.h"
#include "core/write/vendor_report.h"

#include <QJsonDocument>
#include <QJsonObject>

// Commands that only read a project.
namespace cupel::cli {
namespace {

Result<SnapshotPtr> snapshotIn(Project& project, const Arguments& arguments)
{
    ShownJob job;
    if (arguments.has("--release") && arguments.has("--as-of"))
        return fail(tr("A release is as of its own time."), tr("Give --release or --as-of, not both."));
    if (arguments.has("--release"))
        return releaseNamed(project, arguments["--release"]).and_then([&](const Release& one) {
            return snapshotOf(project, one, job);
        });
    return arguments.has("--as-of") ? snapshotAsOf(project, arguments.dataset(), arguments["--as-of"], job)
                                    : project.snapshot(arguments.dataset(), job);
}

Result<SnapshotPtr> completeSnapshot(Project& project, const Arguments& arguments)
{
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotIn(project, arguments));
    ShownJob job;
    return withOverlaps(snapshot, job);
}

/// Gold is the stored bytes. The other tables are rebuilt from the release's catalog.
Result<ExitCode> exportRelease(Project& project, const Arguments& arguments, const CsvStyle& style)
{
    const QString table = arguments["TABLE"];
    if (table == "gold" &&
        (style.hasDecimalCommas || style.hasByteOrderMark || style.isVerbatim || arguments.has("--as-of")))
        return wrongUsage({tr("A release's gold is always the same bytes."),
                           tr("Leave out --semicolons, --bom, --verbatim and --as-of.")});
    CUPEL_ASSIGN(const Release release, releaseNamed(project, arguments["--release"]));
    if (table == "gold") {
        CUPEL_ASSIGN(const FrozenFile file,
                     loadFrozenFile(project, release.name, arguments.has("--provenance") ? "provenance" : table));
        CUPEL_TRY(output(arguments, [&](QIODevice& out) { return writeFrozenFile(file, out); }));
    } else if (const CatalogTable* part = catalogTable(table); part || dataTableNames().contains(table)) {
        CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotIn(project, arguments));
        Job job;
        CUPEL_ASSIGN(const ListingPtr listing, part ? part->listing(snapshot->catalog(), release.dataset)
                                                    : dataTable(snapshot, table, snapshot->silver->scope, job));
        CUPEL_TRY(output(arguments, [&](QIODevice& out) { return writeCsv(*listing, style, out, job); }));
    } else {
        return wrongUsage({tr("A release has no table %1.").arg(table),
                           tr("It has the catalog tables, and: %1.").arg(dataTableNames().join(", "))});
    }
    say(describeRelease(release) + '.');
    return Success;
}

Result<ExitCode> exportTable(const Arguments& arguments)
{
    if (arguments.has("--provenance") && arguments["TABLE"] != "gold")
        return wrongUsage({tr("--provenance is for gold."), tr("The other tables have their sources as columns.")});
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    const bool hasSemicolons = arguments.has("--semicolons");
    const CsvStyle style{hasSemicolons ? ';' : ',', hasSemicolons, arguments.has("--bom"), arguments.has("--verbatim")};
    if (arguments.has("--release"))
        return exportRelease(*project, arguments, style);
    CUPEL_TRY(arguments.has("--as-of") ? utcTime(arguments["--as-of"]) : QString());
    CUPEL_TRY(output(arguments, [&](QIODevice& out) -> Status {
        ShownJob job;
        CUPEL_ASSIGN(const ListingPtr listing, anyTable(*project,
                                                        {arguments.dataset(), arguments["TABLE"],
                                                         arguments.has("--provenance"), arguments["--as-of"]},
                                                        job));
        return writeCsv(*listing, style, out, job);
    }));
    CUPEL_ASSIGN(const SnapshotPtr snapshot, completeSnapshot(*project, arguments));
    say(tr("A draft: %1.").arg(reviewOf(*snapshot, snapshot->silver->scope).describeGaps()));
    return Success;
}

Result<ExitCode> trace(const Arguments& arguments)
{
    if (arguments.has("--row") == arguments.has("KEY") ||
        (arguments.has("--row") && arguments["--row"].toLongLong() < 1))
        return wrongUsage({tr("Say which row of gold."), tr("Give either its key or --row and its number, from 1.")});
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotIn(*project, arguments));
    const Gold& gold = *snapshot->gold;
    CUPEL_ASSIGN(const CanonicalColumn* column,
                 existingColumn(snapshot->catalog(), gold.silver().dataset, arguments["COLUMN"]));
    CUPEL_ASSIGN(const int64_t row, arguments.has("KEY") ? gold.rowWithKey(arguments.values["KEY"])
                                                         : Result<int64_t>(arguments["--row"].toLongLong() - 1));
    if (row >= gold.rowCount())
        return fail(counted(gold.rowCount(), tr("Gold has only %1 row."), tr("Gold has only %1 rows.")),
                    tr("Check --row."));
    CUPEL_ASSIGN(const QJsonObject lineage, traceOf(gold, row, gold.silver().columnIndex(column->columnId)));
    return print(QJsonDocument(lineage).toJson().trimmed());
}

Result<ExitCode> check(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    CUPEL_ASSIGN(const SnapshotPtr snapshot, completeSnapshot(*project, arguments));
    const Review review = reviewOf(*snapshot, snapshot->silver->scope);
    QStringList lines{review.describeRecords() + '.', describeMerge(*snapshot->gold, *snapshot->overlaps) + '.'};
    lines << describeFates(Versions(*snapshot->gold).countFates(snapshot->silver->scope)) + '.';
    lines += review.missing;
    CUPEL_ASSIGN(const std::vector<Question> questions, questionsOf(*snapshot->silver, snapshot->silver->scope));
    for (const Question& question : questions)
        lines << question.vendor + ": " + question.text + ' ' + question.remedy;
    if (review.counts.fatalFindings + review.counts.warnings > 0)
        lines << tr("Findings: %1 fatal, %2. The findings table lists them.")
                     .arg(grouped(review.counts.fatalFindings),
                          counted(review.counts.warnings, tr("%1 warning"), tr("%1 warnings")));
    if (review.conflicts > 0)
        lines << tr("The conflicts table lists the conflicts.");
    if (!review.unmapped.empty())
        lines << review.describeUnmapped() + ':';
    for (const BoardEntry& entry : review.unmapped)
        lines << "  " + entry.ref.vendor + ": " + inQuotes(entry.ref.attribute);
    for (const BronzeTable& table : snapshot->bronze().tables)
        if (!table.entry->isReviewed && table.entry->dataset == snapshot->silver->dataset)
            lines << tr("%1 is unlike any table that %2 sent before it.").arg(table.title(), table.delivery->vendor);
    Sketches sketches;
    CUPEL_ASSIGN(const std::vector<Drift> drift, findDrift(*snapshot->silver, sketches, Job()));
    if (const int64_t open = std::ranges::count_if(drift, &Drift::isOpen); open > 0)
        lines << tr("Drift: %1 to acknowledge. The drift table lists it.")
                     .arg(counted(open, tr("%1 change"), tr("%1 changes")));
    if (const int64_t due = std::ssize(dueForPurge(snapshot->catalog(), currentTime())); due > 0)
        lines << counted(due, tr("%1 delivery is past its retention period: see purge."),
                         tr("%1 deliveries are past their retention period: see purge."));
    lines << (review.isBlocked() ? tr("Gold is not ready.") : tr("Nothing blocks gold."));
    CUPEL_TRY(print(lines.join('\n')));
    return review.isBlocked() ? Trouble : Success;
}

Result<ExitCode> reconcileTwo(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    Job job;
    CUPEL_ASSIGN(const Reconciliation result,
                 reconcileSources(*project, arguments.dataset(), arguments["FIRST"], arguments["SECOND"], job));
    CUPEL_TRY(printTable(arguments, *result.listing));
    say(result.describe() + '.');
    return Success;
}

Result<ExitCode> report(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotIn(*project, arguments));
    CUPEL_ASSIGN(const Delivery* delivery, deliveryAt(snapshot->catalog(), {arguments["DELIVERY"]}));
    int64_t count = 0;
    CUPEL_TRY(output(arguments, [&](QIODevice& out) -> Status {
        ShownJob job;
        CUPEL_ASSIGN(count, writeVendorReport(*snapshot->silver, delivery->id, out, job));
        return {};
    }));
    say(counted(count, tr("The report lists %1 problem."), tr("The report lists %1 problems.")));
    return Success;
}

} // namespace

std::vector<CliCommand> outputCommands()
{
    using enum Parameter::Kind;
    const Parameter release{Option, "--release", "As it was in this release"};
    const Parameter asOf{Option, "--as-of", "With the deliveries as they stood at this time"};
    return {
        {"export",
         "Write a table as CSV",
         {projectWord,
          {Word, "TABLE", "The table", allTableNames()},
          outputOption,
          datasetOption,
          asOf,
          release,
          {Flag, "--provenance", "Add each gold value's source cell"},
          {Flag, "--verbatim", "Put no ' before text that a spreadsheet would run"},
          {Flag, "--bom", "Start with a byte-order mark, for Excel"},
          {Flag, "--semicolons", "Write semicolons and decimal commas"}},
         exportTable},
        {"trace",
         "Print a gold value's lineage as JSON",
         {projectWord,
          {Word, "COLUMN", "The canonical column"},
          {OptionalWords, "KEY", "The row's key, a word for each part"},
          {Option, "--row", "The row's number instead, from 1"},
          datasetOption,
          asOf,
          release},
         trace},
        {"check", "Summarise open work; exit 1 while something blocks gold", {projectWord, datasetOption}, check},
        {"reconcile",
         "Compare two sources by key, as CSV",
         {projectWord,
          {Word, "FIRST", "vendor:NAME, file:NAME or dataset:NAME"},
          {Word, "SECOND", "The same"},
          outputOption,
          datasetOption},
         reconcileTwo},
        {"report",
         "Write a delivery as xlsx for its vendor, with the bad cells marked",
         {projectWord, deliveryWord, {RequiredOption, "-o,--output", "The workbook to write"}, datasetOption},
         report},
    };
}

} // namespace cupel::cli
