#include "ui/export/export_dialog.h"

#include "core/base/text.h"
#include "core/query/tables.h"
#include "core/release/export.h"
#include "core/write/files.h"
#include "ui/look/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardItemModel>

namespace cupel::ui {
namespace {

enum Form { Standard, Excel, ExcelWithSemicolons, AsFolder, AsWorkbook, AsDatabase };

constexpr const char* formSetting = "export/form";

struct Verdict {
    QString text;
    bool isComplete = true;
};

Verdict judge(const Snapshot& snapshot)
{
    const Review review = reviewOf(snapshot, snapshot.silver->scope);
    QStringList lines{counted(snapshot.gold->rowCount(),
                              cupel::tr("This is a draft. Gold has %1 row, from all deliveries."),
                              cupel::tr("This is a draft. Gold has %1 rows, from all deliveries."))};
    lines += review.missing;
    QStringList names;
    for (size_t i = 0; i < std::min<size_t>(review.unmapped.size(), 6); ++i)
        names << inQuotes(review.unmapped[i].ref.attribute);
    if (!names.isEmpty())
        lines << cupel::tr("%1, and so missing from gold: %2.")
                     .arg(review.describeUnmapped(),
                          names.join(", ") + (names.size() < std::ssize(review.unmapped) ? "…" : ""));
    if (review.conflicts > 0)
        lines << counted(review.conflicts, cupel::tr("%1 value is in conflict, and gold shows the winner."),
                         cupel::tr("%1 values are in conflict, and gold shows the winners."));
    if (review.brokenRules > 0)
        lines << counted(review.brokenRules, cupel::tr("%1 check across columns fails."),
                         cupel::tr("%1 checks across columns fail."));
    const bool isComplete = lines.size() == 1;
    if (isComplete)
        lines << cupel::tr("Nothing is quarantined or unmapped.");
    return {lines.join('\n'), isComplete};
}

} // namespace

ExportDialog::ExportDialog(Session& session, QWidget* parent, const QString& release)
    : QDialog(parent), m_session(session), m_state(new QComboBox), m_table(new QComboBox), m_form(new QComboBox),
      m_withProvenance(new QCheckBox(tr("Add each value's &source cell"))),
      m_summary(paragraph(tr("Checking…"), Tone::Muted))
{
    setObjectName("exportDialog");
    setWindowTitle(tr("Export"));
    m_state->setObjectName("exportState");
    m_state->addItem(tr("Today's gold, as a draft"), QString());
    setMinimumWidth(520);
    m_table->setObjectName("exportTable");

    m_form->setObjectName("exportForm");
    m_form->addItems({tr("Standard CSV, for programs"), tr("For Excel: commas, decimal points"),
                      tr("For Excel: semicolons, decimal commas"),
                      tr("All gold tables, as a data package (a folder of CSV files)"),
                      tr("All gold tables, as an Excel workbook"), tr("All gold tables, as an SQLite database")});
    m_form->setCurrentIndex(QSettings().value(formSetting, Standard).toInt());
    m_summary->setObjectName("exportSummary");
    m_summary->setAlignment(Qt::AlignTop);
    m_summary->setMinimumHeight(fontMetrics().height() * 6);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 12);
    form->addRow(tr("&Of"), m_state);
    form->addRow(tr("&Form"), m_form);
    form->addRow(tr("&Table"), m_table);
    m_asOf = new QLineEdit;
    m_asOf->setObjectName("exportAsOf");
    m_asOf->setPlaceholderText(tr("Now, or a time such as 2025-03-04"));
    form->addRow(tr("&As of"), m_asOf);
    form->addRow(QString(), m_withProvenance);
    form->addRow(m_summary);
    form->addRow(dialogButtons(this, tr("Export…")));
    for (QComboBox* list : {m_table, m_form})
        connect(list, &QComboBox::currentIndexChanged, this, &ExportDialog::adapt);
    connect(m_state, &QComboBox::currentIndexChanged, this, &ExportDialog::describe);
    connect(&session, &Session::projectViewChanged, this, &ExportDialog::describe);
    describe();
    listReleases(release);
}

QString ExportDialog::release() const
{
    return m_state->currentData().toString();
}

