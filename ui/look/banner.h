#pragma once

#include "core/base/result.h"
#include "core/base/severity.h"

#include <QFrame>

class QLabel;
class QToolButton;

namespace cupel::ui {

/// A message across the window that blocks nothing. Hidden while it has none.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner();

    /// Shows the first lines, and offers the rest.
    void say(const QStringList& lines, Severity severity);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showAll();

    QLabel* m_icon;
    QLabel* m_text;
    QToolButton* m_more;
    QStringList m_lines;
    Severity m_severity = Severity::Valid;
};

} // namespace cupel::ui
