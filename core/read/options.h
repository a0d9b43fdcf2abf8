#pragma once

#include "core/read/layout/detect.h"
#include "core/read/read_options.h"

#include <QMap>

namespace cupel {

/// Options as people give them, by the name of their flag. The command line, the dialog and the project file all
/// use this form. A flag that takes no value has an empty list.
using OptionText = QMap<QString, QStringList>;

struct Options {
    ReadOptions read;
    LayoutOptions layout;
};

struct OptionSpec {
    const char* name;
    /// What the value is called in help; null for a flag that takes none.
    const char* valueName;
    const char* help;
    /// Returns whether the value made sense.
    bool (*apply)(const QString& value, Options& options);
    bool isRepeatable = false;
};

/// The options that shape grids, and those that place tables in them.
std::span<const OptionSpec> readOptionSpecs();
std::span<const OptionSpec> layoutOptionSpecs();

Result<Options> parseOptions(const OptionText& text);

/// The part of `text` that `specs` cover.
OptionText onlyOptions(const OptionText& text, std::span<const OptionSpec> specs);

/// As they would be typed: "--encoding windows-1252".
QString optionsAsFlags(const OptionText& text);

QString optionsToJson(const OptionText& text);
OptionText optionsFromJson(const QString& json);

} // namespace cupel
