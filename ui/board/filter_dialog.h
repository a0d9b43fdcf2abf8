#pragma once

#include "core/commands/value_filters.h"
#include "ui/session/edit_dialog.h"

class QTreeWidget;

namespace cupel::ui {

/// Leaves records out of gold by taking the ticks off the values of an attribute or a column.
class FilterDialog : public EditDialog {
    Q_OBJECT

public:
    FilterDialog(Session& session, RowFilter target, const QString& name, QWidget* parent);

private:
    Command command() const override;
    void showValues(const std::vector<TickedValue>& values);
    void tickShown(Qt::CheckState state);

    RowFilter m_target;
    std::vector<TickedValue> m_values;
    QTreeWidget* m_list;
    LatestTask m_finding{this};
};

} // namespace cupel::ui
