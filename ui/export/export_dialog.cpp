#include "ui/export/export_dialog.h"

#include "core/advise/tables.h"
#include "core/base/text.h"
#include "core/engine/tables.h"
#include "core/write/csv.h"
#include "core/write/files.h"
#include "ui/look/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>

namespace cupel::ui {
namespace {

enum Form { Standard, Excel, ExcelWithSemicolons };

constexpr const char* formSetting = "export/form";

struct Summary {
    QString text;
    bool isComplete = true;
};

Summary summarise(const Snapshot& snapshot)
{
    const Review review = reviewOf(snapshot, snapshot.silver->scope);
    QStringList lines{counted(snapshot.gold->rowCount(), cupel::tr("Gold has %1 row, from all deliveries."),
                              cupel::tr("Gold has %1 rows, from all deliveries."))};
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
    const bool isComplete = lines.size() == 1;
    if (isComplete)
        lines << cupel::tr("Nothing is quarantined or unmapped.");
    return {lines.join('\n'), isComplete};
}

} // namespace

ExportDialog::ExportDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_table(new QComboBox), m_form(new QComboBox),
      m_withProvenance(new QCheckBox(tr("Add each value's &source cell"))),
      m_summary(paragraph(tr("Checking…"), Tone::Muted))
{
    setObjectName("exportDialog");
    setWindowTitle(tr("Export CSV"));
    setMinimumWidth(520);
    m_table->setObjectName("exportTable");
    m_table->addItems(allTableNames());
    m_form->setObjectName("exportForm");
    m_form->addItems({tr("Standard CSV, for programs"), tr("For Excel: commas, decimal points"),
                      tr("For Excel: semicolons, decimal commas")});
    m_form->setCurrentIndex(QSettings().value(formSetting, Standard).toInt());
    m_summary->setObjectName("exportSummary");
    m_summary->setAlignment(Qt::AlignTop);
    m_summary->setMinimumHeight(fontMetrics().height() * 6);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 12);
    form->addRow(tr("&Table"), m_table);
    form->addRow(tr("&Form"), m_form);
    m_asOf = new QLineEdit;
    m_asOf->setObjectName("exportAsOf");
    m_asOf->setPlaceholderText(tr("Now, or a time such as 2025-03-04"));
    form->addRow(tr("&As of"), m_asOf);
    form->addRow(QString(), m_withProvenance);
    form->addRow(m_summary);
    form->addRow(dialogButtons(this, tr("Export…")));
    connect(m_table, &QComboBox::currentTextChanged, this,
            [this](const QString& name) { m_withProvenance->setEnabled(name == "gold"); });
    connect(&session, &Session::outlookChanged, this, &ExportDialog::describe);
    describe();
}

void ExportDialog::describe()
{
    if (const OutlookPtr outlook = m_session.outlook())
        m_review.start([outlook](Job&) { return summarise(*outlook->snapshot); },
                       [this](const Summary& summary) {
                           m_summary->setText(summary.text);
                           setTone(m_summary, summary.isComplete ? Tone::Good : Tone::Warning);
                       });
}

void ExportDialog::accept()
{
    const QString name =
        QFileInfo(m_session.project()->path()).completeBaseName() + '-' + m_table->currentText() + ".csv";
    askWhereToSave(this, tr("Export CSV"), name, tr("CSV files (*.csv)"),
                   [this](const QString& path) { exportTo(path); });
}

void ExportDialog::exportTo(const QString& path)
{
    const int form = m_form->currentIndex();
    QSettings().setValue(formSetting, form);
    const CsvStyle style{form == ExcelWithSemicolons ? ';' : ',', form == ExcelWithSemicolons, form != Standard};
    m_session.runAfterEdits(
        tr("Exporting"),
        [path, style, dataset = m_session.dataset(), table = m_table->currentText(),
         withProvenance = m_withProvenance->isChecked(),
         asOf = m_asOf->text().trimmed()](Project& project, Job& job) -> Result<QString> {
            CUPEL_ASSIGN(const ListingPtr listing, anyTable(project, {dataset, table, withProvenance, asOf}, job));
            CUPEL_TRY(
                writeFile(path, project.path(), [&](QIODevice& out) { return writeCsv(*listing, style, out, job); }));
            return tr("Exported %1 of %2 to %3, as a draft.")
                .arg(counted(listing->rowCount(), tr("%1 row"), tr("%1 rows")), table, path);
        });
    QDialog::accept();
}

} // namespace cupel::ui
