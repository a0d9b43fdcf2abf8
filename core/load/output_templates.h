#pragma once

#include "core/commands/outputs.h"
#include "core/silver/silver.h"

namespace cupel {

/// Those that come with Cupel: `wqx`.
QStringList builtInOutputs();
/// With the dataset's own columns for the site, the date, the role and the method, where it has them.
Result<OutputColumns> builtInOutput(const Silver& silver, const QString& name);

struct TemplateSheet {
    QString name;
    /// One that ends in `*` is required.
    QStringList headings;
};
/// The header of each sheet of a receiver's file, the widest first.
Result<std::vector<TemplateSheet>> sheetsOfTemplate(const QString& path, const Job& job);
/// A column for each heading, filled from the column of gold that has its name or synonym. Headings that a built-in
/// output has are filled as that one does, if most of them are.
OutputColumns outputFor(const Silver& silver, const TemplateSheet& sheet, const QString& name);

} // namespace cupel
