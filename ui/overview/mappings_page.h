#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSortFilterProxyModel;
class QStandardItemModel;
class QTableView;

namespace cupel::ui {

/// All of a dataset's mappings and unmapped attributes, to search and to change many at once.
class MappingsPage : public QWidget {
    Q_OBJECT

public:
    explicit MappingsPage(Session& session);

private:
    struct Line {
        /// With no id for an attribute that is unmapped.
        Mapping mapping;
        /// One of bronze's that has the attribute, or -1.
        int table = -1;
    };

    void fill();
    std::vector<Line> selected() const;
    void addActions(QLayout& row);
    Command mapSelected() const;
    /// Says what mapSelected() would overwrite.
    void preview();
    void changeSelected(const QString& name, const std::function<Status(Edit&, const Mapping&)>& change);
    void apply(const Command& command);
    void open();

    Session& m_session;
    std::vector<Line> m_lines;
    QStandardItemModel* m_model;
    QSortFilterProxyModel* m_shown;
    QTableView* m_view;
    QComboBox* m_columns;
    QComboBox* m_vendors;
    QLabel* m_outcome;
    QLabel* m_overwritten;
    LatestTask m_whatIf{this};
};

} // namespace cupel::ui
