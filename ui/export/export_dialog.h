#pragma once

#include "ui/session/session.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;

namespace cupel::ui {

class DatabaseFields;

/// Says what an export would lack, and asks for its form and its place.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// With no release, it offers the latest if nothing has changed since, and otherwise today's gold.
    ExportDialog(Session& session, QWidget* parent, const QString& release = {});
    /// Starts with this table alone.
    void choose(const QString& table);
    void accept() override;

private:
    void listReleases(const QString& chosen);
    void adapt();
    void describe();
    QString release() const;
    int form() const;
    void offerTables(const QStringList& all);
    void exportTo(const QString& path);

    Session& m_session;
    QComboBox* m_state;
    QComboBox* m_table;
    QComboBox* m_form;
    QListWidget* m_tables;
    DatabaseFields* m_database;
    QLineEdit* m_asOf = nullptr;
    QCheckBox* m_withProvenance;
    QLabel* m_summary;
    LatestTask m_review{this};
    LatestTask m_releases{this};
};

} // namespace cupel::ui
