#pragma once

#include "core/engine/project.h"
#include "core/release/export.h"

namespace cupel::cli {

enum ExitCode { Success = 0, Trouble = 1, WrongUsage = 2 };

struct Parameter {
    enum Kind { Word, OptionalWord, Words, OptionalWords, Option, RequiredOption, Flag };

    Kind kind;
    /// "PROJECT" for a word, "--vendor" or "-o,--output" for the rest.
    const char* name;
    const char* help;
    /// If there are any, the value must be one of them.
    QStringList choices = {};
};

/// What was typed, by the name of its parameter.
struct Arguments {
    QMap<QString, QStringList> values;
    /// Already checked.
    OptionText options;

    bool has(const char* name) const { return values.contains(name); }
    QString operator[](const char* name) const { return values.value(name).value(0); }
    QString dataset() const { return has("--dataset") ? (*this)["--dataset"] : mainDataset; }
    StateRequest state() const { return {dataset(), (*this)["--as-of"], (*this)["--release"]}; }
};

enum class TakesOptions { None, Layout, All };

struct CliCommand {
    const char* name;
    const char* help;
    std::vector<Parameter> parameters;
    Result<ExitCode> (*run)(const Arguments& arguments);
    TakesOptions options = TakesOptions::None;
    /// It needs fonts.
    bool draws = false;
};

inline const Parameter projectWord{Parameter::Word, "PROJECT", "The project file"};
inline const Parameter deliveryWord{Parameter::Word, "DELIVERY", "Its file name or its delivery_id"};
inline const Parameter datasetOption{Parameter::Option, "--dataset", "The dataset; main by default"};
inline const Parameter releaseOption{Parameter::Option, "--release", "As it was in this release"};
inline const Parameter asOfOption{Parameter::Option, "--as-of", "With the deliveries as they stood at this time"};
inline const Parameter outputOption{Parameter::Option, "-o,--output", "The file to write; standard output by default"};

std::vector<CliCommand> dataCommands();
std::vector<CliCommand> outputCommands();
std::vector<CliCommand> lineageCommands();
std::vector<CliCommand> catalogCommands();
std::vector<CliCommand> deliveryCommands();
std::vector<CliCommand> decisionCommands();
std::vector<CliCommand> roleCommands();
std::vector<CliCommand> adviceCommands();
std::vector<CliCommand> stepCommands();
std::vector<CliCommand> releaseCommands();
std::vector<CliCommand> sendingCommands();
std::vector<CliCommand> publishCommands();
std::vector<CliCommand> careCommands();

} // namespace cupel::cli
