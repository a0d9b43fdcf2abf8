#pragma once

#include <QWidget>

class QLabel;
class QListWidget;

namespace cupel::ui {

/// What the window shows while no project is open.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage();

    static void remember(const QString& projectPath);

Q_SIGNALS:
    void newRequested();
    void openRequested();
    void demoRequested();
    void waterDemoRequested();
    void recentChosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLabel* m_recentTitle;
    QListWidget* m_recent;
};

} // namespace cupel::ui
