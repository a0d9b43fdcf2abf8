#include "ui/grid/listing_view.h"

#include "ui/look/theme.h"

#include "ui/grid/frozen_columns.h"
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace cupel::ui {
namespace {

/// The window slides when the view comes this near to an end of it.
constexpr int margin = 2000;

/// How many rows one step of the scroll bar stands for, so that its range fits an `int`.
int64_t rowsPerStep(const ListingPtr& listing)
{
    return listing ? listing->rowCount() / 1'000'000'000 + 1 : 1;
}

/// Qt measures two hundred row numbers through the style sheet whenever the rows change.
class RowHeader : public QHeaderView {
public:
    explicit RowHeader(QWidget* parent) : QHeaderView(Qt::Vertical, parent)
    {
        setSectionsClickable(true);
        setHighlightSections(true);
    }

protected:
    QSize sectionSizeFromContents(int row) const override
    {
        const int digits = static_cast<int>(model()->headerData(row, Qt::Vertical).toString().size());
        return {fontMetrics().horizontalAdvance('0') * digits + 18, defaultSectionSize()};
    }
};

} // namespace

ListingView::ListingView(const QString& objectName, QWidget* parent)
    : QTableView(parent), m_model(new ListingModel(this)), m_scrollBar(new QScrollBar(Qt::Vertical, this))
{
    setObjectName(objectName);
    setVerticalHeader(new RowHeader(this));
    setHorizontalHeader(new FilterHeader(this));
    setModel(m_model);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionMode(ContiguousSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerItem);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::CustomContextMenu);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    // With the view's own selection, a header would ask every row whether it is selected.
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()})
        header->setSelectionModel(new QItemSelectionModel(m_model, header));

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &ListingView::selectedAreaChanged);
    connect(m_model, &ListingModel::loaded, this, &ListingView::fitColumns);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this](int column, int before, int width) {
        // Hiding a column and showing it again resize it too.
        if (before > 0 && width > 0)
            m_widths[m_model->headings().value(column)] = width;
    });
    connect(m_scrollBar, &QScrollBar::valueChanged, this,
            [this](int value) { scrollToRow(value * rowsPerStep(m_model->listing())); });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this] { scrollToRow(topRow()); });
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, &ListingView::syncScrollBar);
}

void ListingView::setListing(ListingPtr listing, bool isSameTable)
{
    const QScopedValueRollback quiet(m_isSliding, true);
    const std::optional<CellPosition> current = isSameTable ? currentCell() : std::nullopt;
    const std::optional<Area> selected = isSameTable ? selectedArea() : std::nullopt;
    const QPoint scroll = isSameTable ? QPoint(horizontalScrollBar()->value(), verticalScrollBar()->value()) : QPoint();
    if (!isSameTable)
        m_widths.clear();
    m_distantCell.reset();
    m_model->setListing(std::move(listing), isSameTable);
    if (!m_model->listing())
        return syncScrollBar();

    const QStringList& headings = m_model->headings();
    for (int column = 0; column < headings.size(); ++column)
        if (m_widths.contains(headings[column]))
            setColumnWidth(column, m_widths[headings[column]]);
    for (int column = 0; column < headings.size() && m_model->rowCount() == 0; ++column) {
        setColumnWidth(column, headingWidth(column) + 18);
        m_widths.remove(headings[column]); // Cells may yet come, and need more.
    }
    if (!isSameTable || frozenCount() == 0) {
        const TypedColumns columns = m_model->listing()->columns();
        freeze(static_cast<int>(std::ranges::find(columns, false, &TypedColumn::isKey) - columns.begin()));
    }
    const auto nearest = [this](int64_t row, int64_t column) {
        return m_model->index(
            static_cast<int>(std::clamp<int64_t>(row - m_model->firstRow(), 0, std::max(0, m_model->rowCount() - 1))),
            static_cast<int>(std::min<int64_t>(column, m_model->columnCount() - 1)));
    };
    if (current)
        selectionModel()->setCurrentIndex(nearest(current->row, current->column), QItemSelectionModel::NoUpdate);
    if (selected)
        selectionModel()->select({nearest(selected->firstRow, selected->firstColumn),
                                  nearest(selected->endRow - 1, selected->endColumn - 1)},
                                 QItemSelectionModel::ClearAndSelect);
    updateGeometries();
    horizontalScrollBar()->setValue(scroll.x());
    verticalScrollBar()->setValue(scroll.y());
    syncScrollBar();
    if (const QModelIndex first = indexAt({}); first.isValid() && isSameTable) {
        const int row = rowAt(viewport()->height() - 1);
        const int column = columnAt(viewport()->width() - 1);
        m_model->prefetch(first, m_model->index(row < 0 ? m_model->rowCount() - 1 : row,
                                                column < 0 ? m_model->columnCount() - 1 : column));
    }
}

void ListingView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    setAccessibleDescription(text);
    viewport()->update();
}

