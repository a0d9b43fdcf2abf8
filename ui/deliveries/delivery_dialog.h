#pragma once

#include "ui/session/edit_dialog.h"

namespace cupel::ui {

/// When a delivery came, and which earlier one it takes the place of.
class DeliveryDialog : public EditDialog {
    Q_OBJECT

public:
    DeliveryDialog(Session& session, const Delivery& delivery, QWidget* parent);

private:
    Command command() const override;

    Delivery m_delivery;
    QLineEdit* m_received;
    QWidget* m_replaces;
};

} // namespace cupel::ui
