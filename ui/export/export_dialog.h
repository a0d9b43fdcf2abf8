#pragma once

#include "ui/session/session.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace cupel::ui {

/// Says what an export would lack, and asks for its form and its place.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// With no release, it offers today's gold.
    ExportDialog(Session& session, QWidget* parent, const QString& release = {});
    void accept() override;

private:
    void listReleases(const QString& chosen);
    void adapt();
    void describe();
    QString release() const;
    void exportTo(const QString& path);

    Session& m_session;
    QComboBox* m_state;
    QComboBox* m_table;
    QComboBox* m_form;
    QLineEdit* m_asOf = nullptr;
    QCheckBox* m_withProvenance;
    QLabel* m_summary;
    LatestTask m_review{this};
    LatestTask m_releases{this};
};

} // namespace cupel::ui
