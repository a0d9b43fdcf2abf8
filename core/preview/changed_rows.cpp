#include "core/preview/changed_rows.h"
#include "core/base/text.h"
#include "core/bronze/sheet_listing.h"
#include "core/gold/listings/listings.h"
#include "core/silver/listings/listings.h"
#include <QSet>

namespace cupel {

namespace {

/// The top of a listing, by column.
struct ListingTop {
    QStringList headings;
    QHash<QString, QStringList> cells;
    qsizetype rows = 0;

    QStringList rowAt(qsizetype row, const QStringList& names) const
    {
        QStringList found;
        for (const QString& name : names)
            found << cells.value(name).value(row);
        return found;
    }

    /// Those that differ in these columns from all of the other's.
    ListingPtr rowsNotIn(const ListingTop& other, const QStringList& compared, QStringList shown) const
    {
        constexpr size_t mostShown = 200;
        QSet<QStringList> theirs;
        for (qsizetype row = 0; row < other.rows; ++row)
            theirs << other.rowAt(row, compared);
        shown.removeIf([&](const QString& name) { return !cells.contains(name); });
        std::vector<QStringList> found;
        for (qsizetype row = 0; row < rows && found.size() < mostShown; ++row)
            if (!theirs.contains(rowAt(row, compared)))
                found.push_back(rowAt(row, shown));
        return listingOf(columnsNamed(shown), std::move(found));
    }
};

Result<ListingTop> topOf(const Listing& listing, const Job& job)
{
    constexpr int64_t mostRows = 5000;
    ListingTop top{.headings = listing.headings(), .rows = std::min(listing.rowCount(), mostRows)};
    for (int column = 0; column < top.headings.size(); ++column) {
        CUPEL_TRY(job.failIfCancelled());
        CUPEL_ASSIGN(const TextColumn texts, listing.read(rowRange(0, top.rows), column));
        QStringList& cells = top.cells[top.headings[column]];
        for (qsizetype row = 0; row < top.rows; ++row)
            cells << toQString(texts[row]);
    }
    return top;
}

Result<ChangedRows> compareListings(const QString& layer, const Listing& old, const Listing& now, const Job& job)
{
    constexpr qsizetype leading = 3;
    CUPEL_ASSIGN(const ListingTop before, topOf(old, job));
    CUPEL_ASSIGN(const ListingTop after, topOf(now, job));
    QStringList all = after.headings + before.headings;
    all.removeDuplicates();
    QStringList shown;
    for (const QString& name : all) {
        QStringList was = before.cells.value(name);
        QStringList is = after.cells.value(name);
        for (QStringList* cells : {&was, &is}) {
            cells->removeAll(QString());
            cells->sort();
        }
        if (was != is)
            shown << name;
    }
    if (shown.isEmpty())
        return ChangedRows();
    shown = all.mid(0, leading) + shown;
    shown.removeDuplicates();
    return ChangedRows{layer, before.rowsNotIn(after, shown, shown), after.rowsNotIn(before, shown, shown)};
}

} // namespace

Result<ChangedRows> changedRows(Project& project, const QString& dataset, const Command& command, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr before, project.snapshot(dataset, job));
    CUPEL_ASSIGN(const SnapshotPtr after, project.preview(dataset, command, job));
    CUPEL_ASSIGN(ChangedRows changed, compareListings(tr("Gold"), *goldListing(before->gold, nullptr),
                                                      *goldListing(after->gold, nullptr), job));
    const Bronze& old = before->bronze();
    const Bronze& now = after->bronze();
    for (int table = 0; table < std::min(std::ssize(old.tables), std::ssize(now.tables)) && changed.layer.isEmpty();
         ++table) {
        if (old.table(table).layout != now.table(table).layout) {
            CUPEL_ASSIGN(changed,
                         compareListings(now.tables[table].title(), *tableListing(old.store, old.tables[table].table),
                                         *tableListing(now.store, now.tables[table].table), job));
        }
    }
    if (changed.layer.isEmpty()) {
        CUPEL_ASSIGN(changed, compareListings(tr("Silver"), *silverListing(before->silver, before->silver->scope),
                                              *silverListing(after->silver, after->silver->scope), job));
    }
    CUPEL_ASSIGN(changed.summary, whatIfMerged(project, dataset, command, job));
    return changed;
}

} // namespace cupel
