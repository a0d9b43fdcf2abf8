#include "ui/gold/summary_dialog.h"

#include "core/base/text.h"
#include "core/commands/analysis.h"
#include "core/gold/star/samples.h"
#include "ui/catalog/field_editor.h"
#include "ui/gold/bar_chart.h"
#include "ui/grid/listing_view.h"

#include "core/gold/listings/listings.h"
#include "ui/grid/conditions_field.h"
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>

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

/// Whether its first column of numbers is an amount, which is summed and has no non-detects.
bool isOfMoney(const Silver& silver)
{
    const auto first = std::ranges::find_if(
        silver.columns, [](const CanonicalColumn* column) { return column->type == DataType::Numeric; });
    return first != silver.columns.end() && DisplayFormat(formatOf(**first)).groupsThousands();
}

/// Such as ph_by_vendor.
QString proposedName(const Catalog& catalog, const Summary& summary)
{
    static const QRegularExpression other("[^a-z0-9]+");
    const auto nameOf = [&](const QString& ids) {
        const CanonicalColumn* column = catalog.columnCalled(summary.dataset, itemsOf(ids).value(0));
        return column ? column->name : QString();
    };
    const QString group = !summary.groupBy.isEmpty()  ? nameOf(summary.groupBy)
                          : summary.isByVendor        ? "vendor"
                          : summary.monthOf.isEmpty() ? ""
                                                      : "month";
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
      m_nonDetects(new QComboBox), m_across(new QComboBox), m_top(new QSpinBox), m_totals(new QCheckBox(tr("T&otals"))),
      m_filter(new ConditionsField), m_chart(new BarChart), m_rows(new ListingView("summaryPreview"))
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

    addStatistics();
    addArrangement();
    m_nonDetects->setObjectName("summaryNonDetects");
    for (const CountedNonDetects choice : allOf<CountedNonDetects>())
        m_nonDetects->addItem(labelOf(choice));
    m_nonDetects->setCurrentIndex(static_cast<int>(m_summary.nonDetects));
    m_form->addRow(tr("Non-&detects"), m_nonDetects);
    const Silver& silver = session.projectView()->silver();
    m_form->setRowVisible(m_nonDetects, !isOfMoney(silver));
    m_name = addLine("summaryName", tr("&Name"), m_summary.name);

    m_rows->setAccessibleName(tr("Preview"));
    auto* shown = new QVBoxLayout;
    shown->addWidget(m_chart, 1);
    shown->addWidget(m_rows, 1);
    m_body->addLayout(shown, 1);
    for (QComboBox* list : {m_month, m_nonDetects, m_across})
        connect(list, &QComboBox::currentIndexChanged, this, &SummaryDialog::preview);
    resize(1180, 660);
    m_columns->setFocus();
    preview();
}

void SummaryDialog::addStatistics()
{
    QStringList ticked = m_summary.statistics.isEmpty() ? usualStatistics() : itemsOf(m_summary.statistics);
    if (m_summary.id == 0 && isOfMoney(m_session.projectView()->silver()))
        ticked = QStringList{"sum"};
    QStringList names =
        QStringList{"sum"} + usualStatistics() + QStringList{"distinct", "p10", "p25", "p75", "p90", "p95"} + ticked;
    names.removeDuplicates();
    auto* grid = new QGridLayout;
    for (const QString& name : names) {
        auto* box = new QCheckBox(headingOfStatistic(name));
        box->setObjectName(name);
        box->setChecked(ticked.contains(name));
        connect(box, &QCheckBox::toggled, this, &SummaryDialog::preview);
        grid->addWidget(box, grid->count() / 4, grid->count() % 4);
        m_statistics.push_back(box);
    }
    m_form->addRow(tr("Statistics"), grid);
}

void SummaryDialog::addArrangement()
{
    m_across->setObjectName("summaryAcross");
    m_across->addItem({}, m_summary.across);
    m_top->setObjectName("summaryTop");
    m_top->setAccessibleName(tr("Only the top"));
    m_top->setRange(0, 100'000);
    m_top->setSpecialValueText(tr("All groups"));
    m_top->setPrefix(tr("Top "));
    m_top->setToolTip(tr("Only so many groups: those with the largest first statistic"));
    m_top->setValue(static_cast<int>(m_summary.top));
    m_totals->setObjectName("summaryTotals");
    m_totals->setChecked(m_summary.id == 0 ? isOfMoney(m_session.projectView()->silver()) : m_summary.hasTotals);
    auto* topTen = new QPushButton(tr("Top 10"));
    topTen->setObjectName("summaryTopTen");
    topTen->setAutoDefault(false);
    auto* row = new QHBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{m_top, topTen, m_totals})
        row->addWidget(part);
    m_filter->setListing(goldListing(m_session.projectView()->snapshot->gold, nullptr));
    m_filter->setText(m_summary.filter);
    m_form->addRow(tr("&Across the top"), m_across);
    m_form->addRow(tr("Show"), row);
    m_form->addRow(tr("O&f"), m_filter);
    connect(topTen, &QPushButton::clicked, m_top, [this] { m_top->setValue(10); });
    connect(m_top, &QSpinBox::valueChanged, this, &SummaryDialog::preview);
    connect(m_totals, &QCheckBox::toggled, this, &SummaryDialog::preview);
    connect(m_filter, &ConditionsField::changed, this, &SummaryDialog::preview);
}

void SummaryDialog::offerAcross()
{
    const QSignalBlocker quiet(m_across);
    const QVariant chosen = m_across->currentData();
    m_across->clear();
    m_across->addItem(tr("Nothing"), QString());
    if (m_month->currentIndex() > 0)
        m_across->addItem(tr("The month"), "month");
    for (int row = 0; row < m_groups->count(); ++row)
        if (const QListWidgetItem* item = m_groups->item(row); item->checkState() == Qt::Checked)
            m_across->addItem(item->text(),
                              item->data(Qt::UserRole) == vendorChoice ? "vendor_id" : item->data(Qt::UserRole));
    m_across->setCurrentIndex(std::max(0, m_across->findData(chosen)));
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
    if (m_summary.isByVendor || (m_summary.id == 0 && !isOfMoney(m_session.projectView()->silver())))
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
    for (const QCheckBox* box : m_statistics)
        if (box->isChecked())
            statistics << box->objectName();
    summary.statistics = statistics.isEmpty() ? usualStatistics().front() : statistics.join('|');
    summary.across = m_across->currentData().toString();
    summary.top = m_top->value();
    summary.hasTotals = m_totals->isChecked();
    summary.filter = m_filter->text();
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
    offerAcross();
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
