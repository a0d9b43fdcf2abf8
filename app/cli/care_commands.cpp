// Looking after the project file.
#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/release/repair.h"
#include "core/release/verify.h"
#include "core/store/sharing.h"

namespace cupel::cli {
namespace {

Result<ExitCode> verify(const Arguments& arguments)
{
    Job job;
    CUPEL_ASSIGN(const Verification found, verifyProject(arguments["PROJECT"], job));
    const QString verdict = found.damage.isEmpty()
                                ? tr("Nothing is damaged.")
                                : tr("The project is damaged: try repair, or restore it from a copy.");
    QStringList lines = found.damage + found.notices();
    if (found.offersRereading())
        lines << tr("To read these deliveries again, as one step that can be undone, run reread with --changed.");
    CUPEL_TRY(print((lines << found.summary + ' ' + verdict).join('\n')));
    return found.damage.isEmpty() ? Success : Trouble;
}

Result<ExitCode> repair(const Arguments& arguments)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Write));
    Job job;
    return repairProject(*project, job).map(tell);
}

Result<ExitCode> backup(const Arguments& arguments)
{
    CUPEL_TRY(Project::open(arguments["PROJECT"], Access::Read));
    CUPEL_TRY(backUp(arguments["PROJECT"], arguments["COPY"]));
    say(tr("Saved a copy as %1.").arg(arguments["COPY"]));
    return Success;
}

Result<ExitCode> unlock(const Arguments& arguments)
{
    CUPEL_TRY(takeOver(arguments["PROJECT"]));
    CUPEL_TRY(Project::open(arguments["PROJECT"], Access::Write));
    say(tr("Nothing holds the project now."));
    return Success;
}

} // namespace

std::vector<CliCommand> careCommands()
{
    return {
        {"verify", "Check every hash and rebuild every release; exit 1 on damage", {projectWord}, verify},
        {"repair", "Rebuild damaged cells from their originals", {projectWord}, repair},
        {"backup",
         "Make a consistent copy, even while the project is open",
         {projectWord, {Parameter::Word, "COPY", "A new file"}},
         backup},
        {"unlock", "Take the project over from another computer that has stopped", {projectWord}, unlock},
    };
}

} // namespace cupel::cli
