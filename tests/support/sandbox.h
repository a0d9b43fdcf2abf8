#pragma once

#include "core/engine/project.h"
#include "tests/support/checks.h"
#include "tests/support/grids.h"

#include <QTemporaryDir>

namespace cupel::test {

/// With the headings first.
Cells cellsOf(const Listing& listing);

/// Rows joined by " / " and cells by commas. With `headings`, only those columns and no header.
QString sketch(const Cells& cells, const QStringList& headings = {});

/// "--header-row 2 --transpose". A value may hold spaces.
OptionText flags(const QString& text);

/// A project in a folder of its own.
class Sandbox {
public:
    Sandbox();

    QString path(const QString& name = "test.cupel") const { return m_folder.filePath(name); }
    Project& project() const { return *m_project; }
    void close() { m_project = nullptr; }
    void reopen();

    QString write(const QString& name, const QByteArray& bytes) const;

    /// Files are named 1.csv, 2.csv and so on.
    Report ingest(const QString& vendor, const QByteArray& bytes, const QString& options = {},
                  const QString& received = {});
    Report ingestPaths(const QString& vendor, const QStringList& paths, const QString& options = {});
    Result<Report> load(const QString& table, const QByteArray& text);
    Result<Report> loadPath(const QString& table, const QString& file);

    /// Loads `columns`, and maps each vendor's attributes of the same names to them.
    void define(const QByteArray& columns, const QStringList& vendors = {"lab"});

    /// The catalog and the files of a folder of tests/data/cases.
    void loadCase(const QString& name);

    using Decider = std::function<Status(Edit&, const Snapshot&, const Subject&)>;
    /// The address is as "1.csv!B3".
    Result<Report> decideAt(const QString& address, const Decider& decide);
    /// The titles and details of a gold value's steps. The parts of the key are split by `|`.
    QString lineage(const QString& column, const QString& key) const;

    SnapshotPtr snapshot(const QString& dataset = mainDataset) const;
    Cells table(const QString& name, const QString& dataset = mainDataset) const;
    QString sketch(const QString& name, const QStringList& headings = {}) const
    {
        return test::sketch(table(name), headings);
    }

private:
    QTemporaryDir m_folder;
    ProjectPtr m_project;
    int m_fileCount = 0;
};

} // namespace cupel::test
