#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/bronze/deliveries.h"
#include "core/bronze/table_builder.h"
#include "core/commands/decisions.h"
#include "core/commands/retention.h"
#include "core/write/files.h"

// Commands about a delivery that is already in the project.
namespace cupel::cli {
namespace {

Result<Delivery> deliveryIn(const Catalog& catalog, const Arguments& arguments)
{
    return deliveryAt(catalog, {arguments["DELIVERY"]}).map([](const Delivery* delivery) { return *delivery; });
}

/// Runs a command on the table that DELIVERY, --sheet and --table pick.
Result<ExitCode> changeTable(const Arguments& arguments, const QString& sheet,
                             const std::function<Status(Edit&, const Bronze&, int)>& command)
{
    return change(arguments, [&](Edit& edit, Project& project) -> Status {
        Job job;
        CUPEL_ASSIGN(const BronzePtr bronze, project.bronze(job));
        CUPEL_ASSIGN(const Delivery delivery, deliveryIn(edit.catalog(), arguments));
        Scope found;
        for (int index = 0; index < std::ssize(bronze->tables); ++index)
            if (bronze->tables[index].delivery->id == delivery.id &&
                (sheet.isEmpty() || bronze->table(index).grid->sheet.compare(sheet, Qt::CaseInsensitive) == 0))
                found.push_back(index);
        const int number = arguments.has("--table") ? arguments["--table"].toInt() : found.size() == 1 ? 1 : 0;
        if (number < 1 || number > std::ssize(found))
            return fail(counted(std::ssize(found), tr("That fits %1 table."), tr("That fits %1 tables.")),
                        tr("Pick one with --sheet and --table."), delivery.fileName);
        return inFile(delivery.fileName, command(edit, *bronze, found[number - 1]));
    });
}

Result<ExitCode> layout(const Arguments& arguments)
{
    CUPEL_ASSIGN(const Options options, parseOptions(arguments.options));
    return changeTable(
        arguments, options.layout.sheets.value(0), [&](Edit& edit, const Bronze& bronze, int table) -> Status {
            CUPEL_ASSIGN(const std::vector<Layout> proposed, proposeLayouts(bronze, table, options.layout));
            return arguments.has("--add")
                       ? setLayout(edit, bronze, table, proposed.front(), true)
                       : setLayouts(edit, bronze, table, proposed).and_then([&] {
                             return arguments.has("--all") ? layOutAlike(edit, bronze, table) : Status();
                         });
        });
}

Result<ExitCode> assign(const Arguments& arguments)
{
    return changeTable(arguments, arguments["--sheet"], [&](Edit& edit, const Bronze& bronze, int table) {
        return setDataset(edit, bronze, table, arguments.has("--leave-out") ? QString() : arguments.dataset());
    });
}

Result<ExitCode> reread(const Arguments& arguments)
{
    const bool takesChanged = arguments.has("--changed");
    if (takesChanged == arguments.has("DELIVERY") || (takesChanged && !arguments.options.isEmpty()))
        return wrongUsage({tr("Say what to read again."), tr("Give a delivery and any options, or --changed alone.")});
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Write));
    CUPEL_ASSIGN(const Delivery delivery, takesChanged ? Delivery() : deliveryIn(*project->catalog(), arguments));
    const Result<Report> report = [&] {
        ShownJob job;
        return takesChanged ? project->rereadChanged(job) : project->reread(delivery.id, arguments.options, job);
    }();
    return report.map(tell);
}

template <void (*command)(Edit&, const Delivery&)>
Result<ExitCode> changeDelivery(const Arguments& arguments)
{
    return change(arguments, [&](Edit& edit, Project&) {
        return deliveryIn(edit.catalog(), arguments).map([&](const Delivery& delivery) { command(edit, delivery); });
    });
}

Result<ExitCode> amend(const Arguments& arguments)
{
    return change(arguments, [&](Edit& edit, Project&) -> Status {
        CUPEL_ASSIGN(Delivery delivery, deliveryIn(edit.catalog(), arguments));
        if (arguments.has("--received")) {
            CUPEL_ASSIGN(delivery.receivedAt, utcTime(arguments["--received"]));
        }
        if (arguments.has("--replaces")) {
            CUPEL_ASSIGN(const Delivery* replaced, arguments["--replaces"].isEmpty()
                                                       ? nullptr
                                                       : deliveryAt(edit.catalog(), {arguments["--replaces"]}));
            delivery.replacesId = replaced ? replaced->id : 0;
        }
        return putDelivery(edit, delivery);
    });
}

