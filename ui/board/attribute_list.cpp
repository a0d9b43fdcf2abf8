#include "ui/board/attribute_list.h"

#include "core/base/text.h"
#include "core/view/cautions.h"
#include "ui/look/widgets.h"

#include <QDrag>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

namespace cupel::ui {
namespace {

QString lookOf(const AttributePreview& attributePreview)
{
    const QString type = attributePreview.type == DataType::String    ? cupel::tr("text")
                         : attributePreview.type == DataType::Numeric ? cupel::tr("number")
                                                                      : nameOf(attributePreview.type);
    return attributePreview.unit.isEmpty() ? type : type + ", " + attributePreview.unit;
}

/// Never 100 while a value is missing, nor 0 while there is one.
int percentFilled(const BoardEntry& entry)
{
    return entry.filled == 0 ? 0 : static_cast<int>(std::max<int64_t>(1, entry.filled * 100 / entry.records));
}

} // namespace

AttributeDrag::AttributeDrag(Picked attributes) : m_picked(std::move(attributes))
{
    setData("application/x-cupel-attributes", "");
}

const Picked* AttributeDrag::pickedIn(const QMimeData* data)
{
    const auto* drag = qobject_cast<const AttributeDrag*>(data);
    return drag && !drag->m_picked.entries.empty() ? &drag->m_picked : nullptr;
}

AttributeList::AttributeList() : BoardList("attributeList")
{
    setAccessibleName(tr("Vendor attributes"));
    setSelectionMode(ExtendedSelection);
    setDragDropMode(DragOnly);
    connect(this, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) {
        if (indexOf(item) < 0 && item->flags().testFlag(Qt::ItemIsEnabled))
            toggleEmpty();
    });
}

void AttributeList::setProjectView(ProjectViewPtr projectView)
{
    if (m_projectView && m_projectView->selection != projectView->selection) {
        setCurrentItem(nullptr);
        scrollToTop();
    }
    m_projectView = std::move(projectView);
    m_chips.clear();
    const std::vector<BoardEntry>& entries = m_projectView->entries;
    m_hasSeveralVendors = std::ranges::any_of(
        entries, [&](const BoardEntry& entry) { return entry.ref.vendor != entries.front().ref.vendor; });
    refill([this] { fill(); });
}

void AttributeList::setAdvice(AdvicePtr advice)
{
    m_advice = std::move(advice);
    m_chips.clear();
    viewport()->update();
}

void AttributeList::setSearch(const QString& text)
{
    m_search = foldName(text);
    if (m_projectView)
        refill([this] { fill(); });
}

Picked AttributeList::picked() const
{
    Picked attributes{m_projectView};
    for (int row = 0; row < count(); ++row)
        if (item(row)->isSelected() && indexOf(item(row)) >= 0)
            attributes.entries.push_back(m_projectView->entries[indexOf(item(row))]);
    return attributes;
}

void AttributeList::fill()
{
    setEmptyText(m_projectView->entries.empty() ? tr("A file's column names appear here once it is added.")
                                                : tr("No attribute matches the search."));
    addGroup(tr("Needs mapping (%1)"), Tone::Warning, &BoardEntry::needsMapping);
    addGroup(tr("Mapped (%1)"), Tone::Muted,
             [](const BoardEntry& entry) { return entry.state == MappingState::Mapped; });
    addGroup(tr("Read by a mapping or a filter (%1)"), Tone::Muted,
             [](const BoardEntry& entry) { return entry.state == MappingState::Used; });
    addGroup(tr("Only in files that no longer count (%1)"), Tone::Muted, [](const BoardEntry& entry) {
        return entry.state == MappingState::Unmapped && entry.filled > 0 && !entry.isCurrent;
    });
    addGroup(tr("Ignored (%1)"), Tone::Muted,
             [](const BoardEntry& entry) { return entry.state == MappingState::Ignored; });
    const auto isEmpty = [](const BoardEntry& entry) {
        return entry.state == MappingState::Unmapped && entry.filled == 0;
    };
    if (m_search.isEmpty())
        addGroup(m_showsEmpty ? tr("Empty (%1) – hide") : tr("Empty (%1) – show"), Tone::Accent, isEmpty, true);
    else
        addGroup(tr("Empty (%1)"), Tone::Muted, isEmpty);
}

