#include "core/release/export.h"

#include "core/base/text.h"
#include "core/catalog/categories.h"
#include "core/commands/analysis.h"
#include "core/engine/partial_snapshots.h"
#include "core/gold/results/results.h"
#include "core/gold/star/star.h"
#include "core/query/outputs.h"
#include "core/query/tables.h"
#include "core/release/package.h"
#include "core/release/table_schema.h"
#include "core/view/review.h"
#include "core/write/files.h"
#include "core/write/sheet_to_send.h"
#include <QFileInfo>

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

/// The rows of a frozen file, for a release that today's engine would build otherwise.
Result<ListingPtr> listingOfFrozen(const FrozenFile& file, Job& job)
{
    const TypedColumns typed = tableIn(file.schema).columns;
    const auto all = std::make_shared<std::vector<TextColumn>>(typed.size());
    CUPEL_TRY(forEachFrozenRow(file, job, [&](const TextColumn& row) {
        for (size_t column = 0; column < typed.size(); ++column)
            (*all)[column].append({row[column], isNumeric(typed[column].type.value_or(DataType::String))});
        return Status();
    }));
    std::vector<MadeColumn> columns;
    for (size_t column = 0; column < typed.size(); ++column)
        columns.push_back({typed[column], [all, column](Rows rows) {
                               TextColumn cells;
                               for (const int64_t row : rows)
                                   cells.append((*all)[column].cell(row));
                               return cells;
                           }});
    return typedTableOf(file.rowCount, std::move(columns)).listing;
}

/// Null unless the tables are a release's, and what it froze under this name is not what is rebuilt.
Result<ListingPtr> frozenIfOther(Tables& tables, const QString& name)
{
    const QString& release = tables.snapshot()->release;
    CUPEL_ASSIGN(const QStringList frozen,
                 release.isEmpty() ? QStringList() : frozenTableNames(tables.project(), release));
    if (!frozen.contains(name))
        return nullptr;
    CUPEL_ASSIGN(const FrozenFile stored, loadFrozenFile(tables.project(), release, name));
    const Result<FrozenFile> rebuilt =
        tables.named(name).and_then([&](const TypedTable& table) { return freeze(name, table, tables.job()); });
    return rebuilt && rebuilt->sha256 == stored.sha256 ? nullptr : listingOfFrozen(stored, tables.job());
}

/// With what the outputs among these tables lack.
Result<QString> describe(const Package& package, Tables& tables, const QStringList& names)
{
    QStringList sentences{describe(package)};
    for (const QString& name : names) {
        CUPEL_ASSIGN(sentences.emplace_back(), describeGapsOf(tables, name));
    }
    return sentences.join(' ').trimmed();
}

/// It has no files.
Result<Package> aboutOf(Project& project, const SnapshotPtr& snapshot, Job& job)
{
    Package about{{.dataset = snapshot->silver->dataset, .releasedAt = currentTime(), .engineVersion = CUPEL_VERSION}};
    if (snapshot->silver->columns.empty())
        return fail(tr("Gold has no columns."), tr("Create some, and map attributes to them."));
    if (snapshot->release.isEmpty()) {
        CUPEL_ASSIGN(about.gaps, gapsOf(snapshot, job));
    } else {
        CUPEL_ASSIGN(about.release, releaseNamed(project, snapshot->release));
    }
    return about;
}

/// The names that a package gives its tables are those of `wanted`, which may be empty for all.
Result<Package> packageOf(Project& project, const StateRequest& state, const QStringList& wanted, Job& job)
{
    const auto isWanted = [&](const QString& name) {
        return wanted.isEmpty() || wanted.contains(name == "gold_typed" ? "gold" : name);
    };
    CUPEL_TRY(checkState(state));
    Package package;
    if (!state.release.isEmpty()) {
        CUPEL_ASSIGN(package.release, releaseNamed(project, state.release));
        CUPEL_ASSIGN(const QStringList names, frozenTableNames(project, package.release.name));
        for (const QString& name : names) {
            if (!isWanted(name))
                continue;
            CUPEL_ASSIGN(package.files.emplace_back(), loadFrozenFile(project, package.release.name, name));
        }
        return package;
    }
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotFor(project, state, job));
    CUPEL_ASSIGN(package, aboutOf(project, snapshot, job));
    Tables tables(project, snapshot, job);
    for (const QString& name : releasedTableNames(snapshot->catalog(), snapshot->silver->dataset)) {
        if (!isWanted(name))
            continue;
        CUPEL_ASSIGN(const TypedTable table, tables.named(name));
        CUPEL_ASSIGN(package.files.emplace_back(), freeze(name, table, job));
    }
    return package;
}

