#pragma once

#include "core/catalog/edit.h"
#include "core/load/field.h"
#include "ui/session/task.h"

#include <QWidget>

class QTableView;

namespace cupel {
struct CatalogTable;
} // namespace cupel

namespace cupel::ui {

class RowsModel;
class Session;

/// The rows of a catalog table, as a small spreadsheet.
class RowsEditor : public QWidget {
    Q_OBJECT

public:
    /// It has only the rows with the `fixed` values, and does not show those columns.
    RowsEditor(Session& session, const QString& table, Values fixed);

    const CatalogTable& table() const { return m_table; }
    /// Makes the catalog's rows those of the editor.
    Command command() const;
    /// Adds a row, and opens its last cell for typing.
    void startRow(const Values& values);

Q_SIGNALS:
    void changed();

private:
    void removeSelected();

    const CatalogTable& m_table;
    QString m_dataset;
    Values m_fixed;
    QTableView* m_view;
    RowsModel* m_model = nullptr;
    bool m_isChanged = false;
    LatestTask m_loading{this};
};

} // namespace cupel::ui