std::optional<CellPosition> ListingView::currentCell() const
{
    const QModelIndex index = currentIndex();
    return index.isValid() ? CellPosition{m_model->firstRow() + index.row(), index.column()} : m_distantCell;
}

void ListingView::goTo(CellPosition cell)
{
    const int64_t visible = verticalScrollBar()->pageStep();
    if (cell.row < topRow() || cell.row >= topRow() + visible)
        scrollToRow(std::max<int64_t>(0, cell.row - visible / 2));
    const QModelIndex index = m_model->index(static_cast<int>(cell.row - m_model->firstRow()), cell.column);
    if (index == currentIndex())
        Q_EMIT currentCellChanged();
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    scrollTo(index);
}

int ListingView::headingWidth(int column) const
{
    return fontMetrics().size(0, m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString()).width() +
           (header().hasArrows() ? FilterHeader::arrowWidth : 4);
}

void ListingView::showFilterArrows(const QSet<int>& filtered)
{
    header().showArrows(filtered);
    if (m_frozen)
        m_frozen->header().showArrows(filtered);
}

void ListingView::freeze(int count)
{
    // Most views never need one, and it is slow to make.
    if (!m_frozen && count > 0) {
        m_frozen = new FrozenColumns(*this);
        if (header().hasArrows())
            m_frozen->header().showArrows(header().filtered());
    }
    if (m_frozen)
        m_frozen->setCount(count);
}

int ListingView::frozenCount() const
{
    return m_frozen ? m_frozen->count() : 0;
}

void ListingView::bringIntoView(CellPosition cell)
{
    const int64_t visible = verticalScrollBar()->pageStep();
    if (cell.row >= 0 && (cell.row < topRow() || cell.row >= topRow() + visible))
        scrollToRow(std::max<int64_t>(0, cell.row - 2));
    scrollTo(m_model->index(verticalScrollBar()->value(), cell.column));
}

void ListingView::scrollTo(const QModelIndex& index, ScrollHint hint)
{
    const int across = horizontalScrollBar()->value();
    const int frozen = m_frozen ? m_frozen->frozenWidth() : 0;
    QTableView::scrollTo(index, hint);
    if (frozen > 0 && index.isValid() && index.column() < m_frozen->count())
        horizontalScrollBar()->setValue(across);
    else if (frozen > 0 && index.isValid())
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() -
                                        std::max(0, frozen - columnViewportPosition(index.column())));
}

void ListingView::rewind()
{
    selectionModel()->clear();
    m_distantCell.reset();
    scrollToRow(0);
}

std::optional<Area> ListingView::selectedArea() const
{
    const QItemSelection selection = selectionModel()->selection();
    if (selection.isEmpty())
        return std::nullopt;
    Area area{Area::open, 0, Area::open, 0};
    for (const QItemSelectionRange& range : selection)
        area = {std::min<int64_t>(area.firstRow, range.top()), std::max<int64_t>(area.endRow, range.bottom() + 1),
                std::min<int64_t>(area.firstColumn, range.left()),
                std::max<int64_t>(area.endColumn, range.right() + 1)};
    const bool isWhole = area.firstRow == 0 && area.endRow == m_model->rowCount();
    area.firstRow += isWhole ? 0 : m_model->firstRow();
    area.endRow = isWhole ? m_model->listing()->rowCount() : area.endRow + m_model->firstRow();
    return area;
}

void ListingView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    if (m_isSliding)
        return;
    m_distantCell.reset();
    QTableView::currentChanged(current, previous);
    Q_EMIT currentCellChanged();
}

/// Qt would choose the first cell, and so open lineage, when a filter's popup closes.
void ListingView::focusInEvent(QFocusEvent* event)
{
    if (event->reason() == Qt::PopupFocusReason || event->reason() == Qt::ActiveWindowFocusReason)
        viewport()->update();
    else
        QTableView::focusInEvent(event);
}

void ListingView::keyPressEvent(QKeyEvent* event)
{
    const bool toStart = event->matches(QKeySequence::MoveToStartOfDocument);
    if (event->matches(QKeySequence::Copy))
        Q_EMIT copyRequested();
    else if (event->key() == Qt::Key_Down && event->modifiers() == Qt::AltModifier && header().hasArrows() &&
             currentIndex().isValid())
        Q_EMIT header().arrowClicked(currentIndex().column());
    else if ((toStart || event->matches(QKeySequence::MoveToEndOfDocument)) && m_model->rowCount() > 0)
        goTo({toStart ? 0 : m_model->listing()->rowCount() - 1, currentCell().value_or(CellPosition()).column});
    else
        QTableView::keyPressEvent(event);
}