void ExportDialog::listReleases(const QString& chosen)
{
    m_releases.start([project = m_session.project()](Job&) { return releasesOf(*project); },
                     [this, chosen](const Result<std::vector<Release>>& releases) {
                         for (const Release& one : releases.value_or(std::vector<Release>()))
                             if (one.dataset == m_session.dataset())
                                 m_state->insertItem(1, tr("Release %1").arg(titleOf(one)), one.name);
                         m_state->setCurrentIndex(std::max(0, m_state->findData(chosen)));
                     });
}

/// A release's CSV is its stored bytes, so it has one form.
void ExportDialog::adapt()
{
    const bool isDraft = release().isEmpty();
    for (const int form : {Excel, ExcelWithSemicolons}) {
        static_cast<QStandardItemModel*>(m_form->model())->item(form)->setEnabled(isDraft);
        if (!isDraft && m_form->currentIndex() == form)
            m_form->setCurrentIndex(Standard);
    }
    m_asOf->setEnabled(isDraft);
    m_table->setEnabled(m_form->currentIndex() < AsFolder);
    m_withProvenance->setEnabled(m_table->isEnabled() && m_table->currentText() == "gold");
}

void ExportDialog::describe()
{
    const auto offer = [this](const QStringList& tables) {
        const QString table = m_table->currentText();
        m_table->clear();
        m_table->addItems(tables);
        m_table->setCurrentText(table);
        adapt();
    };
    const auto say = [this](const Verdict& verdict) {
        m_summary->setText(verdict.text);
        setTone(m_summary, verdict.isComplete ? Tone::Good : Tone::Warning);
    };
    if (!release().isEmpty()) {
        m_review.start(
            [project = m_session.project(), name = release()](Job&) { return frozenTableNames(*project, name); },
            [=, this](const Result<QStringList>& tables) {
                offer(tables.value_or(QStringList()));
                say({tables ? tr("This is a release. Its CSV files are the bytes that were frozen, whatever has "
                                 "changed since.")
                            : tables.error().text(),
                     tables.has_value()});
            });
        return;
    }
    offer(allTableNames(*m_session.project()->catalog(), m_session.dataset()));
    if (const ProjectViewPtr projectView = m_session.projectView())
        m_review.start([projectView](Job&) { return judge(*projectView->snapshot); }, say);
}

void ExportDialog::accept()
{
    static const QRegularExpression unsafe(R"([^\p{L}\p{N} _-]+)");
    const int form = std::max(0, m_form->currentIndex() - ExcelWithSemicolons);
    QStringList parts{QFileInfo(m_session.project()->path()).completeBaseName(),
                      release().isEmpty() ? tr("draft") : release()};
    if (form == 0)
        parts << m_table->currentText();
    const QStringList filters{tr("CSV files (*.csv)"), tr("A new folder (*)"), tr("Workbooks (*.xlsx)"),
                              tr("SQLite databases (*.sqlite)")};
    askWhereToSave(this, tr("Export"),
                   parts.join('-').replace(unsafe, "-") + QStringList{".csv", "", ".xlsx", ".sqlite"}[form],
                   filters[form], [this](const QString& path) { exportTo(path); });
}

void ExportDialog::exportTo(const QString& path)
{
    const int form = m_form->currentIndex();
    QSettings().setValue(formSetting, form);
    const CsvStyle style{form == ExcelWithSemicolons ? ';' : ',', form == ExcelWithSemicolons, form != Standard};
    const StateRequest state{m_session.dataset(), m_asOf->isEnabled() ? m_asOf->text().trimmed() : QString(),
                             release()};
    const QString table =
        m_withProvenance->isEnabled() && m_withProvenance->isChecked() ? "provenance" : m_table->currentText();
    m_session.runAfterEdits(tr("Exporting"), [=](Project& project, Job& job) -> Result<QString> {
        QString verdict;
        if (form >= AsFolder) {
            CUPEL_ASSIGN(verdict,
                         exportPackage(project, state, static_cast<PackageFormat>(form - AsFolder), path, job));
        } else {
            CUPEL_TRY(writeFile(path, project.path(), [&](QIODevice& out) {
                return exportCsv(project, state, table, style, out, job).map([&](const QString& said) {
                    verdict = said;
                });
            }));
        }
        return tr("Exported %1 to %2. %3").arg(form >= AsFolder ? tr("the gold tables") : table, path, verdict);
    });
    QDialog::accept();
}

} // namespace cupel::ui
