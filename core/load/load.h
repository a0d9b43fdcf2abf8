#pragma once

#include "core/catalog/edit.h"

namespace cupel {

class Project;
struct Silver;

struct LoadRequest {
    QString dataset;
    QString table;
    QString path;
    OptionText options;
    /// The table's rows that the file lacks are removed.
    bool replaces = false;
};

/// The catalog tables, and `decisions`.
QStringList loadableTables();

/// Adds or updates catalog rows from a file in any format. Only the columns that the file has are changed.
Status loadTable(Edit& edit, const LoadRequest& request);
/// The same for `decisions`, which need the cells that they are about.
Status loadDecisions(Edit& edit, const Silver& silver, const LoadRequest& request);
/// Either of the two, by the request's table.
Status loadRows(Edit& edit, Project& project, const LoadRequest& request);
/// Makes a file, with its keys in the first column, the reference table that the request names as its table.
Status loadReference(Edit& edit, const LoadRequest& request);

} // namespace cupel
