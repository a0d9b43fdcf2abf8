#include "core/engine/load/catalog_folder.h"
#include "core/engine/load/load.h"
#include "core/release/verify.h"
#include "core/store/sharing.h"
#include "core/write/catalog_export.h"
#include "ui/board/board.h"
#include "ui/catalog/catalog_dialog.h"
#include "ui/deliveries/deliveries_pane.h"
#include "ui/export/export_dialog.h"
#include "ui/export/publish_dialog.h"
#include "ui/export/release_dialog.h"
#include "ui/findings/reconcile_dialog.h"
#include "ui/gold/rule_dialog.h"
#include "ui/gold/summary_dialog.h"
#include "ui/grid/grid_pane.h"
#include "ui/help/manual_window.h"
#include "ui/layers/layer_tabs.h"
#include "ui/lineage/find_dialog.h"
#include "ui/lineage/lineage_pane.h"
#include "ui/look/widgets.h"
#include "ui/overview/overview_dialog.h"
#include "ui/window/main_window.h"
#include "ui/window/workspace.h"

#include <QDate>
#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

namespace cupel::ui {
namespace {

constexpr const char* darkSetting = "window/dark";

void showText(QWidget* parent, const QString& title, const QString& text)
{
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, text, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    present(box);
}

void applyWithNotices(Session& session, const Command& command)
{
    session.apply(command, [&session](const Result<Report>& report) {
        report ? Q_EMIT session.announced(report->notices, Severity::Warning) : session.announceError(report.error());
    });
}

/// With no table, the file is a reference table.
void loadFile(Session& session, const QString& table, const QString& path)
{
    const auto load = [table, path, dataset = session.dataset(), project = session.project()](Edit& edit) -> Status {
        if (table.isEmpty())
            return loadReference(edit, {dataset, QFileInfo(path).completeBaseName(), path});
        if (table != Decision::table)
            return loadTable(edit, {dataset, table, path});
        Job job;
        CUPEL_ASSIGN(const SnapshotPtr snapshot, project->snapshot(dataset, job));
        return loadDecisions(edit, *snapshot->silver, {dataset, table, path});
    };
    applyWithNotices(session, load);
}

} // namespace

void MainWindow::buildMenus()
{
    QToolBar* bar = addToolBar(tr("Toolbar"));
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->toggleViewAction()->setVisible(false);
    buildFileMenu(*menuBar()->addMenu(tr("&File")), *bar);
    buildEditMenu(*menuBar()->addMenu(tr("&Edit")), *bar);
    buildViewMenu(*menuBar()->addMenu(tr("&View")));
    bar->addSeparator();
    bar->addActions({findChild<QAction*>("overviewAction"), findChild<QAction*>("findSampleAction")});
    QMenu* data = menuBar()->addMenu(tr("&Data"));
    m_projectActions << data->menuAction();
    connect(data, &QMenu::aboutToShow, this, [this, data] { fillDataMenu(*data); });
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    const auto showManual = [this] {
        ManualWindow* manual = findChild<ManualWindow*>() ? findChild<ManualWindow*>() : new ManualWindow(this);
        manual->show();
        manual->raise();
        manual->activateWindow();
    };
    help->addAction(tr("&Manual"), QKeySequence::HelpContents, this, showManual)->setObjectName("manualAction");
    help->addAction(tr("&Keys"), this, [this] {
        showText(this, tr("Keys"),
                 tr("Ctrl+M goes to the attributes. There, Enter maps the selected ones and Delete unmaps them.\n\n"
                    "Enter on a canonical column edits it. Holding Ctrl during a drop keeps the attribute's other "
                    "columns.\n\n"
                    "Ctrl+1 to Ctrl+6 choose a tab. In a tab, Ctrl+F finds, Ctrl+Shift+F filters and Ctrl+C copies.\n\n"
                    "Ctrl+G finds a sample. Enter on a row of a summary opens its values.\n\n"
                    "The Menu key offers what a right click does."));
    });
    help->addAction(tr("&About Cupel"), this, [this] {
        showText(this, tr("About Cupel"), tr("Cupel %1, built with Qt %2.").arg(CUPEL_VERSION, qVersion()));
    });

    auto* space = new QWidget;
    space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(space);
    auto* exportAction = findChild<QAction*>("exportAction");
    bar->addAction(findChild<QAction*>("releaseAction"));
    bar->addAction(exportAction);
    bar->widgetForAction(exportAction)->setProperty("primary", true);
}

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
    menu.addAction(tr("Try the &demo"), this, &MainWindow::openDemo);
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
        present(new ExportDialog(m_workspace->session(), m_workspace));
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
        if (m_workspace->session().outlook())
            present(new ReleaseDialog(m_workspace->session(), m_workspace));
    });
    release->setIcon(iconOf("check"));
    release->setIconText(tr("Release"));
    addProjectAction(menu, "publishAction", tr("P&ublish as a pipeline…"), {}, [this] {
        if (m_workspace->session().outlook())
            present(new PublishDialog(m_workspace->session(), m_workspace));
    });
    addProjectAction(menu, "verifyAction", tr("&Verify the project"), {}, [this] {
        m_workspace->session().runAfterEdits(tr("Verifying"), [](Project& project, Job& job) -> Result<QString> {
            CUPEL_ASSIGN(const Verification found, verifyProject(project.path(), job));
            if (!found.damage.isEmpty())
                return fail(found.damage.mid(0, 5).join(' '),
                            tr("Try “Repair the project”, or restore it from a copy."));
            return (QStringList{found.summary, tr("Nothing is damaged.")} + found.differences).join(' ');
        });
    });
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
            applyWithNotices(session, [folder = paths.value(0), project = session.project()](Edit& edit) {
                return loadCatalogFolder(edit, *project, folder);
            });
        });
    });
    addProjectAction(menu, "saveTemplateAction", tr("Save as a &template…"), {}, [this] {
        auto* dialog = new QInputDialog(m_workspace);
        dialog->setWindowTitle(tr("Save as a template"));
        dialog->setLabelText(
            tr("A new project can start with these columns, rules and mappings. Name of the template:"));
        connect(dialog, &QInputDialog::textValueSelected, m_workspace, [this](const QString& name) {
            m_workspace->session().runAfterEdits(tr("Saving"), [name](Project& project, Job& job) {
                return saveTemplate(project, name.trimmed(), job).map([](const QString& folder) {
                    return tr("Saved the template in %1.").arg(folder);
                });
            });
        });
        present(dialog);
    });
}

