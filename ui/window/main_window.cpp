#include "ui/window/main_window.h"

#include "core/advise/inbox_consent.h"
#include "core/base/text.h"
#include "core/load/templates.h"
#include "ui/files/add_files_dialog.h"
#include "ui/look/banner.h"
#include "ui/look/widgets.h"
#include "ui/start/new_project_dialog.h"
#include "ui/start/start_page.h"
#include "ui/window/progress.h"
#include "ui/window/workspace.h"

#include "core/store/synced_folders.h"
#include <QApplication>
#include <QBoxLayout>
#include <QDragEnterEvent>
#include <QFileDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QPointer>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>

namespace cupel::ui {
namespace {

constexpr const char* geometrySetting = "window/geometry";

QStringList localPaths(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    return paths;
}

} // namespace

MainWindow::MainWindow()
    : m_banner(new Banner), m_pages(new QStackedWidget), m_status(plainLabel()), m_lastEdit(new ElidedLabel)
{
    setWindowIcon(iconOf("cupel"));
    setAcceptDrops(true);
    auto* start = new StartPage;
    m_pages->addWidget(start);
    auto* column = new QVBoxLayout;
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_banner);
    column->addWidget(m_pages, 1);
    setCentralWidget(new QWidget);
    centralWidget()->setLayout(column);
    m_status->setObjectName("status");
    m_status->setContentsMargins(8, 0, 12, 0);
    statusBar()->addWidget(m_status);
    statusBar()->addWidget(m_lastEdit, 1);
    statusBar()->addPermanentWidget(new Progress);
    buildMenus();

    connect(start, &StartPage::newRequested, findChild<QAction*>("newProjectAction"), &QAction::trigger);
    connect(start, &StartPage::openRequested, findChild<QAction*>("openAction"), &QAction::trigger);
    connect(start, &StartPage::demoRequested, this, &MainWindow::openDemo);
    connect(start, &StartPage::waterDemoRequested, this, &MainWindow::openWaterDemo);
    connect(start, &StartPage::recentChosen, this, [this](const QString& path) { openProject(path, {}); });
    if (!restoreGeometry(QSettings().value(geometrySetting).toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(2, 28))); // Less a title bar.
    showProject(nullptr);
}

MainWindow::~MainWindow()
{
    QSettings().setValue(geometrySetting, saveGeometry());
    delete m_workspace;
}

void MainWindow::take(const QStringList& paths)
{
    QStringList files = paths;
    const auto project =
        std::ranges::find_if(paths, [](const QString& path) { return path.endsWith(".cupel", Qt::CaseInsensitive); });
    if (project != paths.end()) {
        files.removeAll(*project);
        openProject(*project, files);
    } else if (!files.isEmpty()) {
        m_workspace ? present(new AddFilesDialog(m_workspace->session(), files, m_workspace)) : askForNewProject(files);
    }
}

void MainWindow::openProject(const QString& path, const QStringList& filesToAdd)
{
    if (m_workspace && QFileInfo(path) == QFileInfo(m_workspace->session().project()->path()))
        return take(filesToAdd);
    struct Attempt {
        Result<ProjectPtr> project;
        bool isOnlyReadable = false;
        std::optional<Holder> holder;
    };
    m_opening.start(
        [path](Job&) {
            const Result<ProjectPtr> project = Project::open(path, Access::Write);
            return project ? Attempt{project}
                           : Attempt{project, Project::open(path, Access::Read).has_value(), holderOf(path)};
        },
        [this, path, filesToAdd](const Attempt& attempt) {
            attempt.isOnlyReadable ? offerToRead(path, attempt.project.error(), attempt.holder)
                                   : load([project = attempt.project] { return project; }, filesToAdd);
        });
}

