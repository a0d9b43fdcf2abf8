#include "core/advise/drift.h"

#include "core/catalog/command_log.h"

// How drift is shown and acknowledged.
namespace cupel {

QString describeOpenDrift(const Silver& silver, const std::vector<Drift>& drift)
{
    constexpr qsizetype mostNamed = 3;
    QStringList named;
    for (const Drift& one : drift)
        if (one.isOpen() && named.size() < mostNamed)
            named << silver.deliveryOf(one.table).fileName + ": " + one.message;
    const int64_t open = std::ranges::count_if(drift, &Drift::isOpen);
    return open == 0 ? QString()
                     : tr("Drift: %1 to acknowledge. %2")
                           .arg(counted(open, tr("%1 change"), tr("%1 changes")), named.join(' '));
}

void acknowledge(Edit& edit, const std::vector<Drift>& drift)
{
    int64_t count = 0;
    for (const Drift& one : drift) {
        if (!one.isOpen() || !edit.catalog().find<Delivery>(one.key.deliveryId))
            continue;
        Acknowledgement seen = one.key;
        seen.author = currentAuthor();
        seen.seenAt = currentTime();
        edit.put(seen);
        ++count;
    }
    edit.setName(counted(count, tr("Acknowledge %1 change"), tr("Acknowledge %1 changes")));
}

ListingPtr driftListing(const Silver& silver, const std::vector<Drift>& drift, const Scope& scope)
{
    std::vector<HeldRow> rows;
    for (const Drift& one : drift) {
        const BronzeTable& table = silver.bronze->tables[one.table];
        const Layout& layout = table.table->layout;
        const bool hasValue =
            one.attribute >= 0 && table.table->recordCount > 0 && hasCell(*table.table, one.attribute, 0);
        Subject subject = hasValue
                              ? Subject{one.table, 0, one.attribute}
                              : Subject{.table = one.table, .cell = layout.cellAt(layout.firstLine, layout.firstLane)};
        subject.drift = static_cast<int>(&one - drift.data());
        if (std::ranges::binary_search(scope, one.table))
            rows.push_back(
                {{one.key.kind, one.message, table.delivery->vendor, table.delivery->fileName, table.table->grid->sheet,
                  one.key.attribute, one.before, one.after, one.isOpen() ? "false" : "true", one.key.author,
                  one.key.seenAt, QString::number(table.delivery->id)},
                 subject,
                 one.isOpen() ? Severity::Warning : Severity::Valid});
    }
    std::ranges::stable_sort(rows, std::greater(), &HeldRow::severity);
    return linkedListingOf({headed("kind", "Kind"), common::message, common::vendor, common::file, common::sheet,
                            common::attribute, headed("before", "Before"), headed("after", "After"),
                            headed("acknowledged", "Seen", DataType::Boolean), headed("acknowledged_by", "Seen by"),
                            headed("acknowledged_at", "Seen at", DataType::Timestamp),
                            headed("delivery_id", "Delivery", DataType::Integer)},
                           std::move(rows));
}

} // namespace cupel
