#pragma once

#include <QString>

/// Works the window with keys alone: each goes to whatever has the focus, and nothing is focused by force.
namespace cupel::test::keyboard {

/// "Ctrl+M", "Down", "Return".
void press(const char* keys);
void type(const QString& text);

/// Presses Tab until the widget of this name has the focus. It must be on the way.
void tabTo(const QString& name);

/// In the open menu, presses Down to the action whose text starts so, and then Enter.
void choose(const QString& actionText);

} // namespace cupel::test::keyboard
