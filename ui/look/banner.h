#pragma once

#include "core/base/result.h"
#include "core/base/severity.h"

#include <QFrame>
#include <functional>

class QLabel;
class QPushButton;
class QToolButton;

namespace cupel::ui {

/// A message across the window that blocks nothing. Hidden while it has none.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner();

    /// Shows the first lines, and offers the rest.
    void say(const QStringList& lines, Severity severity);
    /// Adds a button to the message that is shown.
    void offer(const QString& label, const std::function<void()>& act);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showAll();

    QLabel* m_icon;
    QLabel* m_text;
    QToolButton* m_more;
    QPushButton* m_offer;
    std::function<void()> m_act;
    QStringList m_lines;
    Severity m_severity = Severity::Valid;
};

} // namespace cupel::ui
