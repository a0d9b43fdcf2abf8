#include "core/release/release.h"

#include "core/query/query.h"
#include "core/query/query_tests.h"
#include "core/query/table_kind.h"
#include "core/store/sha256.h"
#include "core/view/review.h"

#include <QJsonDocument>

namespace cupel {
namespace {

/// With a line for each row, so that releases share the pieces of rows that have not changed.
QByteArray jsonOf(const Catalog& catalog)
{
    QByteArrayList tables;
    catalog.forEachTable([&]<class T>(const std::vector<T>& items) {
        QByteArrayList rows;
        for (const T& item : items)
            rows << QJsonDocument::fromVariant(toRow(item)).toJson(QJsonDocument::Compact);
        tables << '"' + QByteArray(T::table) + "\":[\n" + rows.join(",\n") + ']';
    });
    return '{' + tables.join(",\n") + '}';
}

/// Adds the dataset, and those that its rules look keys up in.
void addLookedUp(const Catalog& catalog, const QString& dataset, QStringList& datasets)
{
    datasets << dataset;
    for (const Rule& rule : catalog.all<Rule>())
        if (!namedBy(rule, RuleKind::Argument::Dataset).isEmpty() && rule.dataset == dataset)
            addLookedUp(catalog, rule.argument, datasets);
}

/// The catalog without the tables that have no bearing on the dataset, so that their files can still be purged.
Edit catalogBehind(const Snapshot& snapshot)
{
    const Catalog& catalog = snapshot.catalog();
    QStringList datasets;
    for (const Dataset& dataset : catalog.all<Dataset>())
        if (dataset.name == snapshot.silver->dataset ||
            std::ranges::any_of(catalog.all<SavedQuery>(), [&](const SavedQuery& query) {
                return query.dataset == snapshot.silver->dataset &&
                       query.sql.contains(goldNameOf(dataset.name), Qt::CaseInsensitive);
            }))
            addLookedUp(catalog, dataset.name, datasets);
    Edit edit(catalog);
    edit.removeIf<DeliveryTable>([&](const DeliveryTable& table) { return !datasets.contains(table.dataset); });
    return edit;
}

Status insertRelease(Database& database, const Release& release, const Catalog& catalog,
                     const std::vector<FrozenFile>& files)
{
    const QByteArray json = jsonOf(catalog);
    CUPEL_ASSIGN(const QString pieces, storePieces(database, piecesOf(json.toStdString())));
    CUPEL_TRY(database.run("INSERT INTO releases VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                           {release.name, release.dataset, release.reviewer, release.note, release.releasedAt,
                            release.engineVersion, pieces, Sha256::of(json)}));
    for (const DeliveryTable& table : catalog.all<DeliveryTable>())
        CUPEL_TRY(database.run("INSERT OR IGNORE INTO release_originals VALUES (?, ?)",
                               {release.name, sqlInteger(catalog.find<Delivery>(table.deliveryId)->originalId)}));
    for (const FrozenFile& file : files)
        CUPEL_TRY(insertFrozenFile(database, release.name, file));
    return database.run("INSERT INTO command_log (action, name, author, logged_at) VALUES ('release', ?, ?, ?)",
                        {tr("Release %1").arg(release.name), currentAuthor(), release.releasedAt});
}

} // namespace

Result<QStringList> blockersOf(Tables& tables)
{
    CUPEL_ASSIGN(const SnapshotPtr snapshot, withOverlaps(tables.snapshot(), tables.job()));
    const Review review = reviewOf(*snapshot, snapshot->silver->scope);
    QStringList lines;
    if (review.counts.fatalFindings > 0)
        lines << counted(review.counts.fatalFindings, tr("%1 fatal finding is open."),
                         tr("%1 fatal findings are open."));
    if (!review.unmapped.empty())
        lines << counted(std::ssize(review.unmapped), tr("%1 attribute with values is neither mapped nor ignored."),
                         tr("%1 attributes with values are neither mapped nor ignored."));
    if (review.conflicts > 0)
        lines << counted(review.conflicts, tr("%1 conflict is open."), tr("%1 conflicts are open."));
    for (const RowRuleResult& result : snapshot->rowRules->all)
        if (result.severity == Severity::Fatal && result.broken.any())
            lines << tr("The rule %1 is broken in %2.")
                         .arg(inQuotes(result.name), counted(result.broken.count(), tr("%1 row"), tr("%1 rows")));
    CUPEL_ASSIGN(const std::vector<TestResult> results, runTests(tables));
    for (const TestResult& result : results)
        if (!result.fault.isEmpty())
            lines << result.describe();
    if (snapshot->silver->columns.empty())
        lines << tr("Gold has no columns.");
    return lines;
}

Result<std::vector<FrozenFile>> freezeTables(Tables& tables)
{
    std::vector<FrozenFile> files;
    Pieces ofGold;
    for (const QString& name : releasedTableNames(tables.snapshot()->catalog(), tables.silver()->dataset)) {
        CUPEL_ASSIGN(const TypedTable table, tables.named(name));
        CUPEL_ASSIGN(files.emplace_back(),
                     freeze(name, table, tables.job(),
                            PieceCutter::byColumns(rowsOfTable(name) == TableKind::Rows::OfGold ? ofGold : Pieces())));
        if (name == "gold")
            ofGold = files.back().pieces;
    }
    return files;
}

