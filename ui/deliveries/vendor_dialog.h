#pragma once

#include "ui/catalog/catalog_dialog.h"

class QComboBox;
class QSpinBox;

namespace cupel::ui {

/// A vendor's priority, how it writes values, and its flags, defaults and filters.
class VendorDialog : public CatalogDialog {
    Q_OBJECT

public:
    VendorDialog(Session& session, Vendor vendor, QWidget* parent);

private:
    Command command() const override;
    Vendor edited() const;
    QComboBox* addChoice(const QString& objectName, const QString& label,
                         const QList<std::pair<QString, QString>>& choices, const QString& current);

    Vendor m_vendor;
    QSpinBox* m_priority;
    QComboBox* m_decimalMark;
    QComboBox* m_thousandsMark;
    QComboBox* m_dateOrder;
};

} // namespace cupel::ui
