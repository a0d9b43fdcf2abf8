#include "core/commands/vendors.h"

#include "core/base/text.h"
#include "core/bronze/feeds.h"
#include <QStringDecoder>

namespace cupel {
namespace {

/// What a row of one vendor's is about, where the vendor can have only one such.
template <class T>
std::optional<QStringList> subjectOfRow(const T& row)
{
    if constexpr (std::is_same_v<T, Mapping>)
        return QStringList{row.dataset, row.attribute, QString::number(row.feedId), QString::number(row.tableId)};
    else if constexpr (std::is_same_v<T, ValueMapEntry>)
        return QStringList{row.dataset, row.columnId, row.from};
    else if constexpr (std::is_same_v<T, ColumnDefault>)
        return QStringList{row.dataset, row.columnId};
    else if constexpr (std::is_same_v<T, FlagMeaning>)
        return QStringList{row.flag.toUpper()};
    else if constexpr (std::is_same_v<T, ResultDetail>)
        return QStringList{row.dataset, row.columnId, row.detailId};
    else if constexpr (std::is_same_v<T, Dismissal>)
        return QStringList{row.dataset, row.attribute, row.columnId};
    else if constexpr (std::is_same_v<T, UsualEncoding>)
        return QStringList();
    else
        return std::nullopt;
}

template <class T>
void handOver(Edit& edit, const std::vector<T>& rows, const QString& from, const QString& to)
{
    if constexpr (requires(T row) { row.vendor; }) {
        std::set<QStringList> taken;
        for (const T& row : rows)
            if (const std::optional<QStringList> subject = subjectOfRow(row); subject && row.vendor == to)
                taken.insert(*subject);
        for (T row : rows) {
            if (std::exchange(row.vendor, to) != from)
                continue;
            if (const std::optional<QStringList> subject = subjectOfRow(row); subject && taken.contains(*subject))
                edit.remove<T>(row.id);
            else
                edit.put(row);
        }
    }
}

/// Otherwise the dates or numbers of one would silently be read as the other writes them.
Status checkSameWriting(const Vendor& a, const Vendor& b)
{
    const auto writingOf = [](const Vendor& one) {
        return std::tie(one.decimalMark, one.thousandsMark, one.dateOrder, one.timeZone, one.missingWords);
    };
    if (writingOf(a) != writingOf(b))
        return fail(tr("%1 and %2 are set to write dates, numbers or missing values differently.").arg(a.name, b.name),
                    tr("Give them the same settings first."));
    return {};
}

} // namespace

Status renameVendor(Edit& edit, const QString& vendor, const QString& name)
{
    CUPEL_ASSIGN(const QString from, existingVendor(edit.catalog(), vendor));
    const Catalog before = edit.catalog();
    Vendor own = *before.vendorNamed(from);
    const Vendor* other = before.vendorNamed(name);
    const bool merges = other && other->id != own.id;
    if (merges) {
        const Vendor plain{.name = own.name};
        CUPEL_TRY(checkSameWriting(own, plain) ? Status() : checkSameWriting(own, *other));
        edit.remove<Vendor>(own.id);
    } else {
        own.name = name.trimmed();
        CUPEL_TRY(putVendor(edit, own));
    }
    const QString to = merges ? other->name : own.name;
    if (to != from)
        before.forEachTable([&](const auto& rows) { handOver(edit, rows, from, to); });
    edit.setName((merges ? tr("Merge vendor %1 into %2") : tr("Rename vendor %1 to %2")).arg(from, to));
    return {};
}

Status moveDelivery(Edit& edit, int64_t deliveryId, const QString& vendor)
{
    const Catalog before = edit.catalog();
    if (!before.find<Delivery>(deliveryId))
        return fail(tr("The delivery is no longer in the project."));
    Delivery delivery = *before.find<Delivery>(deliveryId);
    CUPEL_ASSIGN(const QString to, ensureVendor(edit, vendor));
    if (std::exchange(delivery.vendor, to) == to)
        return {};
    if (delivery.replacesId != 0 || std::ranges::count(before.all<Delivery>(), deliveryId, &Delivery::replacesId) > 0)
        return fail(tr("%1 replaces another of its vendor's files, or is replaced by one.").arg(delivery.fileName),
                    tr("Clear that first."));
    edit.put(delivery);
    for (DeliveryTable table : before.all<DeliveryTable>()) {
        if (table.deliveryId != deliveryId)
            continue;
        if (const Feed* old = before.find<Feed>(table.feedId)) {
            const std::vector<Feed> feeds = feedsOf(edit.catalog(), to);
            const Feed* match = matchFeed(feeds, old->header, old->sheet);
            Feed copy = *old;
            copy.id = 0;
            copy.vendor = to;
            table.feedId = match ? match->id : edit.put(copy);
            edit.put(table);
        }
        for (Mapping mapping : before.all<Mapping>())
            if (mapping.vendor = to; mapping.tableId == table.id)
                edit.put(mapping);
    }
    for (Decision decision : before.all<Decision>())
        if (decision.vendor = to; decision.deliveryId == deliveryId)
            edit.put(decision);
    edit.setName(tr("Move %1 to %2").arg(delivery.fileName, to));
    return {};
}

Status mapForAllVendors(Edit& edit, const AttributeRef& from)
{
    const std::vector<Mapping> own = mappingsOf(edit.catalog(), from);
    if (own.empty())
        return fail(tr("%1 is not mapped.").arg(inQuotes(from.attribute)), tr("Map it first."));
    CUPEL_TRY(setMappings(edit, from, {}));
    CUPEL_TRY(setMappings(edit, {from.dataset, {}, from.attribute}, own));
    edit.setName(tr("Map %1 for all vendors").arg(inQuotes(from.attribute)));
    return {};
}

Status validate(const Catalog& /*catalog*/, const UsualEncoding& usual)
{
    if (!QStringDecoder(usual.encoding.toLatin1().constData()).isValid())
        return fail(tr("%1 is not an encoding that Cupel knows.").arg(inQuotes(usual.encoding)),
                    tr("Use a name such as UTF-8 or windows-1252."));
    return {};
}

} // namespace cupel
