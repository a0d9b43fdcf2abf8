#include "app/cli/console.h"
#include "core/advise/drift.h"
#include "core/advise/steps/next_steps.h"
#include "core/base/text.h"
#include "core/commands/analysis.h"
#include "core/commands/decisions.h"
#include "core/commands/outputs.h"
#include "core/commands/retention.h"
#include "core/engine/partial_snapshots.h"
#include "core/gold/versions.h"
#include "core/release/release.h"
#include "core/view/cautions.h"
#include "core/view/questions.h"
#include "core/view/review.h"
#include "core/write/csv.h"
#include "core/write/vendor_report.h"
#include <QFileInfo>

// Commands that only read a project.
namespace cupel::cli {
namespace {

Result<SnapshotPtr> snapshotIn(Project& project, const Arguments& arguments)
{
    ShownJob job;
    return snapshotFor(project, arguments.state(), job).and_then([&](const SnapshotPtr& snapshot) {
        return withOverlaps(snapshot, job);
    });
}

Result<ExitCode> exportTable(const Arguments& arguments)
{
    if (arguments.has("--provenance") && arguments["TABLE"] != "gold")
        return wrongUsage({tr("--provenance is for gold."), tr("The other tables have their sources as columns.")});
    QString table = arguments.has("--provenance") ? "provenance" : arguments["TABLE"];
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    const CatalogPtr catalog = project->catalog();
    const Dataset* dataset = catalog->datasetNamed(arguments.dataset());
    if (dataset && savedAs<OutputColumn>(*catalog, dataset->name, tableNameFor(table)))
        table = tableNameFor(table);
    if (const QStringList names = allTableNames(*catalog, dataset ? dataset->name : QString());
        !names.contains(table) && !arguments.has("--release"))
        return wrongUsage(
            {tr("There is no table %1.").arg(inQuotes(table)), tr("The tables are: %1.").arg(names.join(", "))});
    const bool hasSemicolons = arguments.has("--semicolons");
    const CsvStyle style{hasSemicolons ? ';' : ',', hasSemicolons, arguments.has("--bom"), arguments.has("--verbatim")};
    QString verdict;
    CUPEL_TRY(output(arguments, [&](QIODevice& out) -> Status {
        ShownJob job;
        CUPEL_ASSIGN(verdict, exportCsv(*project, arguments.state(), table, style, out, job));
        return {};
    }));
    say(verdict);
    return Success;
}

Result<ExitCode> package(const Arguments& arguments)
{
    const QString suffix = QFileInfo(arguments["TARGET"]).suffix().toLower();
    const PackageFormat format = suffix == "xlsx"                                          ? PackageFormat::Workbook
                                 : QStringList{"sqlite", "sqlite3", "db"}.contains(suffix) ? PackageFormat::Database
                                                                                           : PackageFormat::Folder;
    if (QStringList{"csv", "xls", "zip", "json", "parquet"}.contains(suffix))
        return wrongUsage(
            {tr("A package is not a .%1 file.").arg(suffix), tr("Name a folder, an .xlsx file or an .sqlite file.")});
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    const Result<QString> verdict = [&] {
        ShownJob job;
        return exportPackage(*project, arguments.state(), format, arguments["TARGET"], job);
    }();
    return verdict.map(say).map([] { return Success; });
}

Result<ExitCode> check(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotIn(*project, arguments));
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
    lines += cautionsOf(*snapshot);
    if (review.conflicts > 0)
        lines << tr("The conflicts table lists the conflicts.");
    if (!review.unmapped.empty())
        lines << review.describeUnmapped() + ':';
    for (const BoardEntry& entry : review.unmapped)
        lines << "  " + entry.ref.vendor + ": " + inQuotes(entry.ref.attribute);
    for (const BronzeTable& table : snapshot->bronze().tables)
        if (!table.entry->isReviewed && table.entry->dataset == snapshot->silver->dataset)
            lines << tr("%1 is unlike any table that %2 sent before it.").arg(table.title(), table.delivery->vendor);
    StatisticsCache statisticsCache;
    CUPEL_ASSIGN(const std::vector<Drift> drift, findDrift(*snapshot->silver, statisticsCache, Job()));
    if (const QString open = describeOpenDrift(*snapshot->silver, drift); !open.isEmpty())
        lines << open + tr(" The drift table lists it.");
    if (const int64_t due = std::ssize(dueForPurge(snapshot->catalog(), currentTime())); due > 0)
        lines << counted(due, tr("%1 delivery is past its retention period: see purge."),
                         tr("%1 deliveries are past their retention period: see purge."));
    if (review.brokenRules + review.ruleWarnings > 0)
        lines << tr("Across columns: %1 fatal, %2. The broken_rules table lists them.")
                     .arg(grouped(review.brokenRules),
                          counted(review.ruleWarnings, tr("%1 warning"), tr("%1 warnings")));
    Job job;
    Tables tables(*project, snapshot, job);
    CUPEL_ASSIGN(const QStringList blockers, blockersOf(tables));
    CUPEL_ASSIGN(const std::vector<NextStep> all,
                 blockers.isEmpty() ? std::vector<NextStep>() : nextSteps(snapshot->silver, job));
    CUPEL_ASSIGN(const QStringList ofGold,
                 blockers.isEmpty() ? stepsThatChangeGold(snapshot->silver, job) : stepsThatChangeGold(all));
    lines += ofGold;
    if (const int64_t count = std::max<int64_t>(std::ssize(all), ofGold.size()); count > 0)
        lines << counted(count, tr("Cupel proposes %1 step: see next."), tr("Cupel proposes %1 steps: see next."));
    lines << (blockers.isEmpty() ? tr("Nothing blocks gold.") : tr("Gold is not ready. %1").arg(blockers.join(' ')));
    CUPEL_TRY(print(lines.join('\n')));
    return blockers.isEmpty() ? Success : Trouble;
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
    return {
        {"export",
         "Write a table as CSV",
         {projectWord,
          {Word, "TABLE", "Such as gold, findings or fact_measurement; or a summary or a saved query"},
          outputOption,
          datasetOption,
          asOfOption,
          releaseOption,
          {Flag, "--provenance", "Add each gold value's source cell"},
          {Flag, "--verbatim", "Put no ' before text that a spreadsheet would run"},
          {Flag, "--bom", "Start with a byte-order mark, for Excel"},
          {Flag, "--semicolons", "Write semicolons and decimal commas"}},
         exportTable},
        {"package",
         "Write all the gold tables as a data package, a workbook or a database",
         {projectWord,
          {Word, "TARGET", "A new folder, an .xlsx file or an .sqlite file"},
          datasetOption,
          asOfOption,
          releaseOption},
         package},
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
