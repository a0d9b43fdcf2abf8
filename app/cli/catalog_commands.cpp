#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/engine/review.h"
#include "core/engine/what_if.h"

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
    const Vendor* vendor = catalog.vendorNamed(arguments["VENDOR"]);
    if (!vendor)
        return fail(tr("There is no vendor %1.").arg(inQuotes(arguments["VENDOR"])),
                    tr("The vendors table lists them."));
    return AttributeRef{dataset, vendor->name, arguments["ATTRIBUTE"]};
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

Result<ExitCode> deleteColumn(const Arguments& arguments)
{
    return change(arguments, [&](Edit& edit, Project&) {
        return columnIn(edit.catalog(), arguments).map([&](const CanonicalColumn& column) {
            removeColumn(edit, column);
        });
    });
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
         {projectWord, column, datasetOption},
         deleteColumn},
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
