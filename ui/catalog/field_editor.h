#pragma once

#include "core/load/field.h"

#include <functional>

class QWidget;

namespace cupel {
class Catalog;
} // namespace cupel

namespace cupel::ui {

/// Each a text to show, and the value that it stands for.
using Choices = QList<std::pair<QString, QString>>;

/// Empty for a field that is typed.
Choices choicesOf(const TableField& field, const Catalog& catalog, const QString& dataset);

/// A check box, a list or a line, as the field needs. It calls `changed` as the steward changes it.
QWidget* editorFor(const TableField& field, const Choices& choices, const QString& value,
                   const std::function<void()>& changed);
QString valueIn(const QWidget& editor);

} // namespace cupel::ui
