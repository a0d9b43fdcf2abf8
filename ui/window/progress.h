#pragma once

#include "ui/session/task.h"

#include <QWidget>

class QLabel;
class QProgressBar;

namespace cupel::ui {

/// Shows the oldest labelled task that has run for a moment, with a button to cancel it.
class Progress : public QWidget {
    Q_OBJECT

public:
    Progress();

private:
    void poll();

    QLabel* m_label;
    QProgressBar* m_bar;
    TaskPtr m_task;
};

} // namespace cupel::ui
