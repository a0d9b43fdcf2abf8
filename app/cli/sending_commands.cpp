#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/catalog/commands.h"
#include "core/commands/analysis.h"
#include "core/draw/chart_painter.h"
#include "core/draw/review_report.h"
#include "core/gold/listings/listings.h"
#include "core/listing/conditions.h"
#include "core/load/output_templates.h"

#include <QFileInfo>
#include <QPainter>

// What a steward sends on: outputs, workbooks, charts, the review report, and tables in a database.
namespace cupel::cli {
namespace {

Result<ExitCode> sending(const Arguments& arguments, const std::function<Result<QString>(Project&, Job&)>& send)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    const Result<QString> verdict = [&] {
        ShownJob job;
        return send(*project, job);
    }();
    return verdict.map(say).map([] { return Success; });
}

Result<ExitCode> workbook(const Arguments& arguments)
{
    return sending(arguments, [&](Project& project, Job& job) {
        return exportWorkbook(project, arguments.state(), arguments.values["TABLES"], arguments["FILE"], job);
    });
}

Result<ExitCode> reviewReport(const Arguments& arguments)
{
    return sending(arguments, [&](Project& project, Job& job) {
        return exportReviewReport(project, arguments.state(), arguments["FILE"], job);
    });
}

Result<ExitCode> toDatabase(const Arguments& arguments)
{
    const DatabaseTarget target{arguments.has("--odbc") ? DatabaseTarget::Driver::Odbc
                                                        : DatabaseTarget::Driver::PostgreSql,
                                arguments["--host"],
                                arguments["--port"].toInt(),
                                arguments["DATABASE"],
                                arguments["--user"],
                                qEnvironmentVariable("CUPEL_DATABASE_PASSWORD"),
                                arguments["--schema"]};
    if (arguments.has("--port") && target.port <= 0)
        return wrongUsage(
            {tr("%1 is not a port.").arg(inQuotes(arguments["--port"])), tr("Give a number such as 5432.")});
    return sending(arguments, [&](Project& project, Job& job) {
        return exportToDatabase(project, arguments.state(), arguments.values["TABLES"], target, job);
    });
}

Result<ExitCode> chart(const Arguments& arguments)
{
    if (!QStringList{"png", "svg"}.contains(QFileInfo(arguments["FILE"]).suffix().toLower()))
        return wrongUsage({tr("A chart is a .png or an .svg file."), tr("End its name in one of those.")});
    return sending(arguments, [&](Project& project, Job& job) -> Result<QString> {
        CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotFor(project, arguments.state(), job));
        CUPEL_ASSIGN(const Conditions conditions, parseConditions(arguments["--where"]));
        CUPEL_ASSIGN(const std::vector<uint32_t> rows,
                     rowsMeeting(*goldListing(snapshot->gold, nullptr), conditions, job));
        const ChartChoice choice{enumNamed<ChartKind>(arguments["--kind"]).value_or(ChartKind::Trend),
                                 arguments["COLUMN"], arguments["--against"],
                                 arguments.has("--by") ? arguments["--by"] : likelySeriesOf(*snapshot->silver),
                                 describeConditions(conditions)};
        CUPEL_ASSIGN(const Chart made,
                     chartOf(*snapshot->gold, std::vector<int64_t>(rows.begin(), rows.end()), choice, job));
        CUPEL_TRY(savePicture([&](QPainter& painter, const QRectF& area) { paintChart(painter, area, made); },
                              {900, 540}, arguments["FILE"], project.path()));
        return (counted(std::ssize(made.points), tr("Drew %1 value."), tr("Drew %1 values.")) + ' ' +
                made.notes.join(' '))
            .trimmed();
    });
}

Result<OutputColumns> columnsFromTemplate(const Silver& silver, const Arguments& arguments)
{
    if (builtInOutputs().contains(arguments["TEMPLATE"]))
        return builtInOutput(silver, arguments["TEMPLATE"]);
    CUPEL_ASSIGN(const std::vector<TemplateSheet> sheets, sheetsOfTemplate(arguments["TEMPLATE"], Job()));
    const auto sheet = arguments.has("--sheet") ? std::ranges::find(sheets, arguments["--sheet"], &TemplateSheet::name)
                                                : sheets.begin();
    if (sheet == sheets.end())
        return fail(tr("It has no sheet %1 with headings.").arg(inQuotes(arguments["--sheet"])), tr("Check the name."),
                    arguments["TEMPLATE"]);
    return outputFor(silver, *sheet, {});
}

Result<ExitCode> addOutput(const Arguments& arguments)
{
    return change(arguments, [&](Edit& edit, Project& project) -> Status {
        Job job;
        CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(arguments.dataset(), job));
        CUPEL_ASSIGN(OutputColumns columns, columnsFromTemplate(*snapshot->silver, arguments));
        QStringList empty;
        for (OutputColumn& column : columns) {
            column.name = arguments["NAME"];
            if (column.column.isEmpty() && column.constant.isEmpty() && column.pattern.isEmpty())
                empty << column.heading + (column.isRequired ? tr(" (required)") : QString());
        }
        if (!empty.isEmpty())
            edit.notice(tr("Nothing fills these yet; load them into outputs: %1.").arg(empty.join(", ")));
        return saveOutput(edit, {}, columns);
    });
}

} // namespace

std::vector<CliCommand> sendingCommands()
{
    using enum Parameter::Kind;
    const Parameter file{Word, "FILE", "The file to write"};
    return {
        {"add-output",
         "Make an output with the headings of a receiver's template",
         {projectWord,
          {Word, "NAME", "Its name"},
          {Word, "TEMPLATE", "The receiver's file; or wqx, for EPA's Water Quality Exchange"},
          {Option, "--sheet", "Its sheet; the widest by default"},
          datasetOption},
         addOutput},
        {"workbook",
         "Write an xlsx workbook for people to read",
         {projectWord,
          file,
          {OptionalWords, "TABLES", "By default gold, its outputs, summaries and exceedances"},
          datasetOption,
          asOfOption,
          releaseOption},
         workbook},
        {"chart",
         "Draw a column of gold, as PNG or SVG",
         {projectWord,
          {Word, "COLUMN", "A column of numbers"},
          file,
          {Option, "--kind", "trend by default", {"trend", "boxes", "scatter"}},
          {Option, "--against", "The date of a trend, or the other value"},
          {Option, "--by", "The column that makes a series or a box, or vendor_id"},
          {Option, "--where", "Only these rows: site = A|B; sampled_on >= 2025-01-01"},
          datasetOption,
          asOfOption,
          releaseOption},
         chart,
         TakesOptions::None,
         true},
        {"review-report",
         "Write the review as a PDF",
         {projectWord, file, datasetOption, asOfOption, releaseOption},
         reviewReport,
         TakesOptions::None,
         true},
        {"to-database",
         "Write gold's tables to PostgreSQL or through ODBC; a password goes in CUPEL_DATABASE_PASSWORD",
         {projectWord,
          {Word, "DATABASE", "Its name; with --odbc, a data source or a connection string"},
          {OptionalWords, "TABLES", "By default all that a release has"},
          {Flag, "--odbc", "Connect through ODBC"},
          {Option, "--host", "The server"},
          {Option, "--port", "Its port"},
          {Option, "--user", "Who to connect as"},
          {Option, "--schema", "Where the tables go"},
          datasetOption,
          asOfOption,
          releaseOption},
         toDatabase},
    };
}

} // namespace cupel::cli
