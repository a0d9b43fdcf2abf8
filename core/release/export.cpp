#include "core/release/export.h"

#include "core/base/text.h"
#include "core/engine/partial_snapshots.h"
#include "core/query/tables.h"
#include "core/release/package.h"
#include "core/view/review.h"
#include "core/write/files.h"

namespace cupel {
namespace {

Status checkState(const StateRequest& state)
{
    if (!state.release.isEmpty() && !state.asOf.isEmpty())
        return fail(tr("A release is as of its own time."), tr("Give a release or a time, not both."));
    return {};
}

Result<QString> gapsOf(const SnapshotPtr& snapshot, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr complete, withOverlaps(snapshot, job));
    return reviewOf(*complete, complete->silver->scope).describeGaps();
}

QString describe(const Package& package)
{
    return package.release.name.isEmpty() ? tr("A draft: %1.").arg(package.gaps)
                                          : describeRelease(package.release) + '.';
}

Result<Package> packageOf(Project& project, const StateRequest& state, Job& job)
{
    CUPEL_TRY(checkState(state));
    Package package;
    if (!state.release.isEmpty()) {
        CUPEL_ASSIGN(package.release, releaseNamed(project, state.release));
        CUPEL_ASSIGN(const QStringList names, frozenTableNames(project, package.release.name));
        for (const QString& name : names) {
            CUPEL_ASSIGN(package.files.emplace_back(), loadFrozenFile(project, package.release.name, name));
        }
        return package;
    }
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotFor(project, state, job));
    if (snapshot->silver->columns.empty())
        return fail(tr("Gold has no columns."), tr("Create some, and map attributes to them."));
    package.release = {
        .dataset = snapshot->silver->dataset, .releasedAt = currentTime(), .engineVersion = CUPEL_VERSION};
    CUPEL_ASSIGN(package.gaps, gapsOf(snapshot, job));
    Tables tables(project, snapshot, job);
    CUPEL_ASSIGN(package.files, freezeTables(tables));
    return package;
}

} // namespace

Result<SnapshotPtr> snapshotFor(Project& project, const StateRequest& state, Job& job)
{
    CUPEL_TRY(checkState(state));
    if (!state.release.isEmpty())
        return releaseNamed(project, state.release).and_then([&](const Release& one) {
            return snapshotOf(project, one, job);
        });
    return state.asOf.isEmpty() ? project.snapshot(state.dataset, job)
                                : snapshotAsOf(project, state.dataset, state.asOf, job);
}

Result<QString> exportCsv(Project& project, const StateRequest& state, const QString& table, const CsvStyle& style,
                          QIODevice& out, Job& job)
{
    CUPEL_TRY(checkState(state));
    Package about;
    if (!state.release.isEmpty()) {
        CUPEL_ASSIGN(about.release, releaseNamed(project, state.release));
        CUPEL_ASSIGN(const QStringList frozen, frozenTableNames(project, about.release.name));
        if (frozen.contains(table, Qt::CaseInsensitive)) {
            if (style != CsvStyle())
                return fail(tr("A release's %1 is always the same bytes.").arg(table),
                            tr("Export it as standard CSV, or as xlsx."));
            CUPEL_ASSIGN(const FrozenFile file, loadFrozenFile(project, about.release.name, table.toLower()));
            return writeFrozenFile(file, out).map([&] { return describe(about); });
        }
    }
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotFor(project, state, job));
    CUPEL_ASSIGN(const TypedTable rows, Tables(project, snapshot, job).named(table));
    CUPEL_TRY(writeCsv(*rows.listing, style, out, job));
    CUPEL_ASSIGN(about.gaps, gapsOf(snapshot, job));
    return describe(about);
}

Result<QString> exportPackage(Project& project, const StateRequest& state, PackageFormat format, const QString& path,
                              Job& job)
{
    CUPEL_ASSIGN(const Package package, packageOf(project, state, job));
    const auto write = [&](QIODevice& out) {
        return format == PackageFormat::Workbook ? writePackageWorkbook(package, out, job)
                                                 : writePackageDatabase(package, out, job);
    };
    CUPEL_TRY(format == PackageFormat::Folder ? writeDataPackage(package, path, job)
                                              : writeFile(path, project.path(), write));
    return describe(package);
}

} // namespace cupel