Result<Release> makeRelease(Project& project, const SnapshotPtr& reviewed, Release release, Job& job)
{
    release = {release.name.trimmed(),
               reviewed->silver->dataset,
               release.reviewer.trimmed(),
               release.note.trimmed(),
               currentTime(),
               CUPEL_VERSION};
    if (release.name.isEmpty() || release.reviewer.isEmpty())
        return fail(tr("A release needs a name and a reviewer."), tr("Give both."));
    CUPEL_ASSIGN(const std::vector<Release> earlier, releasesOf(project));
    if (std::ranges::any_of(
            earlier, [&](const Release& one) { return one.name.compare(release.name, Qt::CaseInsensitive) == 0; }))
        return fail(tr("There is already a release %1, and a release never changes.").arg(inQuotes(release.name)),
                    tr("Choose another name."));
    // What is frozen is made from the catalog that is stored, as every rebuild will be.
    const auto asStored = [&](Edit& edit) { return edit = catalogBehind(*reviewed), Status(); };
    CUPEL_ASSIGN(const SnapshotPtr snapshot, project.preview(release.dataset, asStored, job));
    Tables tables(project, snapshot, job);
    CUPEL_ASSIGN(const QStringList blockers, blockersOf(tables));
    if (!blockers.isEmpty())
        return fail(tr("Gold cannot be released. %1").arg(blockers.join(' ')), tr("Settle those first."));
    CUPEL_ASSIGN(const std::vector<FrozenFile> files, freezeTables(tables));
    CUPEL_TRY(project.store(
        [&](Database& database) { return insertRelease(database, release, snapshot->catalog(), files); }));
    return release;
}

Result<std::vector<Release>> releasesOf(Project& project)
{
    std::vector<Release> releases;
    CUPEL_TRY(project.query([&](Database& database) {
        return database.each(
            "SELECT name, dataset, reviewer, note, released_at, engine_version FROM releases ORDER BY rowid", {},
            [&](const QVariantList& row) {
                releases.push_back({row[0].toString(), row[1].toString(), row[2].toString(), row[3].toString(),
                                    row[4].toString(), row[5].toString()});
            });
    }));
    return releases;
}

Result<Release> releaseNamed(Project& project, const QString& name)
{
    CUPEL_ASSIGN(const std::vector<Release> releases, releasesOf(project));
    QStringList names;
    for (const Release& release : releases) {
        if (release.name.compare(name.trimmed(), Qt::CaseInsensitive) == 0)
            return release;
        names << release.name;
    }
    return fail(tr("There is no release %1.").arg(inQuotes(name)),
                names.isEmpty() ? tr("The project has none yet.") : tr("The releases are: %1.").arg(names.join(", ")));
}

ListingPtr releasesListing(const std::vector<Release>& releases)
{
    std::vector<QStringList> rows;
    for (const Release& one : releases)
        rows.push_back({one.name, one.dataset, one.reviewer, one.releasedAt, one.note, one.engineVersion});
    return listingOf({headed("name", "Name"), headed("dataset", "Dataset"), headed("reviewer", "Reviewer"),
                      headed("released_at", "Released", DataType::Timestamp), headed("note", "Note"),
                      headed("engine_version", "Cupel's version")},
                     std::move(rows));
}

QString titleOf(const Release& release)
{
    return tr("%1 (%2, %3)").arg(release.name, release.reviewer, release.releasedAt.left(10));
}

QString describeRelease(const Release& release)
{
    return tr("Release %1, reviewed by %2, %3").arg(release.name, release.reviewer, shownTime(release.releasedAt));
}

Result<SnapshotPtr> snapshotOf(Project& project, const Release& release, Job& job)
{
    QByteArray json;
    QString hash;
    CUPEL_TRY(project.query([&](Database& database) -> Status {
        QString ids;
        CUPEL_TRY(database.each("SELECT catalog_pieces, catalog_sha256 FROM releases WHERE name = ?", {release.name},
                                [&](const QVariantList& row) {
                                    ids = row[0].toString();
                                    hash = row[1].toString();
                                }));
        CUPEL_ASSIGN(const Pieces pieces, loadPieces(database, ids));
        for (size_t piece = 0; piece < pieces.size(); ++piece)
            json += QByteArray::fromStdString(textOf(pieces, piece));
        return {};
    }));
    if (Sha256::of(json) != hash)
        return fail(tr("The stored catalog of the release %1 is damaged.").arg(inQuotes(release.name)),
                    tr("Restore the project from a copy."), project.path());
    const QVariantMap tables = QJsonDocument::fromJson(json).toVariant().toMap();
    const auto restoreAll = [&](Edit& edit) -> Status {
        edit = Edit(Catalog());
        for (auto table = tables.begin(); table != tables.end(); ++table)
            for (const QVariant& row : table->toList())
                CUPEL_TRY(edit.restoreRow(table.key(), row.toMap()["id"].toLongLong(), row.toMap()));
        return {};
    };
    CUPEL_ASSIGN(const SnapshotPtr rebuilt, project.preview(release.dataset, restoreAll, job));
    return std::make_shared<const Snapshot>(Snapshot{
        .silver = rebuilt->silver, .gold = rebuilt->gold, .state = describeRelease(release), .release = release.name});
}

} // namespace cupel
