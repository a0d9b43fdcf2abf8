#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/base/allocator.h"
#include "core/base/text.h"

#include "core/store/synced_folders.h"
#include <CLI/CLI.hpp>
#include <QFileInfo>
#include <QGuiApplication>
#include <clocale>
#include <cstdio>

using namespace cupel;
using namespace cupel::cli;

namespace {

struct Registered {
    CliCommand command;
    CLI::App* parser = nullptr;
    std::map<QString, const CLI::Option*> parameters;
    std::map<QString, const CLI::Option*> options;
};

CLI::Option* addParameter(CLI::App& parser, const Parameter& parameter)
{
    if (parameter.kind == Parameter::Flag)
        return parser.add_flag(parameter.name)->description(parameter.help);
    CLI::Option* option = parser.add_option(parameter.name)->description(parameter.help);
    option->required(parameter.kind == Parameter::Word || parameter.kind == Parameter::Words ||
                     parameter.kind == Parameter::RequiredOption);
    if (parameter.kind == Parameter::Words || parameter.kind == Parameter::OptionalWords)
        option->expected(1, -1)->allow_extra_args();
    std::vector<std::string> choices;
    for (const QString& choice : parameter.choices)
        choices.push_back(choice.toStdString());
    return choices.empty() ? option : option->check(CLI::IsMember(choices));
}

void addOptions(Registered& entry, std::span<const OptionSpec> specs, const char* group)
{
    for (const OptionSpec& spec : specs) {
        const std::string flag = std::string("--") + spec.name;
        CLI::Option* option =
            spec.valueName ? entry.parser->add_option(flag)->type_name(spec.valueName) : entry.parser->add_flag(flag);
        entry.options[spec.name] =
            (spec.isRepeatable ? option->take_all() : option)->description(spec.help)->group(group);
    }
}

Registered add(CLI::App& app, const CliCommand& command)
{
    Registered entry{command, app.add_subcommand(command.name, command.help)};
    for (const Parameter& parameter : command.parameters)
        entry.parameters[QString(parameter.name).section(',', -1)] = addParameter(*entry.parser, parameter);
    if (command.options == TakesOptions::All)
        addOptions(entry, readOptionSpecs(), "Read options");
    if (command.options != TakesOptions::None)
        addOptions(entry, layoutOptionSpecs(), "Layout options");
    return entry;
}

QMap<QString, QStringList> given(const std::map<QString, const CLI::Option*>& options)
{
    QMap<QString, QStringList> values;
    for (const auto& [name, option] : options) {
        if (option->count() == 0)
            continue;
        QStringList& texts = values[name];
        for (const std::string& value : option->get_expected_max() > 0 ? option->results() : CLI::results_t())
            texts << QString::fromLocal8Bit(value.c_str());
    }
    return values;
}

/// Drawing needs no display, and only drawing pays for loading the fonts.
std::unique_ptr<QCoreApplication> startQt(char** argv, bool draws)
{
    static int programOnly = 1; // Qt would take arguments that look like its own.
    if (draws && QSysInfo::kernelType() == "linux")
        qputenv("QT_QPA_PLATFORM", "offscreen");
    std::unique_ptr<QCoreApplication> application = draws ? std::make_unique<QGuiApplication>(programOnly, argv)
                                                          : std::make_unique<QCoreApplication>(programOnly, argv);
    std::setlocale(LC_NUMERIC, "C"); // UDUNITS reads its numbers with strtod.
    return application;
}

int run(const Registered& entry, char** argv)
{
    const std::unique_ptr<QCoreApplication> application = startQt(argv, entry.command.draws);
    const Arguments arguments{given(entry.parameters), given(entry.options)};
    if (const Result<Options> options = parseOptions(arguments.options); !options)
        return wrongUsage(options.error());
    const Result<ExitCode> outcome = entry.command.run(arguments);
    if (QStringList{"init", "ingest", "check"}.contains(entry.command.name) && QFileInfo::exists(arguments["PROJECT"]))
        if (const QString warning = warningAboutFolder(arguments["PROJECT"]); !warning.isEmpty())
            say(warning);
    if (!outcome)
        sayError(outcome.error());
    return outcome.value_or(Trouble);
}

int parseAndRun(int argc, char** argv)
{
    CLI::App app("Cupel turns vendors' files into one checked table, with every value traceable to its cell.",
                 "cupel-cli");
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", "cupel-cli " CUPEL_VERSION);
    app.require_subcommand(0, 1);
    std::vector<Registered> entries;
    for (const auto& group : {dataCommands(), outputCommands(), lineageCommands(), catalogCommands(),
                              deliveryCommands(), decisionCommands(), roleCommands(), adviceCommands(), stepCommands(),
                              releaseCommands(), sendingCommands(), publishCommands(), careCommands()})
        for (const CliCommand& command : group)
            entries.push_back(add(app, command));
    const QString name = argc > 1 ? QString::fromLocal8Bit(argv[1]) : "--help";
    if (!name.startsWith('-') &&
        std::ranges::none_of(entries, [&](const Registered& entry) { return name == entry.command.name; }))
        return wrongUsage({tr("%1 is not a command.").arg(inQuotes(name)), tr("Run cupel-cli --help for the list.")});
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Success : WrongUsage;
    }
    for (const Registered& entry : entries)
        if (entry.parser->parsed())
            return run(entry, argv);
    std::cerr << app.help();
    return WrongUsage;
}

} // namespace

int main(int argc, char** argv)
{
    tuneAllocator();
    preferHugePages();
    prepareConsole();
    // Memory can run out on any thread. To stop there is safe, as a crash is.
    std::set_new_handler([] {
        std::fputs("There is not enough memory. Nothing is lost: close other programs, or split the input.\n", stderr);
        std::_Exit(Trouble);
    });
    try {
        return parseAndRun(argc, argv);
    } catch (const std::exception& error) {
        sayError({.cause = error.what()});
        return Trouble;
    }
}