void MainWindow::offerToRead(const QString& path, const Error& refusal, const std::optional<Holder>& holder)
{
    auto* box = new QMessageBox(QMessageBox::NoIcon, "Cupel", holder ? holder->describe() : refusal.text(),
                                QMessageBox::Cancel, this);
    box->setTextFormat(Qt::PlainText);
    const auto offer = [&](const char* name, const QString& text, const std::function<Result<ProjectPtr>()>& open) {
        QPushButton* button = box->addButton(text, QMessageBox::AcceptRole);
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, [this, open] { load(open, {}); });
        return button;
    };
    box->setDefaultButton(
        offer("openToRead", tr("Open to &read"), [path] { return Project::open(path, Access::Read); }));
    if (holder && holder->isOnAnotherComputer()) {
        box->setText(holder->describe() + ' ' +
                     (holder->process == 0
                          ? tr("Take it over only if nobody is working in it.")
                          : tr("Take it over only if that computer has stopped, or nobody is working there.")));
        offer("takeOver", tr("&Take over"),
              [path] { return takeOver(path).and_then([&] { return Project::open(path, Access::Write); }); });
    }
    present(box);
}

void MainWindow::askAboutInboxes(const std::vector<Vendor>& vendors)
{
    const QString path = m_workspace->session().project()->path();
    QStringList folders;
    for (const Vendor& vendor : vendors)
        folders << vendor.name + ": " + QDir::toNativeSeparators(inboxFolderOf(path, vendor));
    // It waits for a dialog to close, since that may be the vendor's own.
    if (QApplication::activeModalWidget() || std::exchange(m_askedInboxes, folders) == folders)
        return;
    confirm(m_workspace,
            tr("This project takes in the files of these folders by itself. Allow that only if they are meant for "
               "it.\n\n%1")
                .arg(folders.join('\n')),
            tr("&Allow"), [path, vendors] {
                for (const Vendor& vendor : vendors)
                    allowInbox(path, vendor);
            });
}

void MainWindow::loadDemo(Demo demo)
{
    const QString name = ++m_demoCount == 1 ? tr("Demo") : tr("Demo %1").arg(m_demoCount);
    load([path = m_demoFolder.filePath(name + ".cupel"), demo] { return createDemo(path, demo); }, {}, demo);
}

void MainWindow::askForNewProject(const QStringList& filesToAdd)
{
    auto* dialog = new NewProjectDialog(this);
    connect(dialog, &QDialog::accepted, this, [this, dialog, filesToAdd] {
        load([path = dialog->path(), name = dialog->templateName()] { return createProject(path, name); }, filesToAdd);
    });
    present(dialog);
}

void MainWindow::askForPaths(const QString& title, const QString& filter, int fileMode,
                             const std::function<void(const QStringList&)>& then)
{
    auto* dialog = new QFileDialog(this, title, {}, filter);
    dialog->setFileMode(static_cast<QFileDialog::FileMode>(fileMode));
    // Queued, so that a dialog which follows opens after this one has closed.
    connect(dialog, &QFileDialog::filesSelected, this, then, Qt::QueuedConnection);
    present(dialog);
}

void MainWindow::load(const std::function<Result<ProjectPtr>()>& open, const QStringList& filesToAdd,
                      std::optional<Demo> demo)
{
    struct Opened {
        ProjectPtr project;
        QString warning;
    };
    const auto enter = [this, filesToAdd, demo](const ProjectPtr& project, const QString& warning) {
        showProject(project);
        if (demo)
            m_banner->say({tr("This copy of the demo goes away when Cupel closes.") + ' ' +
                           (demo == Demo::Soil
                                ? tr("Drag what needs mapping onto a column, then click a value in Gold.")
                                : tr("Click a value of zinc to see it on its PDF page, then look at the QC tab."))},
                          Severity::Valid);
        else
            StartPage::remember(project->path());
        if (!warning.isEmpty())
            m_banner->say({warning}, Severity::Warning);
        take(filesToAdd);
    };
    m_opening.start(
        [open, demo](Job&) -> Result<Opened> {
            CUPEL_ASSIGN(const ProjectPtr project, open());
            return Opened{project, demo ? QString() : warningAboutFolder(project->path())};
        },
        [this, enter](const Result<Opened>& outcome) {
            if (!outcome)
                return m_banner->say({outcome.error().text()}, Severity::Fatal);
            leaveProject([enter, opened = *outcome] { enter(opened.project, opened.warning); });
        });
}