Result<ExitCode> purge(const Arguments& arguments)
{
    const bool isConfirmed = arguments.has("--confirm");
    CUPEL_ASSIGN(const ProjectPtr project,
                 Project::open(arguments["PROJECT"], isConfirmed ? Access::Write : Access::Read));
    const CatalogPtr catalog = project->catalog();
    std::vector<int64_t> ids =
        arguments.has("DELIVERIES") ? std::vector<int64_t>() : dueForPurge(*catalog, currentTime());
    for (const QString& name : arguments.values["DELIVERIES"]) {
        CUPEL_ASSIGN(const Delivery* delivery, deliveryAt(*catalog, {name}));
        if (std::ranges::count(ids, delivery->id) == 0)
            ids.push_back(delivery->id);
    }
    if (isConfirmed && !ids.empty())
        return project->purge(ids).map(tell);
    for (const int64_t id : ids) {
        const Delivery& delivery = *catalog->find<Delivery>(id);
        CUPEL_TRY(print(tr("%1: %2 from %3, received %4")
                            .arg(QString::number(id), delivery.fileName, delivery.vendor, delivery.receivedAt)));
    }
    say(ids.empty() ? tr("No delivery is past its retention period.")
                    : tr("Nothing is purged yet. --confirm erases these for good, and ends all undo."));
    return Success;
}

Result<ExitCode> original(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Read));
    CUPEL_ASSIGN(const Delivery delivery, deliveryIn(*project->catalog(), arguments));
    Job job;
    CUPEL_ASSIGN(const BronzePtr bronze, project->bronze(job));
    CUPEL_TRY(output(arguments, [&](QIODevice& out) { return writeOriginal(*bronze, delivery, out, job); }));
    return Success;
}

} // namespace

std::vector<CliCommand> deliveryCommands()
{
    using enum Parameter::Kind;

    const Parameter table{Option, "--table", "Which of its tables, from 1"};
    return {
        {"layout",
         "Lay a table out anew, with no re-import",
         {projectWord,
          deliveryWord,
          table,
          {Flag, "--add", "Add a table to its sheet instead"},
          {Flag, "--all", "Also its feed's other files that are laid out as it was"}},
         layout,
         TakesOptions::Layout},
        {"assign",
         "Move a table to a dataset, or leave it out",
         {projectWord,
          deliveryWord,
          {Option, "--sheet", "The table's sheet"},
          table,
          datasetOption,
          {Flag, "--leave-out", "Put it in no dataset"}},
         assign},
        {"reread",
         "Read a delivery again from its stored original",
         {projectWord,
          {OptionalWord, deliveryWord.name, deliveryWord.help},
          {Flag, "--changed", "Instead, all that verify says would now read differently"}},
         reread,
         TakesOptions::All},
        {"seen",
         "Stop pointing out what is new or doubtful about a delivery's layout",
         {projectWord, deliveryWord},
         changeDelivery<markReviewed>},
        {"withdraw",
         "Keep a delivery's records out of gold",
         {projectWord, deliveryWord},
         changeDelivery<withdrawDelivery>},
        {"restore", "Bring a withdrawn delivery back", {projectWord, deliveryWord}, changeDelivery<restoreDelivery>},
        {"amend",
         "Change when a delivery came, or which it replaces",
         {projectWord,
          deliveryWord,
          {Option, "--received", "When it came"},
          {Option, "--replaces", "The earlier delivery; empty for none"}},
         amend},
        {"purge",
         "List, or erase for good, the deliveries past their retention period",
         {projectWord, {OptionalWords, "DELIVERIES", "These instead"}, {Flag, "--confirm", "Erase them"}},
         purge},
        {"remove", "Take a delivery out of the project", {projectWord, deliveryWord}, changeDelivery<removeDelivery>},
        {"original", "Write a delivery's exact bytes", {projectWord, deliveryWord, outputOption}, original},
    };
}

} // namespace cupel::cli
