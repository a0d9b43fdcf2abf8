#include "ui/grid/frozen_columns.h"

#include <QCoreApplication>
#include <QScrollBar>
#include <QWheelEvent>

namespace cupel::ui {

FrozenColumns::FrozenColumns(QTableView& table) : QTableView(&table), m_table(table), m_header(new FilterHeader(this))
{
    setObjectName("frozenColumns");
    setHorizontalHeader(m_header);
    setModel(table.model());
    setSelectionModel(table.selectionModel());
    setSelectionMode(table.selectionMode());
    for (QHeaderView* own : {horizontalHeader(), verticalHeader()}) {
        own->setSelectionModel(new QItemSelectionModel(model(), own));
        own->setSectionResizeMode(QHeaderView::Fixed);
    }
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);

    setWordWrap(false);
    setAutoScroll(false);
    setFocusProxy(&table);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::CustomContextMenu);
    hide();

    auto* main = static_cast<FilterHeader*>(table.horizontalHeader());
    disconnect(m_header, &QHeaderView::sectionPressed, this, nullptr);
    connect(m_header, &QHeaderView::sectionClicked, main, &QHeaderView::sectionClicked);
    connect(m_header, &FilterHeader::arrowClicked, main, &FilterHeader::arrowClicked);
    connect(this, &QWidget::customContextMenuRequested, &table, &QWidget::customContextMenuRequested);
    connect(this, &QTableView::activated, &table, &QTableView::activated);
    connect(main, &QHeaderView::sectionResized, this, &FrozenColumns::follow);
    connect(table.horizontalScrollBar(), &QScrollBar::valueChanged, this, &FrozenColumns::follow);
    connect(table.verticalScrollBar(), &QScrollBar::valueChanged, verticalScrollBar(), &QScrollBar::setValue);
}

void FrozenColumns::setCount(int count)
{
    m_count = count;
    follow();
}

int FrozenColumns::frozenWidth() const
{
    int width = 0;
    for (int column = 0; column < std::min(m_count, model()->columnCount()); ++column)
        width += m_table.columnWidth(column);
    return width * 3 <= m_table.viewport()->width() * 2 ? width : 0;
}

void FrozenColumns::follow()
{
    if (frozenWidth() == 0 || m_table.horizontalScrollBar()->value() == 0)
        return hide();
    for (int column = 0; column < std::min(m_count, model()->columnCount()); ++column) {
        setColumnHidden(column, m_table.isColumnHidden(column));
        setColumnWidth(column, m_table.columnWidth(column));
    }
    const int top = m_table.horizontalHeader()->height();
    m_header->setFixedHeight(top);
    verticalHeader()->setDefaultSectionSize(m_table.verticalHeader()->defaultSectionSize());
    setGeometry(m_table.viewport()->geometry().adjusted(0, -top, frozenWidth() - m_table.viewport()->width(), 0));
    show();
    raise();
    updateGeometries();
    verticalScrollBar()->setValue(m_table.verticalScrollBar()->value());
}

void FrozenColumns::wheelEvent(QWheelEvent* event)
{
    QCoreApplication::sendEvent(m_table.viewport(), event);
}

} // namespace cupel::ui
