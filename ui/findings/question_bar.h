#pragma once

#include "ui/session/session.h"

#include <QFrame>

class QHBoxLayout;
class QLabel;

namespace cupel::ui {

/// Asks, one at a time, what Cupel will not guess. It blocks nothing, and is hidden while there is nothing to ask.
class QuestionBar : public QFrame {
    Q_OBJECT

public:
    explicit QuestionBar(Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();
    void addButton(const QString& text, const std::function<void()>& act);

    Session& m_session;
    QLabel* m_text;
    QHBoxLayout* m_buttons;
    /// Those that the steward has put off, until the project is opened again.
    QStringList m_postponed;
};

} // namespace cupel::ui
