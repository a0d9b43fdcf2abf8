#include "core/engine/partial_snapshots.h"

#include "core/catalog/commands.h"
#include "core/commands/decisions.h"
#include "core/silver/findings/findings.h"

namespace cupel {
namespace {

/// Takes the other deliveries out, and lets `change` alter those that stay.
void keepOnly(Edit& edit, const std::function<bool(const Delivery&)>& isKept,
              const std::function<void(Delivery&)>& change)
{
    edit.removeIf<DeliveryTable>(
        [&](const DeliveryTable& table) { return !isKept(*edit.catalog().find<Delivery>(table.deliveryId)); });
    edit.removeIf<Delivery>([&](const Delivery& delivery) { return !isKept(delivery); });
    for (Delivery delivery : std::vector(edit.catalog().all<Delivery>())) {
        if (!edit.catalog().find<Delivery>(delivery.replacesId))
            delivery.replacesId = 0;
        change(delivery);
        edit.put(delivery);
    }
}

Result<SnapshotPtr> snapshotOf(Project& project, const QString& dataset, const QString& source, Job& job)
{
    const QString kind = source.section(':', 0, 0);
    const QString name = source.section(':', 1);
    const CatalogPtr catalog = project.catalog();
    if (kind == "dataset")
        return project.preview(
            name, [](Edit&) { return Status(); }, job);
    if (kind != "file" && kind != "vendor")
        return fail(tr("%1 is not a source.").arg(inQuotes(source)),
                    tr("Write vendor:NAME, file:NAME or dataset:NAME."));
    CUPEL_ASSIGN(const QString vendor, kind == "vendor" ? existingVendor(*catalog, name) : QString());
    CUPEL_ASSIGN(const Delivery* file, kind == "vendor" ? nullptr : deliveryAt(*catalog, {name}));

    // Other datasets stay whole, because a rule may look keys up in them.
    return project.preview(
        dataset,
        [&](Edit& edit) -> Status {
            CUPEL_ASSIGN(const QString own, existingDataset(edit.catalog(), dataset));
            edit.removeIf<DeliveryTable>([&](const DeliveryTable& table) {
                const Delivery& delivery = *edit.catalog().find<Delivery>(table.deliveryId);
                return table.dataset == own && (file ? delivery.id != file->id : delivery.vendor != vendor);
            });
            // A file that is named counts even if it was withdrawn or replaced.
            keepOnly(
                edit, [](const Delivery&) { return true; },
                [&](Delivery& delivery) {
                    if (file && delivery.id == file->id)
                        delivery.withdrawnAt.clear();
                    if (file)
                        delivery.replacesId = 0;
                });
            return {};
        },
        job);
}

} // namespace

Result<SnapshotPtr> snapshotAsOf(Project& project, const QString& dataset, const QString& time, Job& job)
{
    CUPEL_TRY(utcTime(time));
    CUPEL_ASSIGN(const QString moment, utcTime(time.contains(':') ? time : time + " 23:59:59"));
    CUPEL_ASSIGN(const SnapshotPtr past,
                 project.preview(
                     dataset,
                     [&](Edit& edit) -> Status {
                         if (const Dataset* settings = edit.catalog().datasetNamed(dataset);
                             settings && settings->history == VersionHistory::Overwritten)
                             return fail(
                                 tr("The dataset %1 overwrites its history (type 1), so it has no earlier state.")
                                     .arg(inQuotes(settings->name)),
                                 tr("Set its history to type2."));
                         keepOnly(
                             edit, [&](const Delivery& delivery) { return delivery.receivedAt <= moment; },
                             [&](Delivery& delivery) {
                                 if (delivery.withdrawnAt > moment)
                                     delivery.withdrawnAt.clear();
                             });
                         return {};
                     },
                     job));
    return std::make_shared<const Snapshot>(Snapshot{
        .silver = past->silver,
        .gold = past->gold,
        .state = tr("As of %1: all deliveries as they stood then, under today's mappings and decisions").arg(time)});
}

Result<Reconciliation> reconcileSources(Project& project, const QString& dataset, const QString& first,
                                        const QString& second, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr a, snapshotOf(project, dataset, first, job));
    CUPEL_ASSIGN(const SnapshotPtr b, snapshotOf(project, dataset, second, job));
    CUPEL_ASSIGN(Reconciliation result, reconcile(a->gold, b->gold, job));
    for (const SnapshotPtr& side : {a, b})
        result.quarantined += countRecords(*side->silver, side->silver->scope).quarantined;
    return result;
}

} // namespace cupel
