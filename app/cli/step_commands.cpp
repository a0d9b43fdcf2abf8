#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/advise/spellings/column_spellings.h"
#include "core/advise/steps/next_steps.h"
#include "core/commands/decisions.h"
#include "core/commands/vendors.h"

namespace cupel::cli {

// Next steps, spellings, and the care of vendors.

namespace {

Result<std::vector<NextStep>> stepsIn(Project& project, const Arguments& arguments)
{
    Job job;
    CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(arguments.dataset(), job));
    return nextSteps(snapshot->silver, job);
}

Status settleStep(Edit& edit, Project& project, const Arguments& arguments)
{
    const QString id = arguments.has("--do") ? arguments["--do"] : arguments["--decline"];
    CUPEL_ASSIGN(const std::vector<NextStep> steps, stepsIn(project, arguments));
    const auto step = std::ranges::find(steps, id, &NextStep::id);
    if (step == steps.end())
        return fail(tr("There is no step %1.").arg(inQuotes(id)),
                    tr("It may be settled by now. List the steps again."));
    if (!arguments.has("--do")) {
        CUPEL_ASSIGN(const QString dataset, existingDataset(edit.catalog(), arguments.dataset()));
        declineStep(edit, dataset, *step);
        return {};
    }
    // No answer to a question is the likelier.
    const bool isOpen = step->answers.size() > 1 && (step->kind == StepKind::Question || step->kind == StepKind::Roles);
    const int answer = arguments.has("--answer") ? arguments["--answer"].toInt() : isOpen ? 0 : 1;
    if (answer < 1 || answer > std::ssize(step->answers))
        return fail(counted(std::ssize(step->answers), tr("The step has %1 answer."), tr("The step has %1 answers.")),
                    step->answers.empty() ? tr("Settle it with match or load.")
                                          : tr("Give the number of one, from 1, with --answer."));
    return step->answers[answer - 1].command(edit);
}

Result<ExitCode> next(const Arguments& arguments)
{
    const int acts = arguments.has("--accept") + arguments.has("--do") + arguments.has("--decline");
    if (acts > 1)
        return wrongUsage({tr("Give only one of --accept, --do and --decline.")});
    if (acts == 1)
        return change(arguments, [&](Edit& edit, Project& project) {
            Job job;
            return arguments.has("--accept") ? acceptSureSteps(edit, project, arguments.dataset(), job)
                                             : settleStep(edit, project, arguments);
        });
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    CUPEL_ASSIGN(const std::vector<NextStep> steps, stepsIn(*project, arguments));
    return printTable(arguments, *stepsListing(steps)).map([] { return Success; });
}

Result<ExitCode> match(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project,
                 Project::open(arguments["PROJECT"], arguments.has("--accept") ? Access::Write : Access::Read));
    Job job;
    CUPEL_ASSIGN(const SnapshotPtr snapshot, project->snapshot(arguments.dataset(), job));
    const Silver& silver = *snapshot->silver;
    CUPEL_ASSIGN(const CanonicalColumn* column,
                 existingColumn(snapshot->catalog(), silver.dataset, arguments["COLUMN"]));
    CUPEL_ASSIGN(const std::vector<Spelling> spellings,
                 proposeSpellings(silver, silver.columnIndex(column->columnId), arguments["--reference"], job));
    CUPEL_TRY(printTable(arguments, *spellingsListing(spellings)));
    if (!arguments.has("--accept"))
        return Success;
    return project
        ->apply([&](Edit& edit) {
            saveSpellings(edit, *column, sureAmong(spellings));
            return Status();
        })
        .map(tell);
}

Result<ExitCode> changeVendor(const Arguments& arguments, bool merges)
{
    return change(arguments, [&](Edit& edit, Project&) -> Status {
        const Catalog& catalog = edit.catalog();
        const QString name = merges ? arguments["INTO"] : arguments["NAME"];
        CUPEL_TRY(existingVendor(catalog, merges ? name : arguments["VENDOR"]));
        if (!merges && catalog.vendorNamed(name) &&
            catalog.vendorNamed(name) != catalog.vendorNamed(arguments["VENDOR"]))
            return fail(tr("There is already a vendor %1.").arg(inQuotes(name)),
                        tr("To make one of the two, use merge-vendor."));
        return renameVendor(edit, arguments["VENDOR"], name);
    });
}

Result<ExitCode> moveToVendor(const Arguments& arguments)
{
    return change(arguments, [&](Edit& edit, Project&) -> Status {
        CUPEL_ASSIGN(const Delivery* delivery, deliveryAt(edit.catalog(), {arguments["DELIVERY"]}));
        return moveDelivery(edit, delivery->id, arguments["VENDOR"]);
    });
}

} // namespace

std::vector<CliCommand> stepCommands()
{
    using enum Parameter::Kind;
    const Parameter vendor{Word, "VENDOR", "The vendor"};
    return {
        {"next",
         "List what stands between the files and a release, or settle it",
         {projectWord,
          {Flag, "--accept", "Take the confident steps, and those that then appear"},
          {Option, "--do", "Take the step with this id"},
          {Option, "--answer", "With --do, the number of one of its answers"},
          {Option, "--decline", "Never offer the step with this id again"},
          datasetOption},
         next},
        {"match",
         "List a column's spellings, with what each should become",
         {projectWord,
          {Word, "COLUMN", "A column of text"},
          {Option, "--reference", "Match them to this reference table's keys"},
          {Flag, "--accept", "Put the confident ones in its value map"},
          datasetOption},
         match},
        {"rename-vendor",
         "Give a vendor another name",
         {projectWord, vendor, {Word, "NAME", "Its new name"}},
         [](const Arguments& arguments) { return changeVendor(arguments, false); }},
        {"merge-vendor",
         "Give all that a vendor has to another, and delete it",
         {projectWord, vendor, {Word, "INTO", "The vendor that stays"}},
         [](const Arguments& arguments) { return changeVendor(arguments, true); }},
        {"move-delivery", "Give a delivery to another vendor", {projectWord, deliveryWord, vendor}, moveToVendor},
    };
}

} // namespace cupel::cli
