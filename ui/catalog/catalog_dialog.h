#pragma once

#include "ui/catalog/field_editor.h"
#include "ui/session/edit_dialog.h"

class QTabWidget;

namespace cupel::ui {

class RowsEditor;

/// An EditDialog with tabs, made of the fields and rows of catalog tables.
class CatalogDialog : public EditDialog {
    Q_OBJECT

protected:
    /// `m_form` becomes the first tab, unless that has no title.
    CatalogDialog(Session& session, const QString& title, const QString& firstTab, QWidget* parent);

    /// Called after every change.
    virtual void preview() { previewGold(); }

    /// Starts a tab, which `m_form` is from then on.
    void addForm(const QString& title);
    /// Its object name is the field's.
    QWidget* addField(const QString& table, const QString& name, const Values& values, const Choices& choices = {});
    RowsEditor* addRows(const QString& table, const Values& fixed = {});

    /// Those of the fields.
    Values values() const;
    /// Runs `first`, and then saves the rows.
    Command withRows(const Command& first) const;

    QTabWidget* m_tabs;

private:
    std::vector<QWidget*> m_fields;
    std::vector<RowsEditor*> m_rows;
};

/// Rules, filters, value maps and the other tables, each whole.
class TablesDialog : public CatalogDialog {
    Q_OBJECT

public:
    TablesDialog(Session& session, QWidget* parent);

private:
    Command command() const override;
};

/// Duplicates, history and retention.
class DatasetDialog : public CatalogDialog {
    Q_OBJECT

public:
    DatasetDialog(Session& session, QWidget* parent);

private:
    Command command() const override;
};

} // namespace cupel::ui
