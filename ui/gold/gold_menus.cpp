#include "ui/gold/gold_tab.h"

#include "core/commands/analysis.h"
#include "core/gold/quality/objectives.h"
#include "ui/gold/bar_chart.h"
#include "ui/gold/query_dialog.h"
#include "ui/gold/summary_dialog.h"
#include "ui/look/widgets.h"
#include "ui/outputs/output_dialog.h"
#include <QHBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace cupel::ui {

// What the Gold tab offers to make of gold.

void GoldTab::addTableControls()
{
    QToolButton* more = toolButton("goldTables", "add", tr("Summary, output…"));
    more->setPopupMode(QToolButton::InstantPopup);
    more->setMenu(new QMenu(more));
    m_showChart->setCheckable(true);
    m_dateFacts->hide();
    for (QToolButton* button : {more, m_showChart, m_dateFacts})
        controls().addWidget(button);
    connect(more->menu(), &QMenu::aboutToShow, this, [this, more] { fillTableMenu(*more->menu()); });
    connect(m_showChart, &QToolButton::toggled, this, &GoldTab::followRows);
    connect(m_dateFacts, &QToolButton::clicked, this, [this] {
        Dataset dataset = *m_state->silver->settings;
        const CanonicalColumn& date = *m_state->silver->columns[samplingDateColumn(*m_state->silver)];
        dataset.reportDateColumn = date.columnId;
        m_session.apply([dataset, name = date.name](Edit& edit) {
            edit.put(dataset);
            edit.setName(tr("Date the facts by %1").arg(name));
            return Status();
        });
    });
}

void GoldTab::offerFactDate()
{
    const bool isOpen = m_state && m_state->state.isEmpty() &&
                        (chosen() == "fact_measurement" || chosen() == "dim_date") &&
                        m_state->silver->settings->reportDateColumn.isEmpty();
    const int date = isOpen ? samplingDateColumn(*m_state->silver) : -1;
    m_dateFacts->setVisible(date >= 0);
    if (date < 0)
        return;
    m_dateFacts->setText(withoutMnemonics(tr("Date the facts by %1").arg(m_state->silver->columns[date]->name)));
    m_dateFacts->setToolTip(tr("They now have the day on which their file came. Of two records with one key, the one "
                               "with the later date will then win."));
}

void GoldTab::fillTableMenu(QMenu& menu)
{
    menu.clear();
    const ProjectViewPtr projectView = m_session.projectView();
    if (!projectView)
        return;
    const Catalog& catalog = projectView->snapshot->catalog();
    const auto* summary = savedAs<Summary>(catalog, m_session.dataset(), chosen());
    const auto* query = savedAs<SavedQuery>(catalog, m_session.dataset(), chosen());
    const OutputColumns output = columnsOfOutput(catalog, m_session.dataset(), chosen());
    menu.addAction(tr("New &summary or pivot table…"), this, [this] {
        present(new SummaryDialog(
            m_session, {.filter = chosen() == "gold" ? spellConditions(filter().conditions) : QString()}, this));
    });
    menu.addAction(tr("New &output, in a receiver's shape…"), this,
                   [this] { present(new OutputDialog(m_session, {}, this)); });
    menu.addAction(tr("Save this &view…"), this, &GoldTab::saveView)
        ->setEnabled((chosen() == "gold" || chosen() == "results" || summary || query) && m_openRow < 0 &&
                     !filter().hasText());
    menu.addAction(tr("New saved &query…"), this, [this] { present(new QueryDialog(m_session, {}, this)); });
    if (summary)
        menu.addAction(tr("Save the &chart…"), this, [this] { m_chart->save(m_session); });
    if ((!summary && !query && output.empty()) || !m_asOf->text().isEmpty())
        return;
    menu.addSeparator();
    menu.addAction(tr("&Edit %1…").arg(chosen()), this, [this, projectView, summary, query, output] {
        summary ? present(new SummaryDialog(m_session, *summary, this))
        : query ? present(new QueryDialog(m_session, *query, this))
                : present(new OutputDialog(m_session, output, this));
    });
    menu.addAction(tr("&Delete %1").arg(chosen()), this, [this, dataset = m_session.dataset(), name = chosen()] {
        m_session.apply([=](Edit& edit) { return removeSavedTable(edit, dataset, name); });
    });
}

/// A view is an output with the columns, the filter and the order that are on show.
void GoldTab::saveView()
{
    const TypedColumns all = view().listingModel().listing()->columns();
    OutputColumns columns;
    for (int column = 0; column < std::ssize(all); ++column)
        if (!view().isColumnHidden(column))
            columns.push_back({.dataset = m_session.dataset(),
                               .source = chosen(),
                               .heading = all[column].unit.isEmpty() ? all[column].name
                                                                     : all[column].name + " (" + all[column].unit + ')',
                               .column = all[column].name,
                               .format = all[column].format,
                               .filter = columns.empty() ? spellConditions(filter().conditions) : QString(),
                               .order = sorting().column != column ? SortOrder::None
                                        : sorting().isDescending   ? SortOrder::Descending
                                                                   : SortOrder::Ascending});
    askForName(this, tr("Save this view"), tr("What should it be called?"), [this, columns](const QString& name) {
        OutputColumns named = columns;
        for (OutputColumn& column : named)
            column.name = name;
        m_session.apply([named](Edit& edit) { return saveOutput(edit, {}, named); },
                        [session = &m_session, name](const Result<Report>& report) {
                            report ? Q_EMIT session->tableRequested(tableNameFor(name))
                                   : session->announceError(report.error());
                        });
    });
}

} // namespace cupel::ui
