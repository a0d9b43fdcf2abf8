#pragma once

#include "core/bronze/shape_edits.h"

#include <QWidget>

class QHBoxLayout;

namespace cupel::ui {

/// The shapes that are proposed for a table, side by side, each as the first rows of what it gives.
class ShapeStrip : public QWidget {
    Q_OBJECT

public:
    ShapeStrip();

    void setChoices(const std::vector<ShapeChoice>& choices);

Q_SIGNALS:
    void chosen(const cupel::ShapeChoice& choice);

private:
    QHBoxLayout* m_cards;
    QHBoxLayout* m_plain;
};

} // namespace cupel::ui
