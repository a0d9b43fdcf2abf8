#include "core/load/catalog_folder.h"
#include "core/store/sharing.h"
#include "core/write/catalog_export.h"
#include "ui/export/export_dialog.h"
#include "ui/export/publish_dialog.h"
#include "ui/export/release_dialog.h"
#include "ui/gold/gold_tab.h"
#include "ui/look/widgets.h"
#include "ui/window/main_window.h"
#include "ui/window/workspace.h"

#include <QDate>
#include <QFileDialog>
#include <QFileInfo>
#include <QMenu>
#include <QToolBar>

namespace cupel::ui {

void MainWindow::buildFileMenu(QMenu& menu, QToolBar& bar)
{
    const auto takePaths = [this](const QStringList& paths) { take(paths); };
    menu.addAction(tr("&New project…"), QKeySequence::New, this, [this] { askForNewProject({}); })
        ->setObjectName("newProjectAction");
    menu.addAction(tr("&Open project…"), QKeySequence::Open, this,
                   [this] {
                       askForPaths(tr("Open project"), tr("Cupel projects (*.cupel);;All files (*)"),
                                   QFileDialog::ExistingFile,
                                   [this](const QStringList& paths) { openProject(paths.value(0), {}); });
                   })
        ->setObjectName("openAction");
    menu.addAction(tr("Try the soil &demo"), this, &MainWindow::openDemo);
    menu.addAction(tr("Try the &water demo"), this, &MainWindow::openWaterDemo);
    menu.addSeparator();
    QAction* add = addProjectAction(menu, "addFilesAction", tr("&Add files…"), tr("Ctrl+I"), [this, takePaths] {
        askForPaths(tr("Add files"), {}, QFileDialog::ExistingFiles, takePaths);
    });
    add->setIcon(iconOf("add-files"));
    add->setIconText(tr("Add files"));
    bar.addAction(add);
    addProjectAction(menu, "addFolderAction", tr("Add a &folder…"), {},
                     [this, takePaths] { askForPaths(tr("Add a folder"), {}, QFileDialog::Directory, takePaths); });
    QAction* exportAction = addProjectAction(menu, "exportAction", tr("&Export…"), tr("Ctrl+Shift+E"), [this] {
        auto* dialog = new ExportDialog(m_workspace->session(), m_workspace);
        if (const auto* gold = m_workspace->findChild<GoldTab*>(); gold->isVisible() && gold->chosen() != "gold")
            dialog->choose(gold->chosen());
        present(dialog);
    });
    exportAction->setIcon(iconOf("export", Tone::OnAccent));
    exportAction->setIconVisibleInMenu(false);
    exportAction->setIconText(tr("Export"));
    addReleaseActions(menu);
    addCatalogActions(menu);
    menu.addSeparator();
    addProjectAction(menu, "closeAction", tr("&Close project"), tr("Ctrl+W"),
                     [this] { leaveProject([this] { showProject(nullptr); }); });
    menu.addAction(tr("&Quit"), tr("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::addReleaseActions(QMenu& menu)
{
    QAction* release = addProjectAction(menu, "releaseAction", tr("&Review and release…"), tr("Ctrl+Shift+R"), [this] {
        if (m_workspace->session().projectView())
            present(new ReleaseDialog(m_workspace->session(), m_workspace));
    });
    release->setIcon(iconOf("check"));
    release->setIconText(tr("Release"));
    addProjectAction(menu, "publishAction", tr("P&ublish as a pipeline…"), {}, [this] {
        if (m_workspace->session().projectView())
            present(new PublishDialog(m_workspace->session(), m_workspace));
    });
    addProjectAction(menu, "verifyAction", tr("&Verify the project"), {}, [this] { m_workspace->session().verify(); });
    addProjectAction(menu, "repairAction", tr("Re&pair the project"), {}, [this] { m_workspace->session().repair(); });
    addProjectAction(menu, "backUpAction", tr("&Back up…"), {}, [this] {
        const QString name = QFileInfo(m_workspace->session().project()->path()).completeBaseName() + '-' +
                             QDate::currentDate().toString(Qt::ISODate) + ".cupel";
        askWhereToSave(m_workspace, tr("Back up"), name, tr("Cupel projects (*.cupel)"), [this](const QString& path) {
            m_workspace->session().runAfterEdits(tr("Backing up"), [path](Project& project, Job&) {
                return backUp(project.path(), path).map([&] { return tr("Saved a copy as %1.").arg(path); });
            });
        });
    });
}

void MainWindow::addCatalogActions(QMenu& menu)
{
    menu.addSeparator();
    addProjectAction(menu, "exportCatalogAction", tr("Export the catalog to a folder…"), {}, [this] {
        askForPaths(tr("Export the catalog"), {}, QFileDialog::Directory, [this](const QStringList& paths) {
            m_workspace->session().runAfterEdits(tr("Exporting"),
                                                 [folder = paths.value(0)](Project& project, Job& job) {
                                                     return exportCatalog(project, folder, job).map([&] {
                                                         return tr("Saved the catalog in %1.").arg(folder);
                                                     });
                                                 });
        });
    });
    addProjectAction(menu, "loadCatalogAction", tr("Load a catalog from a folder…"), {}, [this] {
        askForPaths(tr("Load a catalog"), {}, QFileDialog::Directory, [this](const QStringList& paths) {
            Session& session = m_workspace->session();
            session.applyWithNotices([folder = paths.value(0), project = session.project()](Edit& edit) {
                return loadCatalogFolder(edit, *project, folder);
            });
        });
    });
    addProjectAction(menu, "saveTemplateAction", tr("Save as a &template…"), {}, [this] {
        const auto save = [this](const QString& name) {
            m_workspace->session().runAfterEdits(tr("Saving"), [name](Project& project, Job& job) {
                return saveTemplate(project, name, job).map([](const QString& folder) {
                    return tr("Saved the template in %1.").arg(folder);
                });
            });
        };
        askForName(m_workspace, tr("Save as a template"),
                   tr("A new project can start with these columns, rules and mappings. Name of the template:"), save);
    });
}

} // namespace cupel::ui
