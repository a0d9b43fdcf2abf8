#pragma once

#include "core/advise/steps/next_steps.h"
#include "ui/session/session.h"
#include <QFrame>

class QBoxLayout;
class QLabel;
class QPushButton;
class QScrollArea;
class QToolButton;

namespace cupel::ui {

/// What stands between the files and a release, each with its buttons. It blocks nothing, and is hidden while there is
/// nothing.
class StepsPane : public QFrame {
    Q_OBJECT

public:
    explicit StepsPane(Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void findSteps();
    void showSteps();
    /// Keeps a step from being taken twice, or on data that has changed since.
    void enableIfCurrent();
    void fitHeight();
    QBoxLayout* addRow(const QString& text, bool isSure);
    void addStep(const NextStep& step);
    /// What no step settles, in all deliveries.
    void addBlockers();
    /// Opens the dialog in which a steward can do it otherwise. Empty if there is none.
    std::function<void()> changerOf(const NextStep& step);
    void acceptSure();

    Session& m_session;
    /// What the steps are of.
    SnapshotPtr m_snapshot;
    std::vector<NextStep> m_steps;
    QLabel* m_title;
    QPushButton* m_acceptSure;
    QToolButton* m_fold;
    QScrollArea* m_area;
    LatestTask m_finding{this};
};

} // namespace cupel::ui
