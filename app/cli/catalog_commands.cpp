#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/commands/bulk_edits.h"
#include "core/commands/validation.h"
#include "core/engine/mapping_history.h"
#include "core/load/catalog_folder.h"
#include "core/preview/dependents.h"
#include "core/preview/what_if.h"
#include "core/view/review.h"
#include "core/write/catalog_export.h"

// Edits of columns and mappings that `load` cannot express, their previews, and the history.
namespace cupel::cli {
namespace {

template <Direction direction>
Result<ExitCode> step(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Write));
    CUPEL_ASSIGN(const Report report, project->step(direction));
    say((direction == Direction::Undo ? tr("Undone: %1.") : tr("Redone: %1.")).arg(report.name));
    return Success;
}

Result<AttributeRef> attributeIn(const Catalog& catalog, const Arguments& arguments)
{
    CUPEL_ASSIGN(const QString dataset, existingDataset(catalog, arguments.dataset()));
    CUPEL_ASSIGN(const QString vendor, existingVendor(catalog, arguments["VENDOR"]));
    return AttributeRef{dataset, vendor, arguments["ATTRIBUTE"]};
}

Result<CanonicalColumn> columnIn(const Catalog& catalog, const Arguments& arguments)
{
    CUPEL_ASSIGN(const QString dataset, existingDataset(catalog, arguments.dataset()));
    CUPEL_ASSIGN(const CanonicalColumn* column, existingColumn(catalog, dataset, arguments["COLUMN"]));
    return *column;
}

Result<ExitCode> unmap(const Arguments& arguments)
{
    return change(arguments, [&](Edit& edit, Project&) -> Status {
        CUPEL_ASSIGN(const AttributeRef from, attributeIn(edit.catalog(), arguments));
        const std::vector<Mapping> mappings = mappingsOf(edit.catalog(), from);
        if (mappings.empty())
            return fail(tr("%1 has no mapping for %2.").arg(from.vendor, inQuotes(from.attribute)),
                        tr("Spell it as the mappings table does."));
        for (const Mapping& mapping : mappings)
            CUPEL_TRY(unmapAttribute(edit, from, mapping.columnId));
        return {};
    });
}

Result<ExitCode> createMissingColumns(const Arguments& arguments)
{
    return change(arguments, [&](Edit& edit, Project& project) -> Status {
        Job job;
        CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(arguments.dataset(), job));
        Scope scope = snapshot->silver->scope;
        std::erase_if(scope, [&](int table) {
            return arguments.has("--file") &&
                   snapshot->bronze().tables[table].delivery->fileName != arguments["--file"];
        });
        if (scope.empty())
            return fail(tr("There is no such file in the dataset."), tr("Ingest it first."));
        return createColumns(edit, snapshot->bronze(), reviewOf(*snapshot, scope).unmapped);
    });
}

/// Says what depends on the column and, unless this is a dry run, changes it.
Result<ExitCode> changeColumn(const Arguments& arguments,
                              const std::function<Status(Edit&, const CanonicalColumn&)>& command)
{
    CUPEL_ASSIGN(const ProjectPtr project,
                 Project::open(arguments["PROJECT"], arguments.has("--dry-run") ? Access::Read : Access::Write));
    Job job;
    CUPEL_ASSIGN(const SnapshotPtr snapshot, project->snapshot(arguments.dataset(), job));
    CUPEL_ASSIGN(const CanonicalColumn column, columnIn(snapshot->catalog(), arguments));
    const int index = snapshot->silver->columnIndex(column.columnId);
    say(describeDependents(*snapshot, index) +
        (arguments.has("NAME") ? ' ' + describeRenaming(*snapshot, index) : QString()));
    const Command change = [&](Edit& edit) { return command(edit, column); };
    if (!arguments.has("--dry-run"))
        return project->apply(change).map(tell);
    CUPEL_ASSIGN(const WhatIf outcome, whatIfMerged(*project, column.dataset, change, job));
    return print(outcome.text);
}

