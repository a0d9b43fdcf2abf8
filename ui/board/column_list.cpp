#include "ui/board/column_list.h"

#include "core/base/text.h"
#include "ui/look/widgets.h"

#include <QDragEnterEvent>
#include <QPainter>

namespace cupel::ui {
namespace {

QString rulesOf(const CanonicalColumn& column)
{
    if (!column.formula.isEmpty())
        return "= " + column.formula.simplified();
    QString range;
    if (!column.min.isEmpty() || !column.max.isEmpty())
        range = column.max.isEmpty()   ? "≥ " + column.min
                : column.min.isEmpty() ? "≤ " + column.max
                                       : column.min + "–" + column.max;
    const QString measure = (range + ' ' + column.unit).trimmed();
    const QString text = !measure.isEmpty()                ? measure
                         : column.type == DataType::String ? QString()
                                                           : nameOf(column.type);
    return column.isRequired ? (text + ' ' + cupel::tr("required")).trimmed() : text;
}

MapMode modeOf(const QDropEvent& event)
{
    return event.modifiers().testFlag(Qt::ControlModifier) ? MapMode::Also : MapMode::Instead;
}

} // namespace

ColumnList::ColumnList() : BoardList("columnList")
{
    setAccessibleName(tr("Canonical columns"));
    setDragDropMode(DropOnly);
    setDropIndicatorShown(false);
    setAutoScrollMargin(22);
}

void ColumnList::setProjectView(ProjectViewPtr projectView)
{
    m_projectView = std::move(projectView);
    m_hovered = -1;
    m_feeders.assign(m_projectView->silver().columns.size(), {});
    for (int entry = 0; entry < std::ssize(m_projectView->entries); ++entry)
        for (const int column : m_projectView->entries[entry].columns)
            m_feeders[column].push_back(entry);
    refill([this] { fill(); });
}

void ColumnList::setSearch(const QString& text)
{
    m_search = foldName(text);
    if (m_projectView)
        refill([this] { fill(); });
}

void ColumnList::setWhatIf(const WhatIf& whatIf)
{
    m_whatIf = whatIf;
    viewport()->update();
}

void ColumnList::fill()
{
    const std::vector<const CanonicalColumn*>& columns = m_projectView->silver().columns;
    setEmptyText(
        columns.empty()
            ? tr("Canonical columns are your own names for things. Drop an attribute on “New column” to make one.")
            : tr("No column matches the search."));
    QStringList categories;
    std::map<QString, std::vector<int>> members;
    for (int index = 0; index < std::ssize(columns); ++index) {
        if (!m_search.isEmpty() && !foldName(columns[index]->name + '|' + columns[index]->synonyms).contains(m_search))
            continue;
        if (!members.contains(columns[index]->category))
            categories << columns[index]->category;
        members[columns[index]->category].push_back(index);
    }
    for (const QString& category : categories) {
        addHeading(category.isEmpty() ? tr("No category") : QString(category).replace('_', ' '));
        for (const int index : members[category]) {
            const CanonicalColumn& column = *columns[index];
            QStringList about{(column.name + ": " + nameOf(column.type) + (column.isKey ? tr(", key") : QString())),
                              column.description};
            for (const int entry : m_feeders[index])
                about << tr("From %1 of %2")
                             .arg(inQuotes(m_projectView->entries[entry].ref.attribute),
                                  m_projectView->entries[entry].ref.vendor);
            about.removeAll(QString());
            QListWidgetItem* item = addRow(index, column.columnId, column.name, 1);
            item->setToolTip(plainToolTip(about.join('\n')));
            item->setData(Qt::AccessibleDescriptionRole, about.join(". "));
        }
    }
}

/// From the right, in about half of the row.
std::vector<ColumnList::Chip> ColumnList::chipsOf(int column, const QRect& row) const
{
    constexpr int counterWidth = 30;
    const std::vector<int>& entries = m_feeders[column];
    const int leftmost = row.left() + row.width() * 48 / 100;
    std::vector<Chip> chips;
    int right = row.right() - 6;
    QStringList names;
    QSet<QString> vendors;
    for (const int entry : entries) {
        names << m_projectView->entries[entry].spellings.front().simplified();
        vendors << m_projectView->entries[entry].ref.vendor;
    }
    // Chips with one name could not be told apart.
    if (names.removeDuplicates() > 0 || entries.size() > 3) {
        const QString count =
            vendors.size() > 1 ? tr(" · %1 vendors").arg(vendors.size()) : tr(" · %1 mappings").arg(entries.size());
        const QString text = fontMetrics().elidedText(names.join(", "), Qt::ElideRight,
                                                      right - leftmost - 14 - fontMetrics().horizontalAdvance(count)) +
                             count;
        const int width = fontMetrics().horizontalAdvance(text) + 16;
        return {{-1, text, QRect(right - width, row.top() + 3, width, row.height() - 6)}};
    }
    for (size_t i = entries.size(); i-- > 0;) {
        const int room = right - leftmost - (i > 0 ? counterWidth : 0) - 26;
        const QString name = m_projectView->entries[entries[i]].spellings.front().simplified();
        const bool fits = chips.empty() || fontMetrics().horizontalAdvance(name) <= room;
        const QString text = fits ? fontMetrics().elidedText(name, Qt::ElideMiddle, room) : tr("+%1").arg(i + 1);
        const int width = fontMetrics().horizontalAdvance(text) + (fits ? 26 : 14);
        chips.push_back({fits ? entries[i] : -1, text, QRect(right - width, row.top() + 3, width, row.height() - 6)});
        right -= width + 4;
        if (!fits)
            break;
    }
    return chips;
}

std::optional<ColumnList::Chip> ColumnList::chipAt(QPoint position) const
{
    const int column = indexOf(itemAt(position));
    for (const Chip& chip : column < 0 ? std::vector<Chip>() : chipsOf(column, rectOf(column)))
        if (chip.rect.contains(position))
            return chip;
    return std::nullopt;
}

void ColumnList::paintRow(QPainter& painter, const QRect& rect, int index) const
{
    const CanonicalColumn& column = *m_projectView->silver().columns[index];
    const bool isHovered = index == m_hovered;
    const std::vector<Chip> chips = isHovered ? std::vector<Chip>() : chipsOf(index, rect);
    if (isHovered) {
        painter.setPen(QPen(colourOf(Tone::Accent), 1.5));
        painter.setBrush(tintOf(Tone::Accent));
        painter.drawRoundedRect(QRectF(rect).adjusted(2.5, 0.5, -2.5, -0.5), 4, 4);
    }
    for (const Chip& chip : chips) {
        painter.setPen(colourOf(Tone::Line));
        painter.setBrush(colourOf(Tone::Panel));
        painter.drawRoundedRect(QRectF(chip.rect).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9);
        RowPainter(painter, chip.rect.adjusted(7, 0, 0, 0), font()).text(Qt::AlignLeft, chip.text, Tone::Text);
        if (chip.entry >= 0)
            iconOf("close", Tone::Muted)
                .paint(&painter, QRect(chip.cross().left() + 2, chip.rect.center().y() - 5, 12, 12));
    }
    QRect line = rect.adjusted(10, 0, -8, 0);
    if (!chips.empty())
        line.setRight(chips.back().rect.left() - 6);
    RowPainter row(painter, line, font());
    row.name(column.name, Tone::Text, column.isKey || isHovered, isHovered ? 0.5 : 1);
    if (column.isKey)
        row.icon(Qt::AlignLeft, iconOf("key", Tone::Accent));
    if (isHovered)
        row.text(Qt::AlignRight, m_whatIf.text, toneOf(m_whatIf.severity));
    else
        row.text(Qt::AlignLeft, rulesOf(column), Tone::Muted);
}

void ColumnList::hover(const Picked& attributes, int column, MapMode mode)
{
    if (column == m_hovered && mode == m_mode)
        return;
    m_hovered = column;
    m_mode = mode;
    setWhatIf({});
    Q_EMIT hovered(attributes, column < 0 ? nullptr : m_projectView->silver().columns[column], mode);
}

void ColumnList::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(AttributeDrag::pickedIn(event->mimeData()) != nullptr);
    setState(DraggingState);
}