void MainWindow::buildEditMenu(QMenu& menu, QToolBar& bar)
{
    m_undo = addProjectAction(menu, "undoAction", {}, QKeySequence::Undo,
                              [this] { m_workspace->session().step(Direction::Undo); });
    m_redo = addProjectAction(menu, "redoAction", {}, {}, [this] { m_workspace->session().step(Direction::Redo); });
    m_redo->setShortcuts({tr("Ctrl+Y"), tr("Ctrl+Shift+Z")});
    m_undo->setIcon(iconOf("undo"));
    m_undo->setIconText(tr("Undo"));
    m_redo->setIcon(iconOf("redo"));
    m_redo->setIconText(tr("Redo"));
    bar.addSeparator();
    bar.addActions({m_undo, m_redo});
    menu.addSeparator();
    addProjectAction(menu, "copyAction", tr("&Copy"), QKeySequence::Copy,
                     [this] { m_workspace->tabs().currentPane().copy(false); });
    addProjectAction(menu, "copyHeadingsAction", tr("Copy with &headings"), tr("Ctrl+Shift+C"),
                     [this] { m_workspace->tabs().currentPane().copy(true); });
    addProjectAction(menu, "findAction", tr("&Find"), QKeySequence::Find,
                     [this] { m_workspace->tabs().currentPane().focusFind(); });
    addProjectAction(menu, "filterAction", tr("F&ilter"), tr("Ctrl+Shift+F"),
                     [this] { m_workspace->tabs().currentPane().focusFilter(); });
    menu.addSeparator();
    addProjectAction(menu, "copyLineageAction", tr("Copy &lineage"), tr("Ctrl+Shift+L"),
                     [this] { m_workspace->findChild<LineagePane*>()->copy(); });
    QAction* find = addProjectAction(menu, "findSampleAction", tr("Find a &sample…"), tr("Ctrl+G"), [this] {
        if (m_workspace->session().outlook())
            present(new FindDialog(m_workspace->session(), m_workspace));
    });
    find->setIcon(iconOf("search"));
    find->setIconText(tr("Find a sample"));
}