void MainWindow::showProject(const ProjectPtr& project)
{
    delete std::exchange(m_workspace, nullptr);
    m_banner->hide();
    m_lastEdit->clear();
    m_askedInboxes.clear();
    setWindowTitle(project ? QFileInfo(project->path()).completeBaseName() +
                                 (project->isWritable() ? QString() : ' ' + tr("(read only)")) + " — Cupel"
                           : "Cupel");
    findChild<QToolBar*>()->setVisible(project != nullptr);
    statusBar()->setVisible(project != nullptr);
    if (project) {
        m_workspace = new Workspace(project, m_pages);
        m_pages->setCurrentIndex(m_pages->addWidget(m_workspace));
        const Session* session = &m_workspace->session();
        connect(session, &Session::announced, m_banner, &Banner::say);
        connect(session, &Session::readingsChanged, this, [this] {
            m_banner->offer(tr("Read them again"), [session = QPointer(&m_workspace->session())] {
                if (session)
                    session->rereadChanged();
            });
        });
        connect(session, &Session::filesMisencoded, this, [this](const std::vector<IngestRequest>& requests) {
            qsizetype files = 0;
            for (const IngestRequest& request : requests)
                files += request.paths.size();
            m_banner->offer(files == 1 ? tr("Read it as Windows-1252")
                                       : tr("Read these %1 as Windows-1252").arg(grouped(files)),
                            [open = QPointer(&m_workspace->session()), requests] {
                                if (open)
                                    open->ingestAs(requests, "windows-1252");
                            });
        });
        connect(session, &Session::projectViewChanged, this, &MainWindow::showState);
        connect(session, &Session::inboxesNeedConsent, this, &MainWindow::askAboutInboxes);
        connect(session, &Session::edited, this, [this](const QString& name) {
            m_banner->hide();
            m_lastEdit->setLine(name);
            showState();
        });
    }
    showState();
}

void MainWindow::showState()
{
    for (QAction* action : m_projectActions)
        action->setEnabled(m_workspace != nullptr);
    const History history = m_workspace ? m_workspace->session().project()->history() : History();
    for (const auto& [action, name, text] :
         {std::tuple(m_undo, history.undoName, tr("&Undo")), std::tuple(m_redo, history.redoName, tr("&Redo"))}) {
        action->setEnabled(!name.isEmpty());
        action->setText(name.isEmpty() ? text : text + ": " + withoutMnemonics(name));
        action->setToolTip(plainToolTip(QString(text).remove('&') + (name.isEmpty() ? "" : ": " + name)));
    }
    const ProjectViewPtr projectView = m_workspace ? m_workspace->session().projectView() : nullptr;
    QStringList parts;
    if (projectView && !projectView->scope.empty())
        parts << projectView->review.describeRecords() << projectView->review.describeUnmapped();
    if (!parts.isEmpty() && projectView->scope.size() < projectView->silver().scope.size())
        parts.prepend(tr("Only the selected deliveries"));
    if (projectView && projectView->review.conflicts > 0)
        parts << counted(projectView->review.conflicts, tr("%1 conflict"), tr("%1 conflicts"));
    m_status->setText(parts.join("   |   "));
}

void MainWindow::leaveProject(const std::function<void()>& then)
{
    if (m_workspace && m_workspace->session().hasLongWork())
        confirm(this, tr("Files are still being added or exported. Closing the project cancels that."), tr("Close"),
                then);
    else
        then();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (!m_workspace || !m_workspace->session().hasLongWork())
        return;
    event->ignore();
    leaveProject([this] {
        showProject(nullptr);
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!localPaths(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    take(localPaths(*event->mimeData()));
}

} // namespace cupel::ui
