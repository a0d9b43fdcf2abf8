#include "ui/deliveries/purge.h"

#include "core/base/text.h"
#include "ui/look/widgets.h"

namespace cupel::ui {

void askToPurge(Session& session, const std::vector<int64_t>& deliveryIds, QWidget* parent)
{
    constexpr qsizetype mostNamed = 10;
    const CatalogPtr catalog = session.project()->catalog();
    QStringList lines;
    for (const int64_t id : deliveryIds)
        if (const Delivery* delivery = catalog->find<Delivery>(id))
            lines << tr("%1 from %2, received %3")
                         .arg(delivery->fileName, delivery->vendor, delivery->receivedAt.left(10));
    if (lines.size() > mostNamed)
        lines = lines.mid(0, mostNamed) << tr("and %1 more").arg(grouped(lines.size() - mostNamed));
    confirm(parent,
            tr("Erase these files from the project for good? Their values leave gold. This cannot be undone, and "
               "neither can anything that was done before it.") +
                "\n\n" + lines.join('\n'),
            tr("Purge"), [&session, deliveryIds] { session.purge(deliveryIds); });
}

} // namespace cupel::ui
