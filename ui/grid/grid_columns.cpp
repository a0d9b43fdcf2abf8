#include "ui/grid/grid_pane.h"

#include "ui/grid/filter_popup.h"
#include "ui/look/widgets.h"
#include <QToolButton>

namespace cupel::ui {

// What a GridPane does with its columns: filter arrows, hiding, and the figures of a selection.

void GridPane::openArrow(int column)
{
    auto* popup = new FilterPopup(
        m_whole, column, m_filter.conditions, [this](const Conditions& all) { setConditions(all); }, this);
    for (const bool isDescending : {false, true})
        popup->offer(isDescending ? "sortDown" : "sortUp",
                     isDescending ? tr("Sort, largest first") : tr("Sort, smallest first"), [=, this] {
                         m_sorting = {column, isDescending};
                         rebuild();
                     });
    popup->offer("hideColumn", tr("Hide this column"), [this, name = m_headings[column]] {
        m_hidden << name;
        showColumns();
    });
    const bool isFrozen = m_view->frozenCount() == column + 1;
    popup->offer("freezeColumns", isFrozen ? tr("Unfreeze") : tr("Freeze up to here"),
                 [=, this] { m_view->freeze(isFrozen ? 0 : column + 1); });
    const int left = column < m_view->frozenCount() ? m_view->header().sectionPosition(column)
                                                    : m_view->columnViewportPosition(column);
    popup->showAt(m_view->viewport()->mapToGlobal(QPoint(std::max(0, left), 0)));
}

void GridPane::setConditions(const Conditions& conditions)
{
    Filter filter = m_filter;
    filter.conditions = conditions;
    setFilter(filter);
}

void GridPane::showColumns()
{
    const TypedColumns columns = m_whole->columns();
    QSet<int> filtered;
    int hidden = 0;
    int unfilled = 0;
    for (int column = 0; column < std::ssize(columns); ++column) {
        const TypedColumn& own = columns[column];
        if (std::ranges::count(m_filter.conditions, own.name, &Condition::column) > 0)
            filtered << column;
        const bool isUnfilled =
            own.isUnfilled && m_whole->rowCount() > 0 && own.name != m_changed && !filtered.contains(column);
        m_view->setColumnHidden(column, m_hidden.contains(own.name) || (isUnfilled && !m_showsUnfilled));
        hidden += m_view->isColumnHidden(column) ? 1 : 0;
        unfilled += isUnfilled ? 1 : 0;
    }
    m_view->showFilterArrows(filtered);
    m_showHidden->setText(hidden == 0          ? tr("Hide %1 empty").arg(unfilled)
                          : m_hidden.isEmpty() ? tr("Show %1 empty").arg(hidden)
                                               : tr("Show %1 hidden").arg(hidden));
    m_showHidden->setToolTip(tr("Columns that are hidden, or that have no values"));
    m_showHidden->setVisible(hidden + unfilled > 0);
    m_clearFilters->setText(counted(std::ssize(m_filter.conditions), tr("%1 filter"), tr("%1 filters")));
    m_clearFilters->setToolTip(plainToolTip(tr("Clear: %1").arg(describeConditions(m_filter.conditions))));
    m_clearFilters->setVisible(!m_filter.conditions.empty());
}

std::vector<int> GridPane::shownColumnsIn(const Area& area) const
{
    std::vector<int> columns;
    for (auto column = static_cast<int>(area.firstColumn); column < area.endColumn; ++column)
        if (!m_view->isColumnHidden(column))
            columns.push_back(column);
    return columns;
}

void GridPane::describeSelection()
{
    const std::optional<Area> area = m_view->selectedArea();
    const std::vector<int> columns = area ? shownColumnsIn(*area) : std::vector<int>();
    m_figuring.drop();
    m_figures->setLine({});
    if (area && (area->endRow - area->firstRow) * std::ssize(columns) > 1)
        m_figuring.start([listing = m_view->listingModel().listing(), cells = *area,
                          columns](Job& job) { return describeCells(*listing, cells, columns, job); },
                         [this](const Result<QString>& text) { m_figures->setLine(text.value_or(QString())); });
}

void GridPane::followChangeIn(const QString& column)
{
    m_changed = column;
    m_beforeChange = column.isEmpty() || !isVisible() ? nullptr : m_view->listingModel().listing();
    m_view->listingModel().markColumn(column);
}

void GridPane::showChange()
{
    if (!m_beforeChange || m_session.isUpdating())
        return;
    m_search.start([now = m_view->listingModel().listing(), before = m_beforeChange, name = m_changed,
                    top = m_view->topRow()](Job& job) { return firstChangeIn(*now, *before, name, top, job); },
                   [this](const Result<std::optional<CellPosition>>& found) {
                       m_beforeChange = nullptr;
                       if (const std::optional<CellPosition> cell = found.value_or(std::nullopt))
                           m_view->bringIntoView(*cell);
                   });
}

} // namespace cupel::ui