void ColumnList::dragMoveEvent(QDragMoveEvent* event)
{
    BoardList::dragMoveEvent(event); // It scrolls the list near its edges.
    const Picked* attributes = AttributeDrag::pickedIn(event->mimeData());
    hover(attributes ? *attributes : Picked(), attributes ? indexOf(itemAt(event->position().toPoint())) : -1,
          modeOf(*event));
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(m_hovered >= 0);
}

void ColumnList::dragLeaveEvent(QDragLeaveEvent* event)
{
    BoardList::dragLeaveEvent(event);
    hover({}, -1, MapMode::Instead);
}

void ColumnList::dropEvent(QDropEvent* event)
{
    stopAutoScroll();
    setState(NoState);
    const Picked* attributes = AttributeDrag::pickedIn(event->mimeData());
    const int column = indexOf(itemAt(event->position().toPoint()));
    event->setAccepted(attributes && column >= 0);
    // The drop comes first, so that a what-if still under way is not cancelled for nothing.
    if (attributes && column >= 0)
        Q_EMIT dropped(*attributes, *m_projectView->silver().columns[column], modeOf(*event));
    hover({}, -1, MapMode::Instead);
}

void ColumnList::mousePressEvent(QMouseEvent* event)
{
    BoardList::mousePressEvent(event);
    const std::optional<Chip> chip = event->button() == Qt::LeftButton ? chipAt(event->pos()) : std::nullopt;
    // The column's menu lists the mappings that have no room for a chip.
    if (chip && chip->entry < 0)
        Q_EMIT customContextMenuRequested(event->pos());
    else if (chip && chip->cross().contains(event->pos()))
        Q_EMIT unmapRequested(chip->entry, indexOf(itemAt(event->pos())));
}

void ColumnList::mouseDoubleClickEvent(QMouseEvent* event)
{
    const int column = indexOf(itemAt(event->pos()));
    const std::optional<Chip> chip = chipAt(event->pos());
    if (chip && chip->entry >= 0 && !chip->cross().contains(event->pos()))
        Q_EMIT mappingOpened(chip->entry, column);
    else if (!chip && column >= 0)
        Q_EMIT editRequested(column);
}

void ColumnList::keyPressEvent(QKeyEvent* event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndexOfRow() >= 0)
        Q_EMIT editRequested(currentIndexOfRow());
    else
        BoardList::keyPressEvent(event);
}

} // namespace cupel::ui