/// The longest tables are counted before any is made.
Status checkFitsWorkbook(Project& project, const StateRequest& state, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotFor(project, state, job));
    CUPEL_TRY(checkFitsSheet("gold", snapshot->gold->rowCount(), 0));
    CUPEL_ASSIGN(const ResultsPtr results, Results::of(snapshot->gold, job));
    return checkFitsSheet(factTableName, results->ordinaryCount(), 0);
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
        if (frozen.contains(table, Qt::CaseInsensitive) && style == CsvStyle()) {
            CUPEL_ASSIGN(const FrozenFile file, loadFrozenFile(project, about.release.name, table.toLower()));
            return writeFrozenFile(file, out).map([&] { return describe(about); });
        }
    }
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotFor(project, state, job));
    Tables tables(project, snapshot, job);
    CUPEL_ASSIGN(const ListingPtr frozen, frozenIfOther(tables, table));
    CUPEL_ASSIGN(const TypedTable rows, frozen ? TypedTable{frozen} : tables.named(table));
    // This comes first, because it indexes gold's columns on all cores.
    CUPEL_ASSIGN(const SnapshotPtr merged, tables.merged());
    CUPEL_ASSIGN(about.gaps, gapsOf(merged, job));
    CUPEL_TRY(writeCsv(*rows.listing, style, out, job));
    return describe(about, tables, {table});
}

QStringList tablesToSend(const Catalog& catalog, const QString& dataset)
{
    QStringList names = goldTableNames(catalog, dataset);
    names.removeIf(
        [](const QString& name) { return name == factTableName || name.startsWith("dim_") || name == "results"; });
    return hasStandards(catalog, dataset) ? names << "exceedances" : names;
}

Result<QString> exportWorkbook(Project& project, const StateRequest& state, const QStringList& names,
                               const QString& path, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotFor(project, state, job));
    CUPEL_ASSIGN(const Package about, aboutOf(project, snapshot, job));
    const QString& dataset = snapshot->silver->dataset;
    const QStringList chosen = names.isEmpty() ? tablesToSend(snapshot->catalog(), dataset) : names;
    Tables tables(project, snapshot, job);
    std::vector<SheetToSend> sheets;
    for (const QString& name : chosen) {
        CUPEL_ASSIGN(const ListingPtr rows, tableToShow(tables, name));
        CUPEL_TRY(checkFitsSheet(name, rows->rowCount(), rows->columns().size()));
        CUPEL_ASSIGN(const ListingPtr frozen, frozenIfOther(tables, name));
        const bool isOutput = savedAs<OutputColumn>(snapshot->catalog(), dataset, name) != nullptr;
        sheets.push_back({name == "gold" ? tr("Data") : name.left(1).toUpper() + name.mid(1).replace('_', ' '),
                          frozen ? frozen : rows, isOutput});
    }
    const auto fill = [&](Workbook& book) -> Status {
        bool hasMarks = false;
        for (const SheetToSend& sheet : sheets) {
            CUPEL_ASSIGN(const bool marks, writeSheet(book, sheet, job));
            hasMarks |= marks;
        }
        std::vector<QStringList> lines{{tr("Status"), describe(about)},
                                       {tr("Project"), QFileInfo(project.path()).completeBaseName()}};
        if (!about.release.note.isEmpty())
            lines.push_back({tr("Note"), about.release.note});
        if (hasMarks)
            lines.insert(lines.end(), {{tr("Bold on red"), tr("The value is beyond a standard.")},
                                       {tr("Yellow"), tr("It may be: its limit is beyond the standard.")}});
        lines.push_back({tr("Made with"), tr("Cupel %1, on %2").arg(CUPEL_VERSION, currentTime().left(10))});
        CUPEL_TRY(writeSheet(book, {tr("About"), listingOf({{tr("About")}, {tr("This workbook")}}, lines)}, job));
        return {};
    };
    CUPEL_TRY(writeFile(path, project.path(), [&](QIODevice& out) { return Workbook::write(out, fill); }));
    return describe(about, tables, chosen);
}

Result<QString> exportToDatabase(Project& project, const StateRequest& state, const QStringList& tables,
                                 const DatabaseTarget& target, Job& job)
{
    CUPEL_ASSIGN(const Package package, packageOf(project, state, tables, job));
    for (const QString& name : tables)
        if (std::ranges::count(package.typedFiles(), name, &std::pair<QString, const FrozenFile*>::first) == 0)
            return fail(tr("There is no table %1 to write.").arg(inQuotes(name)),
                        tr("Name gold, an output, or another of the tables that a release has."));
    CUPEL_TRY(writeToDatabase(package, target, job));
    return counted(std::ssize(package.typedFiles()), tr("Wrote %1 table."), tr("Wrote %1 tables.")) + ' ' +
           describe(package);
}

Result<QString> exportPackage(Project& project, const StateRequest& state, PackageFormat format, const QString& path,
                              Job& job)
{
    if (format == PackageFormat::Workbook && state.release.isEmpty())
        CUPEL_TRY(checkFitsWorkbook(project, state, job));
    CUPEL_ASSIGN(const Package package, packageOf(project, state, {}, job));
    const auto write = [&](QIODevice& out) {
        return format == PackageFormat::Workbook ? writePackageWorkbook(package, out, job)
                                                 : writePackageDatabase(package, out, job);
    };
    CUPEL_TRY(format == PackageFormat::Folder ? writeDataPackage(package, path, job)
                                              : writeFile(path, project.path(), write));
    return describe(package);
}

} // namespace cupel
