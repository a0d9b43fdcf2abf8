#include "core/commands/retention.h"

#include "core/base/text.h"
#include "core/bronze/deliveries.h"

#include <QDateTime>

namespace cupel {

std::vector<int64_t> dueForPurge(const Catalog& catalog, const QString& now)
{
    std::map<int64_t, bool> isDue;
    for (const DeliveryTable& table : catalog.all<DeliveryTable>()) {
        const Dataset* dataset = table.dataset.isEmpty() ? nullptr : catalog.datasetNamed(table.dataset);
        if (!dataset)
            continue;
        const QDateTime received =
            QDateTime::fromString(catalog.find<Delivery>(table.deliveryId)->receivedAt, Qt::ISODate);
        bool& due = isDue.try_emplace(table.deliveryId, true).first->second;
        due = due && dataset->retentionDays > 0 &&
              received.addDays(dataset->retentionDays) < QDateTime::fromString(now, Qt::ISODate);
    }
    std::vector<int64_t> ids;
    for (const auto& [id, due] : isDue)
        if (due)
            ids.push_back(id);
    return ids;
}

Status removeForGood(Edit& edit, const std::vector<int64_t>& deliveryIds)
{
    QStringList names;
    for (const int64_t id : deliveryIds) {
        if (!edit.catalog().find<Delivery>(id))
            return fail(tr("The delivery is no longer in the project."));
        const Delivery delivery = *edit.catalog().find<Delivery>(id);
        const Delivery* replaced = edit.catalog().find<Delivery>(delivery.replacesId);
        if (replaced && replaced->withdrawnAt.isEmpty() && delivery.withdrawnAt.isEmpty()) {
            Delivery withdrawn = *replaced;
            withdrawn.withdrawnAt = delivery.receivedAt;
            edit.put(withdrawn);
        }
        removeDelivery(edit, delivery);
        names << delivery.fileName;
    }
    edit.setName(tr("Purge %1").arg(names.join(", ")));
    return {};
}

Status eraseDeliveries(Database& database, const Catalog& before, const std::vector<int64_t>& deliveryIds)
{
    CUPEL_TRY(database.run("PRAGMA secure_delete = ON"));
    for (const int64_t id : deliveryIds) {
        const Delivery& delivery = *before.find<Delivery>(id);
        CUPEL_ASSIGN(
            const QVariant releases,
            database.value("SELECT group_concat(release_name, ', ') FROM release_originals WHERE original_id = ?",
                           {sqlInteger(delivery.originalId)}));
        if (!releases.toString().isEmpty())
            return fail(tr("%1 cannot be purged, because a release depends on it: %2.")
                            .arg(delivery.fileName, releases.toString()),
                        tr("Withdraw it instead, which keeps it out of today's gold."));
        // The rows in originals and grids stay, so that their ids are not given out again.
        const QVariantList original{sqlInteger(delivery.originalId)};
        for (const QString table : {"chunks", "grid_blocks", "grid_flaws"})
            CUPEL_TRY(database.run(
                "DELETE FROM " + table + " WHERE grid_id IN (SELECT id FROM grids WHERE original_id = ?)", original));
        CUPEL_TRY(database.run("DELETE FROM original_pieces WHERE original_id = ?", original));
    }
    return {};
}

} // namespace cupel