void MainWindow::buildViewMenu(QMenu& menu)
{
    addProjectAction(menu, "attributesAction", tr("&Attributes"), tr("Ctrl+M"),
                     [this] { m_workspace->board().focusAttributes(); });
    const QStringList tabs{tr("&Source"), tr("&Bronze"), tr("Si&lver"), tr("&Gold"), tr("&Findings"), tr("S&QL")};
    for (int tab = 0; tab < tabs.size(); ++tab)
        addProjectAction(menu, "tabAction", tabs[tab], tr("Ctrl+%1").arg(tab + 1), [this, tab] {
            m_workspace->tabs().setCurrentIndex(tab);
            m_workspace->tabs().currentPane().view().setFocus();
        });
    QAction* overview =
        addProjectAction(menu, "overviewAction", tr("&Overview: profiles, mappings, vendors…"), tr("Ctrl+7"), [this] {
            if (m_workspace->session().outlook())
                present(new OverviewDialog(m_workspace->session(), m_workspace));
        });
    overview->setIcon(iconOf("table"));
    overview->setIconText(tr("Overview"));
    menu.addSeparator();
    addProjectAction(menu, "refreshAction", tr("&Update the previews"), QKeySequence::Refresh,
                     [this] { m_workspace->session().refresh(); });
    addProjectAction(menu, "resetPanesAction", tr("&Reset the panes"), {}, [this] { m_workspace->resetSizes(); });
    QAction* dark = menu.addAction(tr("&Dark colours"));
    dark->setCheckable(true);
    dark->setChecked(isDarkTheme());
    connect(dark, &QAction::toggled, this, [](bool isDark) {
        QSettings().setValue(darkSetting, isDark);
        applyTheme(isDark);
    });
}

void MainWindow::fillDataMenu(QMenu& menu)
{
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    const OutlookPtr outlook = m_workspace->session().outlook();
    menu.addAction(tr("&New canonical column…"), &m_workspace->board(), &Board::addColumn);
    menu.addAction(tr("&Create columns for all that needs mapping"), &m_workspace->board(),
                   &Board::createColumnsForUnmapped)
        ->setEnabled(outlook && !outlook->review.unmapped.empty());
    menu.addAction(tr("&Accept the confident suggestions"), &m_workspace->board(), &Board::acceptSuggestions)
        ->setEnabled(outlook && !outlook->review.unmapped.empty());
    menu.addAction(tr("&Ignore all that needs mapping"), &m_workspace->board(), &Board::ignoreUnmapped)
        ->setEnabled(outlook && !outlook->review.unmapped.empty());
    menu.addSeparator();
    Session* session = &m_workspace->session();
    menu.addAction(tr("New &summary…"), this,
                   [this, session] { present(new SummaryDialog(*session, {}, m_workspace)); })
        ->setEnabled(outlook != nullptr);
    menu.addAction(tr("New rule across c&olumns…"), this,
                   [this, session] { present(new RuleDialog(*session, m_workspace)); });
    menu.addAction(tr("&Rules and tables…"), this,
                   [this, session] { present(new TablesDialog(*session, m_workspace)); });
    menu.addAction(tr("&Duplicates, history and retention…"), this,
                   [this, session] { present(new DatasetDialog(*session, m_workspace)); });
    menu.addAction(tr("Reconcile &two sources…"), this,
                   [this, session] { present(new ReconcileDialog(*session, m_workspace)); });
    QMenu* load = menu.addMenu(tr("&Load from a file"));
    for (const QString& table : QStringList{QString()} + loadableTables()) {
        load->addAction(
            table.isEmpty() ? tr("A reference table, named as its file…") : table + QChar(u'…'), this,
            [this, session, table] {
                askForPaths(tr("Load %1").arg(table), {}, QFileDialog::ExistingFile,
                            [session, table](const QStringList& paths) { loadFile(*session, table, paths.value(0)); });
            });
    }
    menu.addSeparator();
    m_workspace->deliveries().addActionsTo(menu);
}

QAction* MainWindow::addProjectAction(QMenu& menu, const char* name, const QString& text, const QKeySequence& keys,
                                      const std::function<void()>& act)
{
    QAction* action = menu.addAction(text, keys, this, act);
    action->setObjectName(name);
    m_projectActions << action;
    return action;
}

bool prefersDarkTheme()
{
    return QSettings().value(darkSetting, QPalette().color(QPalette::Window).lightness() < 128).toBool();
}

} // namespace cupel::ui
