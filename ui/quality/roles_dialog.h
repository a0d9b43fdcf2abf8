#pragma once

#include "core/commands/roles.h"
#include "ui/session/edit_dialog.h"

class QCheckBox;
class QComboBox;
class QTreeWidget;

namespace cupel::ui {

/// Sets which of a vendor's samples are duplicates, blanks and spikes, by ticking the values that say so.
class RolesDialog : public EditDialog {
    Q_OBJECT

public:
    /// It starts with this vendor, or else with the selected one.
    RolesDialog(Session& session, QWidget* parent, const QString& vendor = {});

private:
    Command command() const override;
    RoleSource source() const;
    void showVendor();
    void findValues();
    void addValue(const RoleValue& value);

    ProjectViewPtr m_projectView;
    QComboBox* m_vendor;
    QComboBox* m_attribute;
    QCheckBox* m_isMark;
    QTreeWidget* m_values;
    LatestTask m_finding{this};
};

} // namespace cupel::ui
