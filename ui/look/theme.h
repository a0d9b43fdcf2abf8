#pragma once

#include "core/base/result.h"
#include "core/base/severity.h"

#include <QColor>
#include <QIcon>

namespace cupel::ui {

enum class Tone { Text, Muted, Accent, OnAccent, Good, Warning, Fatal, Line, Panel, Base };

/// Sets the style, the palette and the style sheet of the whole application.
void applyTheme(bool isDark);
bool isDarkTheme();

QColor colourOf(Tone tone);

/// A wash of the tone over the background, on which text stays readable.
QColor tintOf(Tone tone);

Tone toneOf(Severity severity);

/// An icon of resources/icons, which follows the theme.
QIcon iconOf(const QString& name, Tone tone = Tone::Text);
QIcon iconOf(Severity severity);

} // namespace cupel::ui
