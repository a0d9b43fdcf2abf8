#pragma once

#include "core/commands/outputs.h"
#include <QTableWidget>

namespace cupel::ui {

/// An output's columns, a row each. An item of a list that is dropped on a row fills that heading.
class HeadingsTable : public QTableWidget {
    Q_OBJECT
public:
    enum Part { Heading, Source, FixedText, Format, Required, Words };

    HeadingsTable();

    const OutputColumns& columns() const { return m_columns; }
    /// `labels` has what to call the source's columns.
    void setColumns(OutputColumns columns, int current = -1);
    void setLabels(const QHash<QString, QString>& labels);
    /// With no row, it adds one.
    void fill(int row, const QString& column);

Q_SIGNALS:
    void changed();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showRow(int row);
    void take(const QTableWidgetItem* item);

    OutputColumns m_columns;
    QHash<QString, QString> m_labels;
};

} // namespace cupel::ui