void AttributeList::addGroup(const QString& title, Tone tone, const std::function<bool(const BoardEntry&)>& belongs,
                             bool canFold)
{
    std::vector<int> members;
    for (int index = 0; index < std::ssize(m_projectView->entries); ++index) {
        const BoardEntry& entry = m_projectView->entries[index];
        if (belongs(entry) &&
            (m_search.isEmpty() || foldName(entry.spellings.join('|') + '|' + targetsOf(entry)).contains(m_search)))
            members.push_back(index);
    }
    if (members.empty())
        return;
    addHeading(title.arg(members.size()), tone)->setFlags(canFold ? Qt::ItemIsEnabled : Qt::NoItemFlags);
    if (canFold && !m_showsEmpty)
        return;
    for (const int index : members) {
        const BoardEntry& entry = m_projectView->entries[index];
        const QString key =
            QStringList{entry.ref.vendor, entry.spellings.front(), QString::number(static_cast<int>(entry.state))}.join(
                '\n');
        QListWidgetItem* item = addRow(index, key, entry.spellings.front().trimmed(), entry.needsMapping() ? 2 : 1);
        QStringList about{tr("%1, from %2").arg(entry.spellings.join(" / "), entry.ref.vendor),
                          tr("Filled in %1 of %2 records").arg(grouped(entry.filled), grouped(entry.records)),
                          m_projectView->attributePreviews[index].samples.join(" · "),
                          targetsOf(entry).isEmpty() ? QString() : tr("Mapped to %1").arg(targetsOf(entry))};
        about.removeAll(QString());
        item->setToolTip(plainToolTip(about.join('\n')));
        item->setData(Qt::AccessibleDescriptionRole, about.join(". "));
    }
}

void AttributeList::toggleEmpty()
{
    m_showsEmpty = !m_showsEmpty;
    // The clicked item is deleted by the refill, so that waits until its signal is over.
    QMetaObject::invokeMethod(
        this, [this] { refill([this] { fill(); }); }, Qt::QueuedConnection);
}

QString AttributeList::assumptionFor(const BoardEntry& entry, int column) const
{
    const Occurrence& latest = entry.occurrences.back();
    return assumptionOf(m_projectView->silver(), latest.table, latest.attribute, column);
}

QString AttributeList::targetsOf(const BoardEntry& entry) const
{
    QStringList names;
    for (const int column : entry.columns) {
        const QString assumed = assumptionFor(entry, column);
        names << m_projectView->silver().columns[column]->name +
                     (assumed.isEmpty() ? QString() : tr(" (assumed %1)").arg(assumed));
    }
    return names.join(", ");
}

void AttributeList::paintRow(QPainter& painter, const QRect& rect, int index) const
{
    const BoardEntry& entry = m_projectView->entries[index];
    const AttributePreview& attributePreview = m_projectView->attributePreviews[index];
    const int height = fontMetrics().height();
    RowPainter first(painter, QRect(rect.left() + 6, rect.top() + 4, rect.width() - 14, height + 1), font());
    first.icon(Qt::AlignLeft, iconOf("grip", Tone::Muted));
    first.name(entry.spellings.front(), entry.state == MappingState::Ignored ? Tone::Muted : Tone::Text,
               entry.needsMapping(), 0.75);
    if (entry.spellings.size() > 1)
        first.text(Qt::AlignLeft, tr("+%1").arg(entry.spellings.size() - 1), Tone::Muted);
    if (!entry.needsMapping()) {
        first.text(Qt::AlignRight, m_hasSeveralVendors ? entry.ref.vendor : QString(), Tone::Muted, 0.5);
        const auto isAssumed = [&](int column) { return !assumptionFor(entry, column).isEmpty(); };
        if (const auto column = std::ranges::find_if(entry.columns, isAssumed); column != entry.columns.end())
            first.text(Qt::AlignRight,
                       hasDate(m_projectView->silver().columns[*column]->type) ? tr("time assumed")
                                                                               : tr("unit assumed"),
                       Tone::Muted);
        return first.text(Qt::AlignLeft, attributePreview.samples.join(" · "), Tone::Muted);
    }
    paintSuggestion(painter, first, rect, index);
    first.text(Qt::AlignRight, m_hasSeveralVendors ? entry.ref.vendor : QString(), Tone::Muted);
    RowPainter second(painter, QRect(rect.left() + 27, rect.top() + 5 + height, rect.width() - 35, height), font());
    second.text(Qt::AlignRight, tr("%1, %2% full").arg(lookOf(attributePreview), QString::number(percentFilled(entry))),
                Tone::Muted, 0.6);
    second.text(Qt::AlignLeft, attributePreview.samples.join(" · "), Tone::Muted);
}

