// The pipeline for DuckDB and Spark.
#include "app/cli/console.h"
#include "core/publish/publish.h"
#include "core/publish/unpivot.h"

namespace cupel::cli {
namespace {

Result<ExitCode> publishPipeline(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    const Result<QString> done = [&]() -> Result<QString> {
        ShownJob job;
        CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotFor(*project, arguments.state(), job));
        return publish(*project, snapshot, static_cast<Engine>(engineNames.indexOf(arguments["--engine"])),
                       arguments["FOLDER"], job);
    }();
    CUPEL_TRY(done.map(say));
    return Success;
}

Result<ExitCode> unpivotFile(const Arguments& arguments)
{
    const Result<QString> received = arguments.has("--received") ? utcTime(arguments["--received"]) : QString();
    if (!received)
        return wrongUsage(received.error());
    if (arguments.has("--into") && (arguments["--vendor"].trimmed().isEmpty() || arguments.has("--output")))
        return wrongUsage({tr("--into puts the file in its vendor's folder."), tr("Give --vendor, and no --output.")});
    const UnpivotRequest request{arguments["FILE"], arguments.options, arguments["--vendor"].trimmed(), *received};
    QStringList notices;
    const auto keep = [&](const QStringList& said) { notices = said; };
    {
        ShownJob job;
        CUPEL_TRY(arguments.has("--into")
                      ? land(request, arguments["--into"], job).map(keep)
                      : output(arguments, [&](QIODevice& out) { return unpivot(request, out, job).map(keep); }));
    }
    std::ranges::for_each(notices, say);
    return Success;
}

} // namespace

std::vector<CliCommand> publishCommands()
{
    using enum Parameter::Kind;
    return {
        {"publish",
         "Write the catalog, bronze and silver as a pipeline for DuckDB or Spark",
         {projectWord,
          {Word, "FOLDER", "A new folder, or one that was published before"},
          {RequiredOption, "--engine", "What will run it", engineNames},
          datasetOption,
          releaseOption},
         publishPipeline},
        {"unpivot",
         "Print a file as the pipeline's bronze, with no project",
         {{Word, "FILE", "A vendor's file"},
          {Option, "--vendor", "Who sent it, as the project spells the name"},
          {Option, "--received", "When it came; now by default"},
          {Option, "--into", "A published pipeline to land it in"},
          outputOption},
         unpivotFile,
         TakesOptions::All},
    };
}

} // namespace cupel::cli
