#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/catalog/categories.h"
#include "core/commands/roles.h"
#include "core/engine/project.h"

namespace cupel::cli {
namespace {

/// Overrules the suggested roles with those of "FD=field_duplicate,FB=field_blank".
Status takeRoles(Edit& edit, const QString& text, std::vector<RoleValue>& values)
{
    for (const QString& item : text.split(',', Qt::SkipEmptyParts)) {
        const QString value = item.section('=', 0, -2).trimmed();
        const std::optional<Role> role = roleNamed(item.section('=', -1).toStdString());
        if (value.isEmpty() || !role)
            return fail(tr("%1 does not give a value its role.").arg(inQuotes(item)),
                        tr("Write it as FD=field_duplicate. The roles are: %1.").arg(namesOf<Role>().join(", ")));
        if (std::erase_if(values,
                          [&](const RoleValue& one) { return one.text.compare(value, Qt::CaseInsensitive) == 0; }) == 0)
            edit.notice(tr("No file has %1 so far.").arg(inQuotes(value)));
        values.push_back({value, *role});
    }
    for (const RoleValue& value : values)
        if (!value.isKnown)
            edit.notice(tr("%1 has no role, so its records wait for one.").arg(inQuotes(value.text)));
    std::erase_if(values, [](const RoleValue& value) { return !value.isKnown; });
    return {};
}

Result<std::pair<RoleSource, std::vector<RoleValue>>> rolesIn(Project& project, const Arguments& arguments)
{
    Job job;
    CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(arguments.dataset(), job));
    const Silver& silver = *snapshot->silver;
    CUPEL_ASSIGN(const QString vendor, existingVendor(snapshot->catalog(), arguments["VENDOR"]));
    std::optional<RoleSource> source =
        RoleSource{{silver.dataset, vendor, arguments["ATTRIBUTE"]}, arguments.has("--marks")};
    if (!arguments.has("ATTRIBUTE")) {
        CUPEL_ASSIGN(source, likelyRoleSource(silver, vendor, job));
    }
    if (!source)
        return fail(tr("No attribute of %1 has words for duplicates, blanks or spikes.").arg(vendor),
                    tr("Name the one that holds the roles."));
    CUPEL_ASSIGN(std::vector<RoleValue> values, roleValuesIn(silver, *source, job));
    return std::pair(*source, std::move(values));
}

Result<ExitCode> roles(const Arguments& arguments)
{
    if (arguments.has("--set") || arguments.has("--accept"))
        return change(arguments, [&](Edit& edit, Project& project) -> Status {
            CUPEL_ASSIGN(auto found, rolesIn(project, arguments));
            CUPEL_TRY(takeRoles(edit, arguments["--set"], found.second));
            return setRoles(edit, found.first, found.second);
        });
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    CUPEL_ASSIGN(const auto found, rolesIn(*project, arguments));
    std::vector<QStringList> rows;
    for (const RoleValue& value : found.second)
        rows.push_back({found.first.attribute.attribute, value.text, value.isKnown ? nameOf(value.role) : QString(),
                        QString::number(value.records), value.example});
    CUPEL_TRY(
        printTable(arguments, *listingOf(columnsNamed({"vendor_column_name", "value", "role", "records", "example"}),
                                         std::move(rows))));
    return Success;
}

} // namespace

std::vector<CliCommand> roleCommands()
{
    using enum Parameter::Kind;
    return {{"roles",
             "List or set which of a vendor's samples are duplicates, blanks and spikes",
             {projectWord,
              {Word, "VENDOR", "The vendor"},
              {OptionalWord, "ATTRIBUTE", "The one that tells; by default the likeliest"},
              {Flag, "--marks", "It is the sample's name, with marks such as DUP in it"},
              {Flag, "--accept", "Set the roles as they are listed"},
              {Option, "--set", "Likewise, but for these: FD=field_duplicate,OS=other_qc"},
              datasetOption},
             roles}};
}

} // namespace cupel::cli