void ListingView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model->rowCount() > 0 && m_model->columnCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(colourOf(Tone::Muted));
    painter.drawText(viewport()->rect().adjusted(24, 8, -24, -8), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

void ListingView::updateGeometries()
{
    const int64_t lastNumber = m_model->rowCount() == 0
                                   ? 0
                                   : std::max(m_model->listing()->rowCount(),
                                              m_model->listing()->rowNumber(m_model->listing()->rowCount() - 1));
    verticalHeader()->setMinimumWidth(fontMetrics().horizontalAdvance(QString::number(lastNumber)) + 18);
    QTableView::updateGeometries();
    if (m_frozen)
        m_frozen->follow();
    // The base class has just set the margins for its headers, and knows nothing of this scroll bar.
    const QRect area = viewport()->geometry();
    m_scrollBar->setGeometry(area.right() + 1 - m_scrollBar->sizeHint().width(), area.top(),
                             m_scrollBar->sizeHint().width(), area.height());
    if (m_scrollBar->isVisible() && horizontalHeader()->length() > area.width() - m_scrollBar->width())
        horizontalScrollBar()->setMaximum(horizontalHeader()->length() - area.width() + m_scrollBar->width());
}

int64_t ListingView::topRow() const
{
    return m_model->firstRow() + verticalScrollBar()->value();
}

void ListingView::scrollToRow(int64_t row)
{
    if (m_isSliding || !m_model->listing())
        return;
    const QScopedValueRollback quiet(m_isSliding, true);
    const int64_t offset = row - m_model->firstRow();
    if (m_model->listing()->rowCount() > m_model->rowCount() &&
        (offset < margin || offset > m_model->rowCount() - margin))
        slideWindow(row - m_model->rowCount() / 2);
    verticalScrollBar()->setValue(static_cast<int>(row - m_model->firstRow()));
    syncScrollBar();
}

void ListingView::slideWindow(int64_t firstRow)
{
    const std::optional<CellPosition> current = currentCell();
    const std::optional<Area> selected = selectedArea();
    const int64_t before = m_model->firstRow();
    m_model->setFirstRow(firstRow);
    const int64_t first = m_model->firstRow();
    if (first == before)
        return;
    const int64_t end = first + m_model->rowCount();
    const auto indexOf = [&](int64_t row, int64_t column) {
        return m_model->index(static_cast<int>(row - first), static_cast<int>(column));
    };
    const bool keepsCurrent = current && current->row >= first && current->row < end;
    m_distantCell = keepsCurrent ? std::nullopt : current;
    selectionModel()->setCurrentIndex(keepsCurrent ? indexOf(current->row, current->column) : QModelIndex(),
                                      QItemSelectionModel::Clear);
    if (selected && selected->firstRow < end && selected->endRow > first)
        selectionModel()->select({indexOf(std::max(first, selected->firstRow), selected->firstColumn),
                                  indexOf(std::min(end, selected->endRow) - 1, selected->endColumn - 1)},
                                 QItemSelectionModel::Select);
    else if (keepsCurrent)
        selectionModel()->select(currentIndex(), QItemSelectionModel::Select);
    verticalHeader()->viewport()->update();
}

void ListingView::syncScrollBar()
{
    const ListingPtr& listing = m_model->listing();
    const int64_t beyond = listing ? listing->rowCount() - m_model->rowCount() : 0;
    const QSignalBlocker quiet(m_scrollBar);
    m_scrollBar->setRange(0, static_cast<int>((verticalScrollBar()->maximum() + beyond) / rowsPerStep(listing)));
    m_scrollBar->setPageStep(verticalScrollBar()->pageStep());
    m_scrollBar->setValue(static_cast<int>(topRow() / rowsPerStep(listing)));
    m_scrollBar->setVisible(m_scrollBar->maximum() > 0);
}

/// A column is fitted to the first of its cells that come, and then keeps its width.
void ListingView::fitColumns(const QModelIndex& first, const QModelIndex& last)
{
    const bool isCurrentInView = viewport()->rect().intersects(visualRect(currentIndex()));
    const int widthBefore = horizontalHeader()->length();
    const QStringList& headings = m_model->headings();
    for (int column = first.column(); column <= last.column(); ++column) {
        if (m_widths.contains(headings[column]) || isColumnHidden(column))
            continue;
        int width = headingWidth(column);
        for (int row = first.row(); row <= last.row(); ++row) {
            const QModelIndex cell = m_model->index(row, column);
            const QFont font = cell.data(Qt::FontRole).value<QFont>();
            // A title may run long without widening the column under it.
            if (!font.italic() || cell.data().toString().size() <= 12)
                width = std::max(width, QFontMetrics(font).horizontalAdvance(cell.data().toString()) +
                                            (cell.data(Qt::DecorationRole).isValid() ? 22 : 0));
        }
        setColumnWidth(column, std::clamp(width + 18, 56, headings[column].endsWith("message") ? 560 : 340));
        m_widths[headings[column]] = columnWidth(column);
    }
    if (isCurrentInView && horizontalHeader()->length() != widthBefore) {
        updateGeometries();
        scrollTo(currentIndex());
    }
}

} // namespace cupel::ui
