#include "ui/export/publish_dialog.h"

#include "ui/look/widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

namespace cupel::ui {
namespace {

constexpr const char* engineSetting = "publish/engine";

} // namespace

PublishDialog::PublishDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_engine(new QComboBox), m_folder(new QLineEdit)
{
    setObjectName("publishDialog");
    setWindowTitle(tr("Publish"));
    setMinimumWidth(560);
    m_engine->setObjectName("publishEngine");
    m_engine->addItems({"DuckDB", "Spark"});
    m_engine->setCurrentIndex(QSettings().value(engineSetting).toInt() == 1 ? 1 : 0);
    const QFileInfo project(session.project()->path());
    m_folder->setObjectName("publishFolder");
    m_folder->setText(project.absoluteDir().filePath(project.completeBaseName() + "-pipeline"));
    QLabel* summary = paragraph();
    summary->setText(
        tr("Writes the catalog, bronze, silver and the SQL with which engineers build this same gold on their own "
           "machines, and add files to it. Publishing to the same folder again brings it up to date."));
    setTone(summary, Tone::Muted);

    auto* browse = new QPushButton(tr("&Choose…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        auto* dialog = new QFileDialog(this, tr("Publish to"), m_folder->text());
        dialog->setFileMode(QFileDialog::Directory);
        connect(dialog, &QFileDialog::fileSelected, m_folder, &QLineEdit::setText);
        present(dialog);
    });
    auto* place = new QHBoxLayout;
    place->addWidget(m_folder, 1);
    place->addWidget(browse);
    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 12);
    form->addRow(tr("&Engine"), m_engine);
    form->addRow(tr("Folder"), place);
    form->addRow(summary);
    form->addRow(dialogButtons(this, tr("Publish")));
    connect(m_folder, &QLineEdit::textChanged, this, [this](const QString& folder) {
        findChild<QPushButton*>("accept")->setEnabled(!folder.trimmed().isEmpty());
    });
}

Engine PublishDialog::engine() const
{
    return static_cast<Engine>(m_engine->currentIndex());
}

void PublishDialog::accept()
{
    QSettings().setValue(engineSetting, m_engine->currentIndex());
    m_session.runAfterEdits(tr("Publishing"),
                            [dataset = m_session.dataset(), engine = engine(),
                             folder = m_folder->text().trimmed()](Project& project, Job& job) -> Result<QString> {
                                CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(dataset, job));
                                return publish(project, snapshot, engine,
                                               QFileInfo(project.path()).dir().absoluteFilePath(folder), job);
                            });
    QDialog::accept();
}

} // namespace cupel::ui
