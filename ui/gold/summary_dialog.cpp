#include "ui/gold/summary_dialog.h"

#include "core/base/text.h"
#include "core/commands/analysis.h"
#include "core/gold/star/samples.h"
#include "ui/catalog/field_editor.h"
#include "ui/gold/bar_chart.h"
#include "ui/grid/listing_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>

namespace cupel::ui {
namespace {

/// No column has this id, since `|` splits them.
const QString vendorChoice = QStringLiteral("|vendor");

QStringList tickedIn(const QListWidget& list)
{
    QStringList values;
    for (int row = 0; row < list.count(); ++row)
        if (list.item(row)->checkState() == Qt::Checked)
            values << list.item(row)->data(Qt::UserRole).toString();
    return values;
}

/// Such as ph_by_vendor.
QString proposedName(const Catalog& catalog, const Summary& summary)
{
    static const QRegularExpression other("[^a-z0-9]+");
    const auto nameOf = [&](const QString& ids) {
        const CanonicalColumn* column = catalog.columnCalled(summary.dataset, itemsOf(ids).value(0));
        return column ? column->name : QString();
    };
    const QString group = summary.isByVendor           ? "vendor"
                          : !summary.monthOf.isEmpty() ? "month"
                                                       : nameOf(summary.groupBy);
    QString stem = (nameOf(summary.columns).left(18) + (group.isEmpty() ? " summary" : " by " + group))
                       .toLower()
                       .replace(other, "_")
                       .left(28);
    if (!stem.front().isLetter())
        stem = "summary";
    return freeTableName(catalog, summary.dataset, stem);
}

} // namespace

SummaryDialog::SummaryDialog(Session& session, Summary summary, QWidget* parent)
    : EditDialog(session, tr("Summary"), parent), m_summary(std::move(summary)), m_month(new QComboBox),
      m_nonDetects(new QComboBox), m_chart(new BarChart), m_rows(new ListingView("summaryPreview"))
{
    setObjectName("summaryDialog");
    m_summary.dataset = session.dataset();
    Choices columns;
    for (const bool ofNumbers : {true, false})
        for (const CanonicalColumn* column : session.projectView()->silver().columns)
            if (isNumeric(column->type) == ofNumbers)
                columns.emplace_back(column->name, column->columnId);
    m_columns = addChecklist("summaryColumns", tr("&Summarise"), columns,
                             m_summary.id == 0 ? QStringList{columns.value(0).second} : itemsOf(m_summary.columns));
    addGrouping();

    auto* statistics = new QGridLayout;
    for (const QString& name : statisticNames()) {
        auto* box = new QCheckBox(name);
        box->setChecked(m_summary.statistics.isEmpty() || itemsOf(m_summary.statistics).contains(name));
        connect(box, &QCheckBox::toggled, this, &SummaryDialog::preview);
        statistics->addWidget(box, statistics->count() / 3, statistics->count() % 3);
        m_statistics.push_back(box);
    }
    m_form->addRow(tr("Statistics"), statistics);
    m_nonDetects->setObjectName("summaryNonDetects");
    for (const CountedNonDetects choice : allOf<CountedNonDetects>())
        m_nonDetects->addItem(labelOf(choice));
    m_nonDetects->setCurrentIndex(static_cast<int>(m_summary.nonDetects));
    m_form->addRow(tr("Non-&detects"), m_nonDetects);
    m_name = addLine("summaryName", tr("&Name"), m_summary.name);

    m_rows->setAccessibleName(tr("Preview"));
    auto* shown = new QVBoxLayout;
    shown->addWidget(m_chart, 1);
    shown->addWidget(m_rows, 1);
    m_body->addLayout(shown, 1);
    for (QComboBox* list : {m_month, m_nonDetects})
        connect(list, &QComboBox::currentIndexChanged, this, &SummaryDialog::preview);
    resize(980, 580);
    m_columns->setFocus();
    preview();
}

void SummaryDialog::addGrouping()
{
    Choices groups{{tr("The vendor"), vendorChoice}};
    m_month->setObjectName("summaryMonth");
    m_month->addItem(tr("Not by month"), QString());
    m_month->addItem(m_session.projectView()->silver().settings->reportDateColumn.isEmpty() ? tr("The time received")
                                                                                            : tr("The report date"),
                     QString(Summary::validFrom));
    for (const CanonicalColumn* column : m_session.projectView()->silver().columns) {
        groups.emplace_back(column->name, column->columnId);
        if (hasDate(column->type))
            m_month->addItem(column->name, column->columnId);
    }
    m_month->setCurrentIndex(std::max(0, m_month->findData(m_summary.monthOf)));
    QStringList ticked = itemsOf(m_summary.groupBy);
    if (m_summary.isByVendor || m_summary.id == 0)
        ticked << vendorChoice;
    m_groups = addChecklist("summaryGroups", tr("&Group by"), groups, ticked);
    m_form->addRow(tr("By &month of"), m_month);
}

QListWidget* SummaryDialog::addChecklist(const QString& objectName, const QString& label, const Choices& choices,
                                         const QStringList& ticked)
{
    auto* list = new QListWidget;
    list->setObjectName(objectName);
    list->setSpacing(2);
    for (const auto& [text, value] : choices) {
        auto* item = new QListWidgetItem(text.simplified(), list);
        item->setData(Qt::UserRole, value);
        item->setCheckState(ticked.contains(value) ? Qt::Checked : Qt::Unchecked);
    }
    connect(list, &QListWidget::itemChanged, this, &SummaryDialog::preview);
    m_form->addRow(label, list);
    return list;
}

Summary SummaryDialog::entered() const
{
    Summary summary = m_summary;
    QStringList groups = tickedIn(*m_groups);
    summary.isByVendor = groups.removeAll(vendorChoice) > 0;
    summary.groupBy = groups.join('|');
    summary.columns = tickedIn(*m_columns).join('|');
    summary.monthOf = m_month->currentData().toString();
    summary.nonDetects = static_cast<CountedNonDetects>(m_nonDetects->currentIndex());
    QStringList statistics;
    for (int index = 0; index < std::ssize(m_statistics); ++index)
        if (m_statistics[index]->isChecked())
            statistics << statisticNames()[index];
    summary.statistics = statistics.isEmpty() ? statisticNames().front() : statistics.join('|');
    summary.name = m_name->text().trimmed().isEmpty() ? proposedName(*m_session.project()->catalog(), summary)
                                                      : m_name->text().trimmed();
    return summary;
}

Command SummaryDialog::command() const
{
    return [entered = entered()](Edit& edit) -> Status {
        Summary summary = entered;
        CUPEL_TRY(validate(edit.catalog(), summary));
        edit.setName(tr("Save the summary %1").arg(summary.name));
        edit.put(summary);
        return {};
    };
}

void SummaryDialog::saved()
{
    Q_EMIT m_session.tableRequested(m_name->text().trimmed().isEmpty() ? m_name->placeholderText()
                                                                       : m_name->text().trimmed());
}

void SummaryDialog::preview()
{
    const Summary summary = entered();
    m_name->setPlaceholderText(proposedName(*m_session.project()->catalog(), summary));
    m_preview.start(
        [gold = m_session.projectView()->snapshot->gold, summary](Job& job) { return summarise(gold, summary, job); },
        [this](const Result<SummarisedPtr>& made) {
            m_chart->plot(made.value_or(nullptr));
            m_rows->setListing(made ? summaryTable(*made).listing : listingOf({}, {}), false);
            showOutcome(made ? counted(std::ssize((*made)->rows), tr("%1 row."), tr("%1 rows.")) : made.error().text(),
                        made ? Severity::Valid : Severity::Fatal);
        });
}

} // namespace cupel::ui
