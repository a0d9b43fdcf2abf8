#pragma once

#include "ui/board/column_list.h"

#include <QPushButton>

namespace cupel::ui {

/// The lines between mapped attributes and their columns.
class Connectors : public QWidget {
    Q_OBJECT

public:
    Connectors(AttributeList& attributes, ColumnList& columns);
    void setProjectView(ProjectViewPtr projectView);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    AttributeList& m_attributes;
    ColumnList& m_columns;
    ProjectViewPtr m_projectView;
};

/// A button that also takes attributes dropped on it.
class DropButton : public QPushButton {
    Q_OBJECT

public:
    DropButton(const QString& objectName, const QString& icon, const QString& text, const QString& help);

Q_SIGNALS:
    void dropped(const cupel::ui::Picked& attributes);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void nextCheckState() override {}
};

} // namespace cupel::ui