Result<ExitCode> deleteColumn(const Arguments& arguments)
{
    return changeColumn(arguments, [](Edit& edit, const CanonicalColumn& column) {
        removeColumn(edit, column);
        return Status();
    });
}

Result<ExitCode> renameColumn(const Arguments& arguments)
{
    return changeColumn(arguments, [&](Edit& edit, CanonicalColumn column) {
        column.name = arguments["NAME"];
        return saveColumn(edit, column).map([](const QString&) {});
    });
}

Result<ExitCode> mergeColumn(const Arguments& arguments)
{
    return changeColumn(arguments, [&](Edit& edit, const CanonicalColumn& column) -> Status {
        CUPEL_ASSIGN(const CanonicalColumn* into, existingColumn(edit.catalog(), column.dataset, arguments["INTO"]));
        return mergeColumns(edit, column, CanonicalColumn(*into));
    });
}

Result<ExitCode> copyVendor(const Arguments& arguments)
{
    return change(arguments, [&](Edit& edit, Project&) -> Status {
        CUPEL_ASSIGN(const AttributeRef from, attributeIn(edit.catalog(), arguments));
        std::vector<AttributeRef> attributes;
        for (const Mapping& mapping : edit.catalog().all<Mapping>())
            if (mapping.dataset == from.dataset && mapping.vendor == from.vendor &&
                std::ranges::count(attributes, attributeOf(mapping)) == 0)
                attributes.push_back(attributeOf(mapping));
        return copyMappings(edit, attributes, arguments["TO"]);
    });
}

Result<ExitCode> ignoreRest(const Arguments& arguments)
{
    return change(arguments, [&](Edit& edit, Project& project) -> Status {
        Job job;
        CUPEL_ASSIGN(const AttributeRef from, attributeIn(edit.catalog(), arguments));
        CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(from.dataset, job));
        for (const BoardEntry& entry : reviewOf(*snapshot, snapshot->silver->scope).unmapped)
            if (entry.ref.vendor == from.vendor)
                CUPEL_TRY(mapAttribute(edit, entry.ref, {}));
        edit.setName(tr("Ignore the rest of %1").arg(from.vendor));
        return {};
    });
}

Result<ExitCode> history(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project,
                 Project::open(arguments["PROJECT"], arguments.has("--revert") ? Access::Write : Access::Read));
    CUPEL_ASSIGN(const AttributeRef from, attributeIn(*project->catalog(), arguments));
    CUPEL_ASSIGN(const std::vector<MappingChange> changes, mappingHistory(*project, from));
    if (!arguments.has("--revert"))
        return printTable(arguments, *historyListing(*project->catalog(), changes)).map([] { return Success; });
    const auto wanted = std::ranges::find(changes, arguments["--revert"].toLongLong(), &MappingChange::commandId);
    if (wanted == changes.end())
        return fail(tr("That command did not change %1.").arg(inQuotes(from.attribute)),
                    tr("Take a command_id from its history."));
    return project->apply([&](Edit& edit) { return revertChange(edit, *wanted); }).map(tell);
}

Result<ExitCode> saveCatalog(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    Job job;
    CUPEL_ASSIGN(const QString folder,
                 arguments.has("NAME")
                     ? saveTemplate(*project, arguments["NAME"], job)
                     : exportCatalog(*project, arguments["FOLDER"], job).map([&] { return arguments["FOLDER"]; }));
    say(tr("Saved %1.").arg(folder));
    return Success;
}

Result<ExitCode> loadCatalog(const Arguments& arguments)
{
    return change(arguments,
                  [&](Edit& edit, Project& project) { return loadCatalogFolder(edit, project, arguments["FOLDER"]); });
}

