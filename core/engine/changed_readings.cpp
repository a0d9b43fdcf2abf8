// Deliveries that an earlier version of Cupel read, and this one would read differently.
#include "core/base/text.h"
#include "core/bronze/grid_difference.h"
#include "core/engine/project.h"

#include <set>

namespace cupel {
namespace {

/// `knownSheets` are all that were ever stored for the original. Empty if nothing differs.
Result<QString> firstDifference(const OwnTables& own, const QStringList& knownSheets, const ChunkStore& scratch,
                                const Sheets& sheets)
{
    std::set<int64_t> compared;
    for (const auto& table : own.tables) {
        const Grid& stored = *table.second;
        if (!compared.insert(stored.id).second)
            continue;
        const auto again = std::ranges::find(sheets.grids, stored.sheet, &Grid::sheet);
        if (again == sheets.grids.end())
            return tr("it would have no sheet %1").arg(inQuotes(stored.sheet));
        CUPEL_ASSIGN(const QString difference, differenceBetween(*own.store, stored, scratch, **again));
        if (!difference.isEmpty())
            return stored.sheet.isEmpty() ? difference : tr("in %1, %2").arg(inQuotes(stored.sheet), difference);
    }
    for (const GridPtr& grid : sheets.grids)
        if (grid->rowCount > 0 && !knownSheets.contains(grid->sheet))
            return tr("it would also have the sheet %1").arg(inQuotes(grid->sheet));
    return QString();
}

} // namespace

Result<std::vector<ChangedReading>> Project::changedReadings(Job& job)
{
    const Bronze state = currentState();
    std::map<int64_t, QStringList> sheetsOf;
    CUPEL_TRY(query([&](Database& database) {
        return database.each("SELECT original_id, sheet FROM grids", {},
                             [&](const QVariantList& row) { sheetsOf[row[0].toLongLong()] << row[1].toString(); });
    }));
    std::vector<ChangedReading> changed;
    job.begin(std::ssize(state.catalog->all<Delivery>()));
    for (const Delivery& delivery : state.catalog->all<Delivery>()) {
        const auto original = state.received->originals.find(delivery.originalId);
        if (original == state.received->originals.end())
            continue;
        ChunkStore scratch;
        const Result<QString> difference =
            parseOptions(delivery.readOptions)
                .and_then([&](const Options& options) {
                    return readIntoStore(scratch, openerOf(*m_store, original->second), options.read, job);
                })
                .and_then([&](const Sheets& sheets) {
                    return firstDifference(ownTablesOf(state, delivery.id), sheetsOf[delivery.originalId], scratch,
                                           sheets);
                });
        CUPEL_TRY(job.failIfCancelled());
        const QString name = tr("%1 (delivery %2)").arg(delivery.fileName, QString::number(delivery.id));
        if (!difference)
            changed.push_back(
                {delivery.id,
                 tr("%1 cannot be read again, and stays as it is. %2").arg(name, difference.error().text()), false});
        else if (!difference->isEmpty())
            changed.push_back({delivery.id, tr("%1 would now read differently: %2.").arg(name, *difference)});
        job.advance(1);
    }
    return changed;
}

Result<Report> Project::rereadChanged(Job& job)
{
    const CatalogPtr before = catalog();
    CUPEL_ASSIGN(const std::vector<ChangedReading> changed, changedReadings(job));
    std::map<int64_t, OptionText> options;
    std::vector<Error> errors;
    for (const ChangedReading& one : changed) {
        if (!one.isReadable)
            errors.push_back({one.text});
        else if (const Delivery* delivery = before->find<Delivery>(one.deliveryId))
            options[delivery->id] = delivery->readOptions;
    }
    CUPEL_ASSIGN(Report report, options.empty() ? Report() : rereadAll(options, job));
    if (changed.empty())
        report.notices << tr("Every delivery reads as it did.");
    report.errors = errors;
    return report;
}

} // namespace cupel
