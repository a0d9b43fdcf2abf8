#include "ui/outputs/headings_table.h"

#include "core/listing/conditions.h"
#include "ui/look/widgets.h"
#include <QDropEvent>
#include <QHeaderView>
#include <QListWidget>

namespace cupel::ui {

HeadingsTable::HeadingsTable() : QTableWidget(0, Words + 1)
{
    setObjectName("outputHeadings");
    setAccessibleName(tr("Headings"));
    setHorizontalHeaderLabels(
        {tr("Heading"), tr("Column"), tr("Or this text"), tr("Format"), tr("Required"), tr("Vocabulary")});
    horizontalHeaderItem(FixedText)->setToolTip(
        tr("The same in every row. A column's name in braces stands for its value: {site}"));
    horizontalHeaderItem(Format)->setToolTip(tr("Such as 0.00, #,##0.00 or dd/mm/yyyy"));
    horizontalHeader()->setStretchLastSection(true);
    for (const auto& [part, characters] :
         {std::pair(Heading, 36), {Source, 22}, {FixedText, 18}, {Format, 15}, {Required, 11}})
        setColumnWidth(part, fontMetrics().averageCharWidth() * characters);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setDragDropMode(DropOnly);
    setDropIndicatorShown(false);
    connect(this, &QTableWidget::itemChanged, this, &HeadingsTable::take);
}

void HeadingsTable::setColumns(OutputColumns columns, int current)
{
    m_columns = std::move(columns);
    setRowCount(static_cast<int>(m_columns.size()));
    for (int row = 0; row < rowCount(); ++row)
        showRow(row);
    setCurrentCell(current, Heading);
    Q_EMIT changed();
}

void HeadingsTable::setLabels(const QHash<QString, QString>& labels)
{
    m_labels = labels;
    for (int row = 0; row < rowCount(); ++row)
        showRow(row);
}

void HeadingsTable::showRow(int row)
{
    const QSignalBlocker quiet(this);
    const OutputColumn& own = m_columns[row];
    const QString fixed = own.constant + own.pattern;
    const qsizetype words = own.vocabulary.isEmpty() ? 0 : splitUnescaped(own.vocabulary, '|').size();
    const QStringList texts{own.heading, m_labels.value(own.column, own.column),
                            fixed,       own.format,
                            {},          words == 0 ? QString() : counted(words, tr("%1 word"), tr("%1 words"))};
    for (int part = Heading; part <= Words; ++part) {
        if (!item(row, part))
            setItem(row, part, new QTableWidgetItem);
        QTableWidgetItem& cell = *item(row, part);
        cell.setText(texts[part]);
        cell.setToolTip(plainToolTip(texts[part]));
        cell.setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable |
                      (part == Required                  ? Qt::ItemIsUserCheckable
                       : part == Source || part == Words ? Qt::NoItemFlags
                                                         : Qt::ItemIsEditable));
    }
    item(row, Required)->setCheckState(own.isRequired ? Qt::Checked : Qt::Unchecked);
    item(row, Heading)
        ->setIcon(own.isRequired && own.column.isEmpty() && fixed.isEmpty() ? iconOf(Severity::Warning) : QIcon());
}

void HeadingsTable::take(const QTableWidgetItem* item)
{
    OutputColumn& own = m_columns[item->row()];
    const QString text = item->text().trimmed();
    if (item->column() == FixedText) {
        const bool isPattern = !columnsInPattern(text).isEmpty();
        own.pattern = isPattern ? text : QString();
        own.constant = isPattern ? QString() : text;
        own.column = text.isEmpty() ? own.column : QString();
        own.vocabulary = text.isEmpty() ? own.vocabulary : QString();
    } else if (item->column() == Required) {
        own.isRequired = item->checkState() == Qt::Checked;
    } else {
        (item->column() == Heading ? own.heading : own.format) = text;
    }
    showRow(item->row());
    Q_EMIT changed();
}

void HeadingsTable::fill(int row, const QString& column)
{
    OutputColumns all = m_columns;
    OutputColumn& own = row < 0 ? all.emplace_back(OutputColumn{.heading = m_labels.value(column, column)}) : all[row];
    own.vocabulary = own.column == column ? own.vocabulary : QString();
    own.column = column;
    own.constant.clear();
    own.pattern.clear();
    const int current = row < 0 ? static_cast<int>(all.size()) - 1 : row;
    setColumns(std::move(all), current);
}

void HeadingsTable::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(qobject_cast<QListWidget*>(event->source()) != nullptr);
}

void HeadingsTable::dragMoveEvent(QDragMoveEvent* event)
{
    QTableWidget::dragMoveEvent(event); // It scrolls near the edges.
    const int row = rowAt(event->position().toPoint().y());
    row < 0 ? clearSelection() : setCurrentCell(row, Source);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void HeadingsTable::dropEvent(QDropEvent* event)
{
    stopAutoScroll();
    if (const auto* list = qobject_cast<QListWidget*>(event->source()); list && list->currentItem())
        fill(rowAt(event->position().toPoint().y()), list->currentItem()->data(Qt::UserRole).toString());
}

void HeadingsTable::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Delete && currentRow() >= 0 &&
        (currentColumn() == Source || currentColumn() == FixedText))
        fill(currentRow(), {});
    else
        QTableWidget::keyPressEvent(event);
}

} // namespace cupel::ui
