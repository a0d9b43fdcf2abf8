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

#include "core/draw/review_report.h"
#include "ui/export/database_fields.h"
#include <QListWidget>

namespace cupel::ui {
namespace {

enum Form { Standard, Excel, ExcelWithSemicolons, AsFolder, AsWorkbook, AsDatabase, ToSend, AsReport, ToServer };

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
      m_tables(new QListWidget), m_database(new DatabaseFields),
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
    for (const auto& [kind, label] : {std::pair(ToSend, tr("An Excel workbook to send")),
                                      {Standard, tr("Standard CSV, for programs")},
                                      {Excel, tr("CSV for Excel: commas, decimal points")},
                                      {ExcelWithSemicolons, tr("CSV for Excel: semicolons, decimal commas")},
                                      {AsReport, tr("A review report, as PDF")},
                                      {ToServer, tr("Into a database: PostgreSQL or ODBC")},
                                      {AsFolder, tr("All gold tables, as a data package (a folder of CSV files)")},
                                      {AsWorkbook, tr("All gold tables, as an Excel workbook")},
                                      {AsDatabase, tr("All gold tables, as an SQLite database")}})
        m_form->addItem(label, kind);
    m_form->setCurrentIndex(std::max(0, m_form->findData(QSettings().value(formSetting, ToSend).toInt())));
    m_tables->setObjectName("exportTables");
    m_tables->setMinimumHeight(fontMetrics().height() * 7);
    m_summary->setObjectName("exportSummary");
    m_summary->setAlignment(Qt::AlignTop);
    m_summary->setMinimumHeight(fontMetrics().height() * 6);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 12);
    form->addRow(tr("&Of"), m_state);
    form->addRow(tr("&Form"), m_form);
    form->addRow(tr("&Table"), m_table);
    form->addRow(tr("Ta&bles"), m_tables);
    form->addRow(m_database);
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

void ExportDialog::choose(const QString& table)
{
    if (m_tables->findItems(table, Qt::MatchExactly).isEmpty())
        return;
    m_table->setCurrentText(table);
    for (int row = 0; row < m_tables->count(); ++row)
        m_tables->item(row)->setCheckState(m_tables->item(row)->text() == table ? Qt::Checked : Qt::Unchecked);
}

QString ExportDialog::release() const
{
    return m_state->currentData().toString();
}

void ExportDialog::listReleases(const QString& chosen)
{
    using Found = std::pair<std::vector<Release>, bool>;
    m_releases.start(
        [project = m_session.project()](Job&) -> Result<Found> {
            CUPEL_ASSIGN(const std::vector<Release> releases, releasesOf(*project));
            CUPEL_ASSIGN(const ListingPtr log, project->log());
            CUPEL_ASSIGN(const TextColumn last,
                         log->read(rowRange(std::max<int64_t>(0, log->rowCount() - 1), log->rowCount()),
                                   static_cast<int>(log->headings().indexOf("action"))));
            return Found{releases, last.bytes() == "release"};
        },
        [this, chosen](const Result<Found>& found) {
            const auto [releases, isFresh] = found.value_or(Found());
            for (const Release& one : releases)
                if (one.dataset == m_session.dataset())
                    m_state->insertItem(1, tr("Release %1").arg(titleOf(one)), one.name);
            m_state->setCurrentIndex(
                std::max(0, m_state->findData(chosen.isEmpty() && isFresh ? releases.back().name : chosen)));
        });
}

int ExportDialog::form() const
{
    return m_form->currentData().toInt();
}

void ExportDialog::adapt()
{
    auto* rows = static_cast<QFormLayout*>(layout());
    rows->setRowVisible(m_table, form() < AsFolder);
    rows->setRowVisible(m_withProvenance, form() < AsFolder);
    rows->setRowVisible(m_tables, form() == ToSend || form() == ToServer);
    rows->setRowVisible(m_database, form() == ToServer);
    m_asOf->setEnabled(release().isEmpty());
    m_withProvenance->setEnabled(m_table->currentText() == "gold");
}

/// Those that people read come first, and are ticked.
void ExportDialog::offerTables(const QStringList& all)
{
    const CatalogPtr catalog = m_session.project()->catalog();
    QStringList usual = tablesToSend(*catalog, m_session.dataset());
    usual.removeIf([&](const QString& name) { return !all.contains(name); });
    QStringList names = usual + (release().isEmpty() ? releasedTableNames(*catalog, m_session.dataset()) : all);
    names.removeDuplicates();
    names.removeAll("gold_typed");
    QHash<QString, Qt::CheckState> before;
    for (int row = 0; row < m_tables->count(); ++row)
        before[m_tables->item(row)->text()] = m_tables->item(row)->checkState();
    m_tables->clear();
    for (const QString& name : names)
        (new QListWidgetItem(name, m_tables))
            ->setCheckState(before.value(name, usual.contains(name) ? Qt::Checked : Qt::Unchecked));
}

void ExportDialog::describe()
{
    const auto offer = [this](const QStringList& tables) {
        const QString table = m_table->currentText();
        m_table->clear();
        m_table->addItems(tables);
        m_table->setCurrentText(table);
        offerTables(tables);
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
                say({tables ? tr("This is a release. It has the values that were frozen, whatever has changed since.")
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
    if (form() == ToServer)
        return exportTo({});
    const int kind = std::max(0, form() - ExcelWithSemicolons);
    QStringList parts{QFileInfo(m_session.project()->path()).completeBaseName(),
                      release().isEmpty() ? tr("draft") : release()};
    if (kind == 0)
        parts << m_table->currentText();
    const QStringList filters{tr("CSV files (*.csv)"),           tr("A new folder (*)"),   tr("Workbooks (*.xlsx)"),
                              tr("SQLite databases (*.sqlite)"), tr("Workbooks (*.xlsx)"), tr("PDF files (*.pdf)")};
    askWhereToSave(this, tr("Export"),
                   parts.join('-').replace(unsafe, "-") +
                       QStringList{".csv", "", ".xlsx", ".sqlite", ".xlsx", ".pdf"}[kind],
                   filters[kind], [this](const QString& path) { exportTo(path); });
}

void ExportDialog::exportTo(const QString& path)
{
    QStringList tables;
    for (int row = 0; row < m_tables->count(); ++row)
        if (m_tables->item(row)->checkState() == Qt::Checked)
            tables << m_tables->item(row)->text();
    if (tables.isEmpty() && !m_tables->isHidden()) {
        m_summary->setText(tr("Tick at least one table."));
        return setTone(m_summary, Tone::Fatal);
    }
    const int form = this->form();
    const DatabaseTarget target = form == ToServer ? m_database->target() : DatabaseTarget();
    QSettings().setValue(formSetting, form);
    const CsvStyle style{form == ExcelWithSemicolons ? ';' : ',', form == ExcelWithSemicolons, form != Standard};
    const StateRequest state{m_session.dataset(), m_asOf->isEnabled() ? m_asOf->text().trimmed() : QString(),
                             release()};
    const QString table =
        m_withProvenance->isEnabled() && m_withProvenance->isChecked() ? "provenance" : m_table->currentText();
    m_session.runAfterEdits(tr("Exporting"), [=](Project& project, Job& job) -> Result<QString> {
        if (form == ToServer)
            return exportToDatabase(project, state, tables, target, job);
        QString verdict;
        if (form == ToSend || form == AsReport) {
            CUPEL_ASSIGN(verdict, form == ToSend ? exportWorkbook(project, state, tables, path, job)
                                                 : exportReviewReport(project, state, path, job));
        } else if (form >= AsFolder) {
            CUPEL_ASSIGN(verdict,
                         exportPackage(project, state, static_cast<PackageFormat>(form - AsFolder), path, job));
        } else {
            CUPEL_TRY(writeFile(path, project.path(), [&](QIODevice& out) {
                return exportCsv(project, state, table, style, out, job).map([&](const QString& said) {
                    verdict = said;
                });
            }));
        }
        return tr("Exported %1 to %2. %3")
            .arg(form == AsReport   ? tr("the report")
                 : form == ToSend   ? tables.join(", ")
                 : form >= AsFolder ? tr("the gold tables")
                                    : table,
                 path, verdict);
    });
    QDialog::accept();
}

} // namespace cupel::ui
