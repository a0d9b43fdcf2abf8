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
    : QDialog(parent), m_session(session), m_engine(new QComboBox), m_folder(new QLineEdit), m_summary(paragraph())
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
    m_summary->setObjectName("publishSummary");
    m_summary->setAlignment(Qt::AlignTop);
    m_summary->setMinimumHeight(fontMetrics().height() * 5);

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
    form->addRow(m_summary);
    form->addRow(dialogButtons(this, tr("Publish")));
    m_accept = findChild<QPushButton*>("accept");
    connect(m_engine, &QComboBox::currentIndexChanged, this, &PublishDialog::describe);
    connect(m_folder, &QLineEdit::textChanged, this, &PublishDialog::describe);
    connect(&session, &Session::projectViewChanged, this, &PublishDialog::describe);
    describe();
}

Engine PublishDialog::engine() const
{
    return static_cast<Engine>(m_engine->currentIndex());
}

void PublishDialog::describe()
{
    QStringList rules = unpublishableRules(m_session.projectView()->silver(), engine());
    if (constexpr int most = 6; rules.size() > most)
        rules = rules.first(most) << tr("and %1 more").arg(rules.size() - most);
    m_summary->setText(rules.isEmpty() ? tr("Writes the mappings, bronze and SQL with which engineers build this same "
                                            "gold on their own machines. Publishing to the same folder again adds only "
                                            "the new deliveries.")
                                       : tr("The pipeline does not cover:\n• %1").arg(rules.join("\n• ")));
    setTone(m_summary, rules.isEmpty() ? Tone::Muted : Tone::Warning);
    m_accept->setEnabled(rules.isEmpty() && !m_folder->text().trimmed().isEmpty());
}

void PublishDialog::accept()
{
    QSettings().setValue(engineSetting, m_engine->currentIndex());
    m_session.runAfterEdits(tr("Publishing"),
                            [dataset = m_session.dataset(), engine = engine(),
                             folder = m_folder->text().trimmed()](Project& project, Job& job) -> Result<QString> {
                                CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(dataset, job));
                                return publish(*snapshot, engine,
                                               QFileInfo(project.path()).dir().absoluteFilePath(folder), job);
                            });
    QDialog::accept();
}

} // namespace cupel::ui
