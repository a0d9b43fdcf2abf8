#include "ui/deliveries/delivery_dialog.h"

#include "core/bronze/deliveries.h"
#include "ui/catalog/field_editor.h"
#include "ui/look/widgets.h"

#include <QFormLayout>
#include <QLineEdit>

namespace cupel::ui {

DeliveryDialog::DeliveryDialog(Session& session, const Delivery& delivery, QWidget* parent)
    : EditDialog(session, tr("Delivery"), parent), m_delivery(delivery)
{
    setObjectName("deliveryDialog");
    const CatalogPtr catalog = session.project()->catalog();
    Choices earlier{{tr("Nothing: it adds to the others"), {}}};
    for (const Delivery& other : catalog->all<Delivery>())
        if (other.vendor == delivery.vendor && other.id != delivery.id)
            earlier.emplace_back(tr("%1, received %2").arg(other.fileName, other.receivedAt.left(10)),
                                 QString::number(other.id));
    m_form->addRow(tr("File"), paragraph(tr("%1 from %2").arg(delivery.fileName, delivery.vendor)));
    m_received = addLine("deliveryReceived", tr("&Received"), delivery.receivedAt);
    m_replaces = editorFor({}, earlier, delivery.replacesId == 0 ? QString() : QString::number(delivery.replacesId),
                           [this] { previewGold(); });
    m_replaces->setObjectName("deliveryReplaces");
    m_form->addRow(tr("Re&places"), m_replaces);
    connect(m_received, &QLineEdit::textChanged, this, [this] { previewGold(); });
    previewGold();
}

Command DeliveryDialog::command() const
{
    return [delivery = m_delivery, received = m_received->text(),
            replaces = valueIn(*m_replaces).toLongLong()](Edit& edit) -> Status {
        Delivery changed = delivery;
        CUPEL_ASSIGN(changed.receivedAt, utcTime(received));
        changed.replacesId = replaces;
        return putDelivery(edit, changed);
    };
}

} // namespace cupel::ui
