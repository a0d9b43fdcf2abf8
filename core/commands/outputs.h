#pragma once

#include "core/catalog/edit.h"

namespace cupel {

using OutputColumns = std::vector<OutputColumn>;

/// "Monthly return" gives monthly_return.
QString tableNameFor(const QString& title);
/// In their order. Empty if there is no such output.
OutputColumns columnsOfOutput(const Catalog& catalog, const QString& dataset, const QString& name);
/// The names between the braces of a pattern.
QStringList columnsInPattern(const QString& pattern);
/// From `from=to|from=to`. The entry `*` is for any other value that is not empty.
Result<std::vector<std::pair<QString, QString>>> parseVocabulary(const QString& text);
QString spellVocabulary(const std::vector<std::pair<QString, QString>>& entries);

/// The columns of gold and of results are checked here, and those of other tables when the output is made.
Status validate(const Catalog& catalog, OutputColumn& column);
/// They take the place of the output that had the name `former`, if any.
Status saveOutput(Edit& edit, const QString& former, OutputColumns columns);
/// Gives the column its new name in outputs and in the filters of summaries. Call it before the column is changed.
void renameInOutputs(Edit& edit, const CanonicalColumn& renamed);

} // namespace cupel
