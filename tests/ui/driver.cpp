#include "tests/ui/driver.h"

#include "ui/look/theme.h"

#include <QAction>
#include <QComboBox>
#include <QDragEnterEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QTabWidget>
#include <QToolButton>

namespace cupel::test {
namespace {

/// Offscreen there is no real drag, so its events are sent one by one.
template <class Event>
void sendDrag(QWidget* target, QPoint point, const QMimeData* data)
{
    Event event(point, Qt::CopyAction, data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(target, &event);
}

QListWidgetItem* itemOf(const QListWidget& list, const QString& text)
{
    const QList<QListWidgetItem*> items = list.findItems(text, Qt::MatchExactly);
    if (items.isEmpty())
        qFatal("%s has no row %s", qPrintable(list.objectName()), qPrintable(text));
    return items.front();
}

} // namespace

void settle()
{
    for (int quiet = 0; quiet < 3; quiet = ui::runningTasks().empty() ? quiet + 1 : 0)
        QTest::qWait(2);
    // A change of size climbs one level of widgets in each round.
    for (int level = 0; level < 8; ++level)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

Driver::Driver()
{
    QApplication::setOrganizationName("Cupel tests");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, m_settings.path());
    ui::applyTheme(false);
    m_window = std::make_unique<ui::MainWindow>();
    m_window->show();
    settle();
}

Driver::~Driver()
{
    m_window = nullptr;
    settle();
}

bool Driver::isShown(const QString& name) const
{
    return std::ranges::any_of(m_window->findChildren<QWidget*>(name), &QWidget::isVisible);
}

QString Driver::text(const QString& labelName) const
{
    QStringList texts;
    for (const QLabel* label : m_window->findChildren<QLabel*>(labelName))
        if (label->isVisible())
            texts << (label->accessibleName().isEmpty() ? label->text() : label->accessibleName());
    return texts.join(" | ");
}

void Driver::open(const QString& projectPath)
{
    m_window->take({projectPath});
    settle();
}

void Driver::click(const QString& name)
{
    QTest::mouseClick(&widget(name), Qt::LeftButton);
    settle();
}

void Driver::trigger(const QString& actionName)
{
    m_window->findChild<QAction*>(actionName)->trigger();
    settle();
}

void Driver::type(const QString& name, const QString& text)
{
    auto* box = qobject_cast<QComboBox*>(&widget(name));
    if (box && !box->isEditable()) {
        box->setCurrentIndex(box->findText(text, Qt::MatchContains));
    } else {
        QLineEdit* line = box ? box->lineEdit() : &widget<QLineEdit>(name);
        line->selectAll();
        QTest::keyClick(line, Qt::Key_Delete);
        QTest::keyClicks(line, text);
    }
    settle();
}

void Driver::press(const QString& name, Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    widget(name).activateWindow();
    widget(name).setFocus();
    settle();
    QTest::keyClick(&widget(name), key, modifiers);
    settle();
}

void Driver::chooseFile(const QString& path)
{
    widget<QLineEdit>("fileNameEdit").setText(path);
    static_cast<QDialog&>(widget<QFileDialog>({})).accept();
    settle();
}

void Driver::showTab(const QString& title)
{
    auto& tabs = widget<QTabWidget>("layerTabs");
    for (int tab = 0; tab < tabs.count(); ++tab)
        if (tabs.tabText(tab).startsWith(title))
            tabs.setCurrentIndex(tab);
    settle();
}

void Driver::dropFiles(const QStringList& paths)
{
    QMimeData data;
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls << QUrl::fromLocalFile(path);
    data.setUrls(urls);
    sendDrag<QDragEnterEvent>(m_window.get(), {5, 5}, &data);
    sendDrag<QDropEvent>(m_window.get(), {5, 5}, &data);
    settle();
}

void Driver::addFiles(const QString& vendor, const QStringList& paths)
{
    dropFiles(paths);
    type("vendor", vendor);
    click("accept");
}

void Driver::pick(const QString& listName, const QString& text)
{
    if (!isShown(listName) && isShown("foldBoard"))
        click("foldBoard");
    auto& list = widget<QListWidget>(listName);
    list.scrollToItem(itemOf(list, text));
    const QRect row = list.visualItemRect(itemOf(list, text));
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, {row.left() + 20, row.center().y()});
}

void Driver::hover(const QString& attribute, const QString& target)
{
    pick("attributeList", attribute);
    const auto& attributes = widget<QListWidget>("attributeList");
    m_dragged.reset(attributes.model()->mimeData(attributes.selectionModel()->selectedIndexes()));
    auto& columns = widget<QListWidget>("columnList");
    m_target = isShown(target) ? &widget(target) : columns.viewport();
    m_point = m_target->rect().center();
    if (!isShown(target)) {
        columns.scrollToItem(itemOf(columns, target), QAbstractItemView::PositionAtCenter);
        m_point = columns.visualItemRect(itemOf(columns, target)).center();
    }
    sendDrag<QDragEnterEvent>(m_target, m_point, m_dragged.get());
    sendDrag<QDragMoveEvent>(m_target, m_point, m_dragged.get());
    settle();
}

void Driver::drop()
{
    sendDrag<QDropEvent>(m_target, m_point, m_dragged.get());
    m_dragged = nullptr;
    settle();
}

void Driver::clickCell(const QString& gridName, int row, int column)
{
    auto& grid = widget<ui::ListingView>(gridName);
    const QModelIndex index = grid.model()->index(row, column);
    grid.scrollTo(index);
    QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualRect(index).center());
    settle();
}

void Driver::chooseFromMenu(const QString& name, const QString& actionText)
{
    Q_EMIT widget(name).customContextMenuRequested({});
    auto& menu = widget<QMenu>({});
    const QList<QAction*> actions = menu.findChildren<QAction*>();
    const auto action =
        std::ranges::find_if(actions, [&](const QAction* each) { return each->text().startsWith(actionText); });
    if (action == actions.end())
        qFatal("The menu has no %s", qPrintable(actionText));
    menu.close();
    (*action)->trigger();
    settle();
}

namespace {

QAction& actionNamed(const QList<QAction*>& actions, const QString& text)
{
    const auto action =
        std::ranges::find_if(actions, [&](const QAction* one) { return one->text().remove('&').startsWith(text); });
    if (action == actions.end())
        qFatal("No menu has %s", qPrintable(text));
    return **action;
}

void chooseIn(QMenu& menu, const QString& actionText)
{
    Q_EMIT menu.aboutToShow();
    actionNamed(menu.actions(), actionText).trigger();
    settle();
}

} // namespace

void Driver::chooseFromMenuBar(const QString& title, const QString& actionText)
{
    chooseIn(*actionNamed(m_window->menuBar()->actions(), title).menu(), actionText);
}

void Driver::chooseFromButton(const QString& name, const QString& actionText)
{
    chooseIn(*widget<QToolButton>(name).menu(), actionText);
}

Cells Driver::shown(const QString& gridName) const
{
    const ui::ListingModel& model = widget<ui::ListingView>(gridName).listingModel();
    Cells cells{model.listing()->headings()};
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList& texts = cells.emplace_back();
        for (int column = 0; column < model.columnCount(); ++column) {
            if (!model.textAt(model.index(row, column)))
                settle();
            texts << model.index(row, column).data().toString();
        }
    }
    return cells;
}

} // namespace cupel::test
