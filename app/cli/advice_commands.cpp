#include "app/cli/console.h"
#include "core/advise/inbox.h"
#include "core/advise/inbox_consent.h"
#include "core/advise/overviews.h"
#include "core/advise/suggestions.h"
#include "core/commands/decisions.h"

#include <QThread>

// Suggestions, drift and the inbox.
namespace cupel::cli {
namespace {

Result<ExitCode> suggestColumns(const Arguments& arguments)
{
    const int top = arguments.has("--top") ? arguments["--top"].toInt() : 3;
    if (top < 1)
        return wrongUsage({tr("--top takes a number, from 1.")});
    CUPEL_ASSIGN(const ProjectPtr project,
                 Project::open(arguments["PROJECT"], arguments.has("--accept") ? Access::Write : Access::Read));
    Job job;
    CUPEL_ASSIGN(const SnapshotPtr snapshot, project->snapshot(arguments.dataset(), job));
    CUPEL_ASSIGN(const std::vector<Suggestion> suggestions, suggest(*snapshot->silver, snapshot->silver->scope, job));
    CUPEL_TRY(printTable(arguments, *suggestionsListing(suggestions, top)));
    return arguments.has("--accept")
               ? project->apply([&](Edit& edit) { return acceptConfident(edit, suggestions); }).map(tell)
               : Success;
}

Result<ExitCode> acknowledgeDrift(const Arguments& arguments)
{
    return change(arguments, [&](Edit& edit, Project& project) -> Status {
        Job job;
        StatisticsCache statisticsCache;
        CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(arguments.dataset(), job));
        CUPEL_ASSIGN(const Delivery* delivery, deliveryAt(snapshot->catalog(), {arguments["DELIVERY"]}));
        CUPEL_ASSIGN(std::vector<Drift> drift, findDrift(*snapshot->silver, statisticsCache, job));
        std::erase_if(drift, [&](const Drift& one) {
            return !one.isOpen() || one.key.deliveryId != delivery->id ||
                   (arguments.has("--kind") && one.key.kind != arguments["--kind"]) ||
                   (arguments.has("--attribute") && one.key.attribute != arguments["--attribute"]);
        });
        if (drift.empty())
            return fail(tr("No open drift fits that."), tr("The drift table lists it."), delivery->fileName);
        acknowledge(edit, drift);
        return {};
    });
}

Result<ExitCode> timeline(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    Job job;
    StatisticsCache statisticsCache;
    CUPEL_ASSIGN(const SnapshotPtr snapshot, project->snapshot(arguments.dataset(), job));
    CUPEL_ASSIGN(const QString vendor, existingVendor(snapshot->catalog(), arguments["VENDOR"]));
    CUPEL_ASSIGN(const std::vector<Drift> drift, findDrift(*snapshot->silver, statisticsCache, job));
    CUPEL_TRY(printTable(arguments, *timelineListing(*snapshot->silver, drift, vendor)));
    return Success;
}

Result<ExitCode> takeInbox(const Arguments& arguments)
{
    bool isNumber = true;
    const int seconds = arguments.has("--settle") ? arguments["--settle"].toInt(&isNumber) : 2;
    if (!isNumber || seconds < 0)
        return wrongUsage({tr("--settle takes a number of seconds.")});
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Write));
    const CatalogPtr catalog = project->catalog();
    if (std::ranges::all_of(catalog->all<Vendor>(), [](const Vendor& vendor) { return vendor.inboxFolder.isEmpty(); }))
        return fail(tr("No vendor has an inbox."), tr("Load an inbox_folder into vendors."));
    for (const Vendor& vendor : catalog->all<Vendor>())
        if (arguments.has("--allow"))
            allowInbox(project->path(), vendor);
    Inbox inbox;
    StatisticsCache statisticsCache;
    Job job;
    CUPEL_ASSIGN(const Inbox::Round first, inbox.look(*project, seconds, statisticsCache, job));
    QThread::sleep(first.waiting > 0 ? seconds : 0);
    CUPEL_ASSIGN(const Inbox::Round second, inbox.look(*project, seconds, statisticsCache, job));
    const QStringList lines = first.lines + second.lines;
    CUPEL_TRY(print(lines.isEmpty() ? tr("No new files.") : lines.join('\n')));
    if (second.waiting > 0)
        say(counted(second.waiting, tr("%1 file is empty or still being written."),
                    tr("%1 files are empty or still being written.")));
    for (const Vendor& vendor : second.unallowed)
        sayError({tr("The project names this as the inbox of %1, and you have not yet allowed that.").arg(vendor.name),
                  tr("If its files are meant for the project, add --allow once."),
                  inboxFolderOf(project->path(), vendor)});
    return first.hasErrors || second.hasErrors || !second.unallowed.empty() ? Trouble : Success;
}

} // namespace

std::vector<CliCommand> adviceCommands()
{
    using enum Parameter::Kind;
    return {
        {"suggest",
         "List ranked columns for the unmapped attributes",
         {projectWord,
          {Option, "--top", "How many for each; 3 by default"},
          {Flag, "--accept", "Map the confident ones"},
          datasetOption},
         suggestColumns},
        {"acknowledge",
         "Mark a delivery's drift as seen",
         {projectWord,
          deliveryWord,
          {Option, "--kind", "Only of this kind"},
          {Option, "--attribute", "Only of this attribute"},
          datasetOption},
         acknowledgeDrift},
        {"timeline",
         "Print a vendor's attributes against its deliveries",
         {projectWord, {Word, "VENDOR", "The vendor"}, outputOption, datasetOption},
         timeline},
        {"inbox",
         "Take in the new files of the vendors' folders, and say what is new in them",
         {projectWord,
          {Option, "--settle", "Seconds for which a file must stay as it is; 2 by default"},
          {Flag, "--allow", "Let this project read the folders that it names, from now on"}},
         takeInbox},
    };
}

} // namespace cupel::cli
