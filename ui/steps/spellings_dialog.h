#pragma once

#include "ui/session/edit_dialog.h"

class QComboBox;
class QSortFilterProxyModel;
class QTableView;

namespace cupel::ui {

class SpellingsModel;

/// A text column's values, to merge, rename and split, or to match to a reference table.
class SpellingsDialog : public EditDialog {
    Q_OBJECT

public:
    SpellingsDialog(Session& session, int column, QWidget* parent);

private:
    Command command() const override;
    QLayout* makeTools();
    void findSpellings();
    void describe();
    /// Those of the model.
    std::vector<int> selectedRows() const;

    SilverPtr m_silver;
    int m_column;
    QComboBox* m_reference;
    SpellingsModel* m_model;
    QSortFilterProxyModel* m_found;
    QTableView* m_view;
};

} // namespace cupel::ui
