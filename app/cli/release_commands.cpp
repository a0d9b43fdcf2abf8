#include "app/cli/console.h"
#include "core/catalog/commands.h"
#include "core/commands/analysis.h"
#include "core/query/query.h"
#include "core/release/diff.h"
#include "core/release/release.h"

// Releases, and SQL.
namespace cupel::cli {
namespace {

Result<ExitCode> release(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Write));
    const Result<Release> made = [&]() -> Result<Release> {
        ShownJob job;
        CUPEL_ASSIGN(const SnapshotPtr snapshot, project->snapshot(arguments.dataset(), job));
        return makeRelease(
            *project, snapshot,
            {.name = arguments["NAME"], .reviewer = arguments["--reviewer"], .note = arguments["--note"]}, job);
    }();
    return made.map([](const Release& one) {
        say(describeRelease(one) + '.');
        return Success;
    });
}

Result<ExitCode> listReleases(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    CUPEL_ASSIGN(const std::vector<Release> releases, releasesOf(*project));
    CUPEL_TRY(printTable(arguments, *releasesListing(releases)));
    return Success;
}

Result<ExitCode> diff(const Arguments& arguments)
{
    const QStringList names = arguments.values["RELEASES"];
    if (names.size() > 2)
        return wrongUsage({tr("A diff is between two states."), tr("Give one release, or two.")});
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    Job job;
    std::vector<SnapshotPtr> states;
    for (const QString& name : names) {
        CUPEL_ASSIGN(const Release one, releaseNamed(*project, name));
        CUPEL_ASSIGN(states.emplace_back(), snapshotOf(*project, one, job));
    }
    CUPEL_ASSIGN(const SnapshotPtr after,
                 states.size() == 2 ? states.back() : project->snapshot(states.front()->silver->dataset, job));
    CUPEL_ASSIGN(const ListingPtr changes, diffListing(states.front()->gold, after->gold, job));
    CUPEL_TRY(printTable(arguments, *changes));
    return Success;
}

Result<ExitCode> sql(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    Job job;
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotFor(*project, arguments.state(), job));
    Tables tables(*project, snapshot, job);
    CUPEL_ASSIGN(const ListingPtr answer, runQuery(tables, arguments["QUERY"]));
    CUPEL_TRY(printTable(arguments, *answer));
    return Success;
}

Result<ExitCode> deleteTable(const Arguments& arguments)
{
    return change(arguments, [&](Edit& edit, Project&) -> Status {
        CUPEL_ASSIGN(const QString dataset, existingDataset(edit.catalog(), arguments.dataset()));
        return removeSavedTable(edit, dataset, arguments["NAME"]);
    });
}

} // namespace

std::vector<CliCommand> releaseCommands()
{
    using enum Parameter::Kind;
    return {
        {"release",
         "Freeze gold; exit 1 while something blocks it",
         {projectWord,
          {Word, "NAME", "The release's name"},
          {RequiredOption, "--reviewer", "Who reviewed it"},
          {Option, "--note", "What it is for"},
          datasetOption},
         release},
        {"releases", "List the releases, as CSV", {projectWord, outputOption}, listReleases},
        {"diff",
         "Print the gold values that changed since a release",
         {projectWord, {Words, "RELEASES", "A release, and another or else today's gold"}, outputOption},
         diff},
        {"sql",
         "Run a read-only query, and print CSV",
         {projectWord, {Word, "QUERY", "One SELECT"}, outputOption, datasetOption, asOfOption, releaseOption},
         sql},
        {"delete-table",
         "Delete a summary, an output, or a saved query with its tests",
         {projectWord, {Word, "NAME", "Its name"}, datasetOption},
         deleteTable},
    };
}

} // namespace cupel::cli
