#pragma once

#include "tests/support/sandbox.h"
#include "ui/grid/listing_view.h"
#include "ui/window/main_window.h"

#include <QApplication>

class QListWidget;
class QMimeData;

namespace cupel::test {

/// Waits until no task is left and nothing more follows from their results.
void settle();

/// The real window, driven by the names of its objects as a steward would drive it by sight.
class Driver {
public:
    Driver();
    ~Driver();

    ui::MainWindow& window() { return *m_window; }

    /// The visible widget of this name. There must be one.
    template <class T = QWidget>
    T& widget(const QString& name) const
    {
        for (T* found : m_window->findChildren<T*>(name))
            if (found->isVisible())
                return *found;
        qFatal("No widget %s is visible", qPrintable(name));
    }

    bool isShown(const QString& name) const;
    QString text(const QString& labelName) const;

    void open(const QString& projectPath);
    void click(const QString& name);
    void trigger(const QString& actionName);
    void type(const QString& name, const QString& text);
    void press(const QString& name, Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void chooseFile(const QString& path);
    void showTab(const QString& title);

    /// Drops files on the window, which opens the dialog.
    void dropFiles(const QStringList& paths);
    void addFiles(const QString& vendor, const QStringList& paths);

    /// Selects the row of a board list that has this text.
    void pick(const QString& listName, const QString& text);

    /// Starts a drag of the attribute and holds it over a canonical column, or over the widget of that name.
    void hover(const QString& attribute, const QString& target);
    void drop();

    void clickCell(const QString& gridName, int row, int column);

    /// Opens a widget's context menu and takes the action whose text starts so.
    void chooseFromMenu(const QString& name, const QString& actionText);

    void chooseFromMenuBar(const QString& title, const QString& actionText);
    void chooseFromButton(const QString& name, const QString& actionText);
    /// What a grid shows, with its headings first.
    Cells shown(const QString& gridName) const;

private:
    QTemporaryDir m_settings;
    std::unique_ptr<ui::MainWindow> m_window;
    std::unique_ptr<QMimeData> m_dragged;
    QWidget* m_target = nullptr;
    QPoint m_point;
};

} // namespace cupel::test