Result<ExitCode> placeColumn(const Arguments& arguments)
{
    const int position = arguments["POSITION"].toInt();
    if (position < 1)
        return wrongUsage({tr("The position is a number, from 1.")});
    return change(arguments, [&](Edit& edit, Project&) {
        return columnIn(edit.catalog(), arguments).map([&](const CanonicalColumn& column) {
            moveColumn(edit, column, position - 1);
        });
    });
}

Result<ExitCode> previewKey(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    CUPEL_ASSIGN(const QString dataset, existingDataset(*project->catalog(), arguments.dataset()));
    Job job;
    CUPEL_ASSIGN(
        const WhatIf outcome,
        whatIfMerged(
            *project, dataset, [&](Edit& edit) { return setKey(edit, dataset, arguments.values["COLUMNS"]); }, job));
    return print(outcome.text);
}

Result<ExitCode> previewMapping(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    CUPEL_ASSIGN(const AttributeRef from, attributeIn(*project->catalog(), arguments));
    Job job;
    CUPEL_ASSIGN(const WhatIf outcome, whatIfMapped(*project, from, arguments["COLUMN"], MapMode::Instead, job));
    return print(outcome.text);
}

} // namespace

std::vector<CliCommand> catalogCommands()
{
    using enum Parameter::Kind;
    const Parameter vendor{Word, "VENDOR", "The vendor"};
    const Parameter attribute{Word, "ATTRIBUTE", "The vendor's name for a column"};
    const Parameter column{Word, "COLUMN", "The canonical column"};
    const Parameter dryRun{Flag, "--dry-run", "Only say what it would affect"};
    const Parameter folder{Word, "FOLDER", "The folder of CSV files"};
    return {
        {"undo", "Undo the last change", {projectWord}, step<Direction::Undo>},
        {"redo", "Redo the last change that was undone", {projectWord}, step<Direction::Redo>},
        {"unmap", "Remove an attribute's mappings", {projectWord, vendor, attribute, datasetOption}, unmap},
        {"create-columns",
         "Make and map a canonical column for each unmapped attribute with values",
         {projectWord, {Option, "--file", "Only the attributes of this delivery"}, datasetOption},
         createMissingColumns},
        {"remove-column",
         "Delete a canonical column and its mappings",
         {projectWord, column, dryRun, datasetOption},
         deleteColumn},
        {"rename-column",
         "Rename a canonical column",
         {projectWord, column, {Word, "NAME", "Its new name"}, dryRun, datasetOption},
         renameColumn},
        {"merge-column",
         "Move what feeds a canonical column to another, and delete it",
         {projectWord, column, {Word, "INTO", "The one that stays"}, dryRun, datasetOption},
         mergeColumn},
        {"copy-mappings",
         "Give another vendor a vendor's mappings",
         {projectWord, vendor, {Word, "TO", "The other vendor"}, datasetOption},
         copyVendor},
        {"ignore-rest",
         "Ignore all of a vendor's attributes that need mapping",
         {projectWord, vendor, datasetOption},
         ignoreRest},
        {"history",
         "Print the changes to an attribute's mappings",
         {projectWord, vendor, attribute, {Option, "--revert", "Revert the one with this command_id"}, datasetOption},
         history},
        {"export-catalog", "Write the whole catalog as a folder of CSV files", {projectWord, folder}, saveCatalog},
        {"load-catalog", "Load such a folder, all or nothing", {projectWord, folder}, loadCatalog},
        {"save-template",
         "Save the catalog as a template for new projects",
         {projectWord, {Word, "NAME", "The template's name"}},
         saveCatalog},
        {"move-column",
         "Change a canonical column's place in gold",
         {projectWord, column, {Word, "POSITION", "Its place, from 1"}, datasetOption},
         placeColumn},
        {"preview-key",
         "Say what a choice of key would do",
         {projectWord, {OptionalWords, "COLUMNS", "The key's columns"}, datasetOption},
         previewKey},
        {"preview-mapping",
         "Say what a mapping would do",
         {projectWord, vendor, attribute, column, datasetOption},
         previewMapping},
    };
}

} // namespace cupel::cli