void AttributeList::paintSuggestion(QPainter& painter, RowPainter& line, const QRect& row, int index) const
{
    const std::span<const Candidate> candidates =
        m_advice ? m_advice->candidatesFor(m_projectView->entries[index]) : std::span<const Candidate>();
    if (candidates.empty() || line.room() < 50)
        return;
    const bool isConfident = candidates.front().isConfident;
    const QString text = fontMetrics().elidedText("→ " + candidates.front().columnName + (isConfident ? "" : "?"),
                                                  Qt::ElideMiddle, line.room() - 20);
    const QRect chip = line.take(Qt::AlignLeft, fontMetrics().horizontalAdvance(text) + 14);
    m_chips[index] = chip.translated(-row.topLeft());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(
        QPen(colourOf(isConfident ? Tone::Accent : Tone::Muted), 1, isConfident ? Qt::SolidLine : Qt::DotLine));
    painter.setBrush(isConfident ? tintOf(Tone::Accent) : colourOf(Tone::Base));
    painter.drawRoundedRect(QRectF(chip).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
    painter.setFont(font());
    painter.drawText(chip, Qt::AlignCenter, text);
    painter.restore();
}

void AttributeList::mouseReleaseEvent(QMouseEvent* event)
{
    const int index = indexOf(itemAt(event->pos()));
    const bool isOnChip = event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier &&
                          state() == NoState && index == currentIndexOfRow() && m_chips.contains(index) &&
                          m_chips[index].contains(event->pos() - rectOf(index).topLeft());
    BoardList::mouseReleaseEvent(event);
    if (isOnChip)
        Q_EMIT suggestionClicked(index);
}

QMimeData* AttributeList::mimeData(const QList<QListWidgetItem*>& /*items*/) const
{
    return new AttributeDrag(picked());
}

void AttributeList::startDrag(Qt::DropActions /*actions*/)
{
    const Picked attributes = picked();
    if (attributes.entries.empty())
        return;
    const QString text = attributes.entries.size() == 1
                             ? attributes.entries.front().spellings.front().simplified().left(40)
                             : tr("%1 attributes").arg(attributes.entries.size());
    const QRect face(0, 0, fontMetrics().horizontalAdvance(text) + 20, fontMetrics().height() + 8);
    QPixmap label(face.size() * devicePixelRatioF());
    label.setDevicePixelRatio(devicePixelRatioF());
    label.fill(colourOf(Tone::Accent));
    QPainter painter(&label);
    painter.setFont(font());
    painter.setPen(colourOf(Tone::OnAccent));
    painter.drawText(face, Qt::AlignCenter, text);
    painter.end();

    auto* drag = new QDrag(this);
    drag->setMimeData(mimeData({}));
    drag->setPixmap(label);
    // Above the pointer, clear of what the target has to say.
    drag->setHotSpot({face.width() / 2, face.height() + 14});
    drag->exec(Qt::CopyAction);
}

void AttributeList::keyPressEvent(QKeyEvent* event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && currentItem() && currentIndexOfRow() < 0)
        toggleEmpty();
    else if (isEnter)
        Q_EMIT mapRequested();
    else if (event->matches(QKeySequence::Delete))
        Q_EMIT unmapRequested();
    else
        BoardList::keyPressEvent(event);
}

} // namespace cupel::ui
