#include "tests/support/sandbox.h"

#include "core/base/text.h"
#include "core/catalog/commands.h"
#include "core/commands/decisions.h"
#include "core/gold/lineage/lineage.h"
#include "core/load/load.h"
#include "core/load/templates.h"
#include "core/query/tables.h"

namespace cupel::test {

Cells cellsOf(const Listing& listing)
{
    Cells cells(listing.rowCount() + 1);
    cells[0] = listing.headings();
    for (int column = 0; column < cells[0].size(); ++column) {
        const TextColumn texts = must(listing.read(rowRange(0, listing.rowCount()), column));
        for (int64_t row = 0; row < listing.rowCount(); ++row)
            cells[row + 1] << toQString(texts[row]);
    }
    return cells;
}

QString sketch(const Cells& cells, const QStringList& headings)
{
    QStringList rows;
    for (const QStringList& row : headings.isEmpty() ? cells : cells.mid(1)) {
        QStringList picked;
        for (const QString& heading : headings)
            picked << row.value(cells[0].indexOf(heading), "no column " + heading);
        rows << (headings.isEmpty() ? row : picked).join(',');
    }
    return rows.join(" / ");
}

OptionText flags(const QString& text)
{
    OptionText options;
    for (const QString& flag : text.split("--", Qt::SkipEmptyParts)) {
        QStringList& values = options[flag.section(' ', 0, 0)];
        if (const QString value = flag.section(' ', 1).trimmed(); !value.isEmpty())
            values << value;
    }
    return options;
}

Sandbox::Sandbox() : m_project(must(createProject(path()))) {}

void Sandbox::reopen()
{
    close();
    m_project = must(Project::open(path(), Access::Write));
}

QString Sandbox::write(const QString& name, const QByteArray& bytes) const
{
    QDir().mkpath(QFileInfo(path(name)).path());
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(name));
    return path(name);
}

Report Sandbox::ingest(const QString& vendor, const QByteArray& bytes, const QString& options, const QString& received)
{
    Job job;
    const QString file = write(QString::number(++m_fileCount) + ".csv", bytes);
    return must(m_project->ingest({vendor, {file}, flags(options), {}, received}, job));
}

void Sandbox::loadCase(const QString& name)
{
    const QDir folder(dataPath("cases/" + name));
    for (const QString table : {"columns", "vendors", "mappings", "value_maps", "objectives", "standards"})
        if (folder.exists(table + ".csv"))
            must(loadPath(table, folder.filePath(table + ".csv")));
    const bool isLong = name == "long-results";
    if (isLong)
        must(load("filters", "vendor_column_name,test,argument\nTYPE,is_not,N\n"));
    for (const QString& vendor : folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        ingestPaths(vendor, {folder.filePath(vendor)},
                    isLong         ? "--long-name ANALYTE --long-name FRACTION --long-value RESULT --long-unit UNITS "
                                     "--long-flag FLAG --long-limit MDL"
                    : name == "qc" ? "--long-name ANALYTE --long-value RESULT --long-unit UNITS"
                                   : "");
}

Report Sandbox::ingestPaths(const QString& vendor, const QStringList& paths, const QString& options)
{
    Job job;
    return must(m_project->ingest({vendor, paths, flags(options)}, job));
}

Result<Report> Sandbox::load(const QString& table, const QByteArray& text)
{
    return loadPath(table, write(table + ".csv", text));
}

Result<Report> Sandbox::loadPath(const QString& table, const QString& file)
{
    return m_project->apply([&](Edit& edit) {
        const LoadRequest request{mainDataset, table, file};
        return table == "decisions" ? loadDecisions(edit, *snapshot()->silver, request) : loadTable(edit, request);
    });
}

void Sandbox::define(const QByteArray& columns, const QStringList& vendors)
{
    must(load("columns", columns));
    must(m_project->apply([&](Edit& edit) -> Status {
        for (const QString& vendor : vendors) {
            CUPEL_TRY(ensureVendor(edit, vendor));
            for (const CanonicalColumn& column : edit.catalog().all<CanonicalColumn>())
                CUPEL_TRY(mapAttribute(edit, {mainDataset, vendor, column.name}, column.columnId));
        }
        return {};
    }));
}

Result<Report> Sandbox::decideAt(const QString& address, const Decider& decide)
{
    const SnapshotPtr now = snapshot();
    const Subject cell = must(cellAt(*now->silver, {address.section('!', 0, 0), {}, address.section('!', 1)}));
    return m_project->apply([&](Edit& edit) { return decide(edit, *now, cell); });
}

QString Sandbox::lineage(const QString& column, const QString& key) const
{
    const SnapshotPtr now = snapshot();
    const Subject value{.column = now->silver->columnIndex(column),
                        .goldRow = must(now->gold->rowWithKey(key.split('|')))};
    QStringList steps;
    for (const LineageStep& step : must(lineageOf(*now->gold, value, 10)).steps)
        steps << step.title + ": " + step.detail;
    return steps.join(" / ");
}

SnapshotPtr Sandbox::snapshot(const QString& dataset) const
{
    Job job;
    return must(withOverlaps(must(m_project->snapshot(dataset, job)), job));
}

Cells Sandbox::table(const QString& name, const QString& dataset) const
{
    Job job;
    return cellsOf(*must(Tables(*m_project, snapshot(dataset), job).named(name)).listing);
}

} // namespace cupel::test
