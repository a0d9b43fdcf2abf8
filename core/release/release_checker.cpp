#include "core/release/release_checker.h"

#include "core/commands/analysis.h"
#include "core/query/table_kind.h"

namespace cupel {

Status ReleaseChecker::check(const Release& release)
{
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotOf(m_project, release, m_job));
    CUPEL_ASSIGN(QStringList names, frozenTableNames(m_project, release.name));
    if (release.engineVersion == CUPEL_VERSION)
        names = releasedTableNames(snapshot->catalog(), snapshot->silver->dataset);
    Checked& last = m_checked[release.dataset];
    std::map<QString, HashedRows> earlier = std::exchange(last.rebuilt, {});
    if (const GoldPtr before = std::exchange(last.gold, snapshot->gold); !before || !last.gold->continues(*before))
        earlier.clear();
    Tables tables(m_project, snapshot, m_job);
    for (const QString& name : names) {
        CUPEL_ASSIGN(const FrozenFile stored, loadFrozenFile(m_project, release.name, name, last.stored[name]));
        CUPEL_ASSIGN(const TypedTable table, tables.named(name));
        HashedRows& rows = earlier[name];
        CUPEL_TRY(rows.addRestOf(table.listing, m_job));
        if (rows.hash.soFar() != stored.sha256)
            CUPEL_TRY(reportDifference(release, *snapshot, stored, table));
        else if (rowsOfTable(name) != TableKind::Rows::Own)
            last.rebuilt[name] = rows;
    }
    return {};
}

/// It reports nothing if the table is the same once it is rebuilt whole.
Status ReleaseChecker::reportDifference(const Release& release, const Snapshot& snapshot, const FrozenFile& stored,
                                        const TypedTable& table)
{
    CUPEL_ASSIGN(const FrozenFile file, freeze(stored.table, table, m_job));
    if (file.sha256 == stored.sha256)
        return {};
    const QString text = tr("Release %1: its %2 rebuilds differently from line %3 on.")
                             .arg(release.name, file.table, grouped(firstDifferingLine(stored, file)));
    if (savedAs<SavedQuery>(snapshot.catalog(), release.dataset, file.table))
        m_found.differences << text + ' ' +
                                   tr("A query may use the clock, chance or the log. It still exports as it did.");
    else if (release.engineVersion == CUPEL_VERSION)
        m_found.damage << text;
    else
        m_found.differences
            << text + ' ' +
                   tr("It was made by version %1, and still exports as it did then.").arg(release.engineVersion);
    return {};
}

} // namespace cupel
