#pragma once

#include "ui/session/edit_dialog.h"

class QCheckBox;
class QComboBox;
class QListWidget;
class QSpinBox;

namespace cupel::ui {

class BarChart;
class ConditionsField;
class ListingView;

/// A summary, built by ticking boxes, beside what it gives.
class SummaryDialog : public EditDialog {
    Q_OBJECT
public:
    /// The session must have a project view.
    SummaryDialog(Session& session, Summary summary, QWidget* parent);

private:
    Command command() const override;
    void saved() override;
    Summary entered() const;
    QListWidget* addChecklist(const QString& objectName, const QString& label,
                              const QList<std::pair<QString, QString>>& choices, const QStringList& ticked);
    void addGrouping();
    void addStatistics();
    void addArrangement();
    void offerAcross();
    void preview();

    Summary m_summary;
    QLineEdit* m_name = nullptr;
    QListWidget* m_columns = nullptr;
    QListWidget* m_groups = nullptr;
    QComboBox* m_month;
    QComboBox* m_nonDetects;
    QComboBox* m_across;
    QSpinBox* m_top;
    QCheckBox* m_totals;
    ConditionsField* m_filter;
    std::vector<QCheckBox*> m_statistics;
    BarChart* m_chart;
    ListingView* m_rows;
};

} // namespace cupel::ui
