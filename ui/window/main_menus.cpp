#include "core/load/load.h"
#include "ui/board/board.h"
#include "ui/catalog/catalog_dialog.h"
#include "ui/deliveries/deliveries_pane.h"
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

#include "core/load/catalog_table.h"
#include "ui/outputs/output_dialog.h"
#include "ui/quality/quality_dialog.h"
#include "ui/quality/roles_dialog.h"
#include <QApplication>
#include <QFileDialog>
#include <QFileInfo>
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

/// With no table, the file is a reference table.
void loadFile(Session& session, const QString& table, const QString& path)
{
    const auto load = [table, path, dataset = session.dataset(), project = session.project()](Edit& edit) -> Status {
        if (table.isEmpty())
            return loadReference(edit, {dataset, QFileInfo(path).completeBaseName(), path});
        return loadRows(edit, *project, {dataset, table, path});
    };
    session.applyWithNotices(load);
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
    const auto showHelp = [this] {
        showManual(this, m_workspace ? m_workspace->manualPageFor(QApplication::focusWidget()) : "first-project.md");
    };
    help->addAction(tr("&Manual"), QKeySequence::HelpContents, this, showHelp)->setObjectName("manualAction");
    help->addAction(tr("&Keys"), this, [this] {
        showText(this, tr("Keys"),
                 tr("Ctrl+M goes to the attributes. There, Enter maps the selected ones and Delete unmaps them.\n\n"
                    "Enter on a canonical column edits it. Holding Ctrl during a drop keeps the attribute's other "
                    "columns.\n\n"
                    "Ctrl+1 to Ctrl+6 choose a tab, and Ctrl+8 that of QC. In a tab, Ctrl+F finds, Ctrl+Shift+F "
                    "filters and Ctrl+C copies.\n\n"
                    "Alt+Down opens a column's filter. Ctrl+G finds a record by its key. Enter on a row of a summary "
                    "opens its values.\n\n"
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
    QAction* find = addProjectAction(menu, "findSampleAction", tr("Find by &key…"), tr("Ctrl+G"), [this] {
        if (m_workspace->session().projectView())
            present(new FindDialog(m_workspace->session(), m_workspace));
    });
    find->setIcon(iconOf("search"));
    find->setIconText(tr("Find by key"));
}

void MainWindow::buildViewMenu(QMenu& menu)
{
    addProjectAction(menu, "attributesAction", tr("&Attributes"), tr("Ctrl+M"), [this] {
        m_workspace->foldBoard(false);
        m_workspace->board().focusAttributes();
    });
    const QStringList tabs{tr("&Source"), tr("&Bronze"), tr("Si&lver"), tr("&Gold"), tr("&Findings"), tr("S&QL")};
    for (int tab = 0; tab < tabs.size(); ++tab)
        addProjectAction(menu, "tabAction", tabs[tab], tr("Ctrl+%1").arg(tab + 1), [this, tab] {
            m_workspace->tabs().setCurrentIndex(tab);
            m_workspace->tabs().currentPane().takeFocus();
        });
    addProjectAction(menu, "qcAction", tr("Q&C"), tr("Ctrl+8"), [this, tab = tabs.size()] {
        if (m_workspace->tabs().isTabVisible(static_cast<int>(tab))) {
            m_workspace->tabs().setCurrentIndex(static_cast<int>(tab));
            m_workspace->tabs().currentPane().takeFocus();
        } else if (m_workspace->session().projectView()) {
            present(new RolesDialog(m_workspace->session(), m_workspace));
        }
    });

    QAction* overview =
        addProjectAction(menu, "overviewAction", tr("&Overview: profiles, mappings, vendors…"), tr("Ctrl+7"), [this] {
            if (m_workspace->session().projectView())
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
    const ProjectViewPtr projectView = m_workspace->session().projectView();
    menu.addAction(tr("&New canonical column…"), &m_workspace->board(), &Board::addColumn);
    menu.addAction(tr("&Create columns for all that needs mapping"), &m_workspace->board(),
                   &Board::createColumnsForUnmapped)
        ->setEnabled(projectView && !projectView->review.unmapped.empty());
    menu.addAction(tr("&Accept the confident suggestions"), &m_workspace->board(), &Board::acceptSuggestions)
        ->setEnabled(projectView && !projectView->review.unmapped.empty());
    menu.addAction(tr("&Ignore all that needs mapping"), &m_workspace->board(), &Board::ignoreUnmapped)
        ->setEnabled(projectView && !projectView->review.unmapped.empty());
    menu.addSeparator();
    Session* session = &m_workspace->session();
    menu.addAction(tr("New &summary…"), this,
                   [this, session] { present(new SummaryDialog(*session, {}, m_workspace)); })
        ->setEnabled(projectView != nullptr);
    menu.addAction(tr("New o&utput…"), this, [this, session] { present(new OutputDialog(*session, {}, m_workspace)); })
        ->setEnabled(projectView != nullptr);
    menu.addAction(tr("New rule across c&olumns…"), this,
                   [this, session] { present(new RuleDialog(*session, m_workspace)); });
    menu.addAction(tr("&Rules and tables…"), this,
                   [this, session] { present(new TablesDialog(*session, m_workspace)); });
    menu.addAction(tr("&Duplicates, history and retention…"), this,
                   [this, session] { present(new DatasetDialog(*session, m_workspace)); });
    menu.addAction(tr("Reconcile &two sources…"), this,
                   [this, session] { present(new ReconcileDialog(*session, m_workspace)); });
    menu.addSeparator();
    addQualityActions(menu, *session, m_workspace);
    menu.addSeparator();
    QMenu* load = menu.addMenu(tr("&Load from a file"));
    for (const QString& table : QStringList{QString()} + loadableTables()) {
        load->addAction(
            table.isEmpty() ? tr("A reference table, named as its file…")
                            : (catalogTable(table) ? catalogTable(table)->title : tr("Decisions")) + QChar(u'…'),
            this, [this, session, table] {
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
