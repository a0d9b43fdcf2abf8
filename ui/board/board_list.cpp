#include "ui/board/board_list.h"

#include "ui/look/widgets.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace cupel::ui {
namespace {

enum Role { IndexRole = Qt::UserRole, KeyRole, ToneRole };

constexpr int gap = 7;
constexpr int iconSize = 14;

} // namespace

QRect RowPainter::take(Qt::Alignment side, int width)
{
    const QRect taken(side == Qt::AlignLeft ? m_free.left() : m_free.right() + 1 - width, m_free.top(), width,
                      m_free.height());
    m_free.adjust(side == Qt::AlignLeft ? width + gap : 0, 0, side == Qt::AlignLeft ? 0 : -width - gap, 0);
    return taken;
}

void RowPainter::text(Qt::Alignment side, const QString& text, Tone tone, double share)
{
    write(side, text, tone, false, share, side == Qt::AlignRight ? Qt::ElideMiddle : Qt::ElideRight);
}

void RowPainter::name(const QString& text, Tone tone, bool isBold, double share)
{
    write(Qt::AlignLeft, text, tone, isBold, share, Qt::ElideMiddle);
}

void RowPainter::write(Qt::Alignment side, const QString& text, Tone tone, bool isBold, double share,
                       Qt::TextElideMode cut)
{
    QFont font = m_font;
    font.setWeight(isBold ? QFont::DemiBold : font.weight());
    const QFontMetrics metrics(font);
    const QString shown = metrics.elidedText(text.simplified(), cut, static_cast<int>(room() * share));
    if (shown.isEmpty())
        return;
    m_painter.setFont(font);
    m_painter.setPen(colourOf(tone));
    m_painter.drawText(take(side, metrics.horizontalAdvance(shown) + 1), Qt::AlignVCenter | Qt::TextSingleLine, shown);
}

void RowPainter::icon(Qt::Alignment side, const QIcon& icon)
{
    const QRect place = take(side, iconSize);
    icon.paint(&m_painter, QRect(place.left(), place.center().y() - iconSize / 2 + 1, iconSize, iconSize));
}

class BoardList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(BoardList* list) : QStyledItemDelegate(list), m_list(list) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& item) const override
    {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const QRectF face = QRectF(option.rect).adjusted(2.5, 0.5, -2.5, -0.5);
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        const bool hasFocus = option.state.testFlag(QStyle::State_HasFocus);
        painter->setPen(hasFocus ? QPen(colourOf(Tone::Accent)) : QPen(Qt::NoPen));
        painter->setBrush(isSelected ? QBrush(tintOf(Tone::Accent)) : QBrush());
        painter->drawRoundedRect(face, 4, 4);
        if (const int index = item.data(IndexRole).toInt(); index >= 0)
            m_list->paintRow(*painter, option.rect, index);
        else
            RowPainter(*painter, option.rect.adjusted(8, 3, -8, 0), captionFont(option.font))
                .text(Qt::AlignLeft, item.data().toString(), static_cast<Tone>(item.data(ToneRole).toInt()));
        painter->restore();
    }

private:
    BoardList* m_list;
};

BoardList::BoardList(const QString& objectName)
{
    setObjectName(objectName);
    setItemDelegate(new Delegate(this));
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::CustomContextMenu);
}

QRect BoardList::rectOf(int index) const
{
    const auto item = m_items.find(index);
    return item == m_items.end() ? QRect() : visualItemRect(item->second);
}

void BoardList::showRow(int index)
{
    if (const auto item = m_items.find(index); item != m_items.end()) {
        setCurrentItem(item->second, QItemSelectionModel::ClearAndSelect);
        scrollToItem(item->second);
    }
}

void BoardList::refill(const std::function<void()>& fill)
{
    const int scroll = verticalScrollBar()->value();
    const int oldRow = currentRow();
    const QVariant key = currentItem() ? currentItem()->data(KeyRole) : QVariant();
    m_items.clear();
    clear();
    fill();
    // A row that has moved to another group leaves its place to the next, so that the keyboard can work down a list.
    QListWidgetItem* current = nullptr;
    for (int row = 0; row < count() && oldRow >= 0; ++row) {
        if (indexOf(item(row)) >= 0 && (item(row)->data(KeyRole) == key || (!current && row >= oldRow)))
            current = item(row);
    }
    if (current)
        setCurrentItem(current, QItemSelectionModel::ClearAndSelect);
    doItemsLayout();
    verticalScrollBar()->setValue(scroll);
    Q_EMIT rearranged();
}

QListWidgetItem* BoardList::addHeading(const QString& text, Tone tone)
{
    auto* item = new QListWidgetItem(text, this);
    item->setFlags(Qt::NoItemFlags);
    item->setData(IndexRole, -1);
    item->setData(ToneRole, static_cast<int>(tone));
    item->setSizeHint({1, fontMetrics().height() + 8});
    return item;
}

QListWidgetItem* BoardList::addRow(int index, const QString& key, const QString& text, int lines)
{
    auto* item = new QListWidgetItem(text, this);
    item->setData(IndexRole, index);
    item->setData(KeyRole, key);
    item->setSizeHint({1, fontMetrics().height() * lines + 9});
    return m_items[index] = item;
}

int BoardList::indexOf(const QListWidgetItem* item)
{
    return item ? item->data(IndexRole).toInt() : -1;
}

void BoardList::paintEvent(QPaintEvent* event)
{
    QListWidget::paintEvent(event);
    if (count() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(colourOf(Tone::Muted));
    painter.drawText(viewport()->rect().adjusted(20, 8, -20, -8), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

void BoardList::scrollContentsBy(int dx, int dy)
{
    QListWidget::scrollContentsBy(dx, dy);
    Q_EMIT rearranged();
}

} // namespace cupel::ui
