#pragma once

#include "core/release/release.h"

namespace cupel {

/// All the gold tables of a release, or of a draft.
struct Package {
    /// A draft has no name, and its time is that of the export.
    Release release;
    /// What a draft lacks.
    QString gaps;
    std::vector<FrozenFile> files;

    /// Whether it is a release or a draft, and of what; by name.
    std::vector<QStringList> about() const;
    /// For xlsx and SQLite, by the name that each gets there: typed gold is `gold`.
    std::vector<std::pair<QString, const FrozenFile*>> typedFiles() const;
    /// A row for each column of those, under a row of headings.
    std::vector<QStringList> aboutColumns() const;
};

/// A folder of CSV files with a datapackage.json. It must be new or empty, and gets all or nothing.
Status writeDataPackage(const Package& package, const QString& folder, Job& job);
Status writePackageWorkbook(const Package& package, QIODevice& out, Job& job);
Status writePackageDatabase(const Package& package, QIODevice& out, Job& job);

} // namespace cupel
