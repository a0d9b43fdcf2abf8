#include "tests/ui/keyboard.h"

#include "tests/ui/driver.h"

#include <QMenu>

namespace cupel::test::keyboard {
namespace {

constexpr int mostPresses = 100;

QWidget& focused()
{
    // With no window manager, nothing gives the focus back when a dialog closes.
    if (!QApplication::activeWindow()) {
        for (QWidget* window : QApplication::topLevelWidgets())
            if (window->isVisible() && !window->parent())
                (QApplication::activeModalWidget() ? QApplication::activeModalWidget() : window)->activateWindow();
        settle();
    }
    for (QWidget* widget :
         {QApplication::activePopupWidget(), QApplication::focusWidget(), QApplication::activeWindow()})
        if (widget)
            return *widget;
    qFatal("Nothing has the focus");
}

} // namespace

void press(const char* keys)
{
    QTest::keySequence(&focused(), QKeySequence(keys));
    settle();
}

void type(const QString& text)
{
    QTest::keyClicks(&focused(), text);
    settle();
}

void tabTo(const QString& name)
{
    for (int presses = 0; focused().objectName() != name; ++presses) {
        if (presses == mostPresses)
            qFatal("Tab does not lead to %s", qPrintable(name));
        press("Tab");
    }
}

void choose(const QString& actionText)
{
    const auto* menu = qobject_cast<QMenu*>(&focused());
    for (int presses = 0; menu && presses < mostPresses; ++presses) {
        if (menu->activeAction() && menu->activeAction()->text().remove('&').startsWith(actionText))
            return press("Return");
        press("Down");
    }
    qFatal("No open menu has %s", qPrintable(actionText));
}

} // namespace cupel::test::keyboard
