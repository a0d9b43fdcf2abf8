#pragma once

#include "core/listing/conditions.h"
#include "core/view/grid_figures.h"
#include "ui/session/task.h"
#include <QDialog>

class QCheckBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace cupel::ui {

/// What a filter arrow opens: a column's values to tick, and a range for numbers and dates.
class FilterPopup : public QDialog {
    Q_OBJECT
public:
    /// It lists the values of the rows that meet the conditions on other columns. `then` gets all the new conditions.
    FilterPopup(const ListingPtr& listing, int column, Conditions conditions,
                std::function<void(const Conditions&)> then, QWidget* parent);

    /// A button above the values, which also closes it.
    void offer(const char* objectName, const QString& text, const std::function<void()>& act);
    /// Under this point of the screen, as far as that has room.
    void showAt(QPoint place);
    void accept() override;

private:
    void showValues(const DistinctValues& found);
    void search(const QString& text);
    void tickShown(bool isTicked);

    Conditions m_others;
    Condition m_own;
    std::function<void(const Conditions&)> m_then;
    DistinctValues m_found;
    QGridLayout* m_offers;
    QLineEdit* m_search;
    QLineEdit* m_from;
    QLineEdit* m_to;
    QCheckBox* m_all;
    QLabel* m_note;
    QTreeWidget* m_list;
    LatestTask m_finding{this};
};

} // namespace cupel::ui
