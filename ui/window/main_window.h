#pragma once

#include "core/engine/project.h"
#include "core/store/sharing.h"
#include "ui/session/task.h"

#include "core/load/templates.h"
#include <QMainWindow>
#include <QTemporaryDir>

class QLabel;
class QStackedWidget;

namespace cupel::ui {

class Banner;
class ElidedLabel;
class Workspace;

/// As the steward last chose, or else as the desktop is.
bool prefersDarkTheme();

/// Opens and closes projects, and assembles the start page or the workspace. main_menus.cpp has its menus.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Opens the project among `paths`, if there is one, and offers to add the rest to it.
    void take(const QStringList& paths);
    void openDemo() { loadDemo(Demo::Soil); }
    void openWaterDemo() { loadDemo(Demo::Water); }

    /// Null while no project is open.
    Workspace* workspace() const { return m_workspace; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildMenus();
    void buildFileMenu(QMenu& menu, QToolBar& bar);
    void addReleaseActions(QMenu& menu);
    void addCatalogActions(QMenu& menu);
    void buildEditMenu(QMenu& menu, QToolBar& bar);
    void buildViewMenu(QMenu& menu);
    void fillDataMenu(QMenu& menu);
    QAction* addProjectAction(QMenu& menu, const char* name, const QString& text, const QKeySequence& keys,
                              const std::function<void()>& act);

    void openProject(const QString& path, const QStringList& filesToAdd);
    void offerToRead(const QString& path, const Error& refusal, const std::optional<Holder>& holder);
    void askAboutInboxes(const std::vector<Vendor>& vendors);
    void askForNewProject(const QStringList& filesToAdd);
    void askForPaths(const QString& title, const QString& filter, int fileMode,
                     const std::function<void(const QStringList&)>& then);
    void loadDemo(Demo demo);
    void load(const std::function<Result<ProjectPtr>()>& open, const QStringList& filesToAdd,
              std::optional<Demo> demo = {});
    /// Asks first if that would cancel work.
    void leaveProject(const std::function<void()>& then);
    void showProject(const ProjectPtr& project);
    void showState();

    Banner* m_banner;
    QStackedWidget* m_pages;
    Workspace* m_workspace = nullptr;
    QLabel* m_status;
    ElidedLabel* m_lastEdit;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    QList<QAction*> m_projectActions;
    QTemporaryDir m_demoFolder;
    int m_demoCount = 0;
    /// So that a refusal is not asked again while the project is open.
    QStringList m_askedInboxes;
    LatestTask m_opening{this};
};

} // namespace cupel::ui
