#pragma once

#include "core/load/output_templates.h"
#include "ui/session/edit_dialog.h"

class QComboBox;
class QListWidget;

namespace cupel::ui {

class ConditionsField;
class HeadingsTable;
class ListingView;

/// Makes or changes an output: columns are dragged onto headings, which may come from the receiver's template.
class OutputDialog : public EditDialog {
    Q_OBJECT
public:
    /// Columns with an id are those of a saved output.
    OutputDialog(Session& session, const OutputColumns& columns, QWidget* parent);

protected:
    Command command() const override;
    void saved() override;

private:
    QLayout* makeStarts();
    QLayout* makeTools();
    void openTemplate(const QString& path);
    void start(const OutputColumns& columns);
    void findSource();
    void useColumn();
    void editVocabulary();
    OutputColumns entered() const;
    void preview();

    QString m_former;
    SnapshotPtr m_snapshot;
    ListingPtr m_sourceRows;
    std::vector<TemplateSheet> m_sheets;
    QLineEdit* m_name;
    QComboBox* m_source;
    QComboBox* m_sheet;
    QListWidget* m_offered;
    HeadingsTable* m_headings;
    ConditionsField* m_filter;
    ListingView* m_rows;
    LatestTask m_finding{this};
    LatestTask m_opening{this};
};

} // namespace cupel::ui
