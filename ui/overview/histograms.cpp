#include "ui/overview/histograms.h"

#include "ui/look/widgets.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace cupel::ui {
namespace {

constexpr int figuresWidth = 330;

} // namespace

Histograms::Histograms()
{
    setObjectName("histograms");
    setAccessibleName(tr("Histograms"));
    setFocusPolicy(Qt::StrongFocus);
}

void Histograms::setProfile(std::shared_ptr<const Profile> profile)
{
    m_profile = std::move(profile);
    m_side = m_bar = -1;
    setMinimumSize(figuresWidth + 300,
                   m_profile ? static_cast<int>(m_profile->sides.size()) * rowHeight() + labelsHeight() : 0);
    update();
}

/// The names of texts are written at a slant, so that they can be whole.
int Histograms::labelsHeight() const
{
    const bool isOfTexts = !m_profile->sides.empty() && m_profile->sides.back().median.isEmpty();
    return fontMetrics().height() * (isOfTexts ? 6 : 1) + 8;
}

int Histograms::rowHeight() const
{
    return 4 * fontMetrics().height() + 8;
}

QRect Histograms::rectOf(int side, int bar) const
{
    const int step =
        std::min(70, (width() - figuresWidth - 12) / std::max(1, static_cast<int>(m_profile->bars.size())));
    return {figuresWidth + bar * step, labelsHeight() + side * rowHeight(), step, rowHeight() - 8};
}

std::pair<int, int> Histograms::barAt(const QPoint& point) const
{
    for (int side = 0; m_profile && side < std::ssize(m_profile->sides); ++side) {
        for (int bar = 0; bar < m_profile->bars.size(); ++bar)
            if (rectOf(side, bar).contains(point))
                return {side, bar};
        if (rectOf(side, 0).contains(figuresWidth, point.y()))
            return {side, -1};
    }
    return {-1, -1};
}

void Histograms::choose(int side, int bar)
{
    m_side = side;
    m_bar = bar;
    update();
    Q_EMIT chosen(side, bar);
}

bool Histograms::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto [side, bar] = barAt(help->pos());
    QToolTip::showText(
        help->globalPos(),
        bar < 0 ? QString() : plainToolTip(m_profile->bars[bar] + ": " + grouped(m_profile->sides[side].counts[bar])),
        this);
    return true;
}

void Histograms::mousePressEvent(QMouseEvent* event)
{
    if (const auto [side, bar] = barAt(event->pos()); side >= 0)
        choose(side, side == m_side && bar == m_bar ? -1 : bar);
}

void Histograms::keyPressEvent(QKeyEvent* event)
{
    const int down = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
    const int right = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    if (!m_profile || m_profile->sides.empty() || down + right == 0)
        return QWidget::keyPressEvent(event);
    choose(std::clamp(m_side + down, 0, static_cast<int>(m_profile->sides.size()) - 1),
           std::clamp(m_bar + right, -1, static_cast<int>(m_profile->bars.size()) - 1));
}

void Histograms::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), colourOf(Tone::Base));
    if (!m_profile || m_profile->sides.empty())
        return;
    const QStringList& bars = m_profile->bars;
    painter.setPen(colourOf(Tone::Muted));
    if (m_profile->isLogarithmic)
        painter.drawText(QRect(8, 2, figuresWidth - 16, fontMetrics().height()), Qt::AlignRight,
                         tr("Logarithmic scale"));
    // A range is labelled by its start, as often as there is room.
    for (int bar = 0, free = 0; bar < bars.size(); ++bar) {
        const QRect place = rectOf(0, bar);
        const QString label = bars[bar].section(' ', 0, 0);
        if (m_profile->sides.back().median.isEmpty()) {
            painter.save();
            painter.translate(place.center().x(), labelsHeight() - 6);
            painter.rotate(25);
            const QString name =
                fontMetrics().elidedText(bars[bar].simplified(), Qt::ElideRight, (labelsHeight() - 20) * 7 / 3);
            painter.drawText(-fontMetrics().horizontalAdvance(name), 0, name);
            painter.restore();
        } else if (place.left() >= free && place.left() + fontMetrics().horizontalAdvance(label) <= width()) {
            painter.drawText(place.left(), fontMetrics().ascent() + 2, label);
            free = place.left() + fontMetrics().horizontalAdvance(label) + 12;
        }
    }
    for (int side = 0; side < std::ssize(m_profile->sides); ++side)
        paintSide(painter, side);
}

void Histograms::paintSide(QPainter& painter, int index) const
{
    const Profile::Side& side = m_profile->sides[index];
    QStringList commonest;
    for (const auto& [text, count] : side.commonest)
        commonest << tr("%1 (%2)").arg(text.simplified(), grouped(count));
    const QString range =
        side.filled == 0 ? QString() : tr("%1 to %2").arg(side.least.simplified(), side.greatest.simplified());
    const QStringList lines{
        side.vendor.isEmpty() ? tr("All vendors") : side.vendor,
        tr("%1 of %2 filled, %3 distinct").arg(grouped(side.filled), grouped(side.records), grouped(side.distinct)),
        side.median.isEmpty() ? range : tr("%1, median %2").arg(range, side.median), commonest.join(", ")};
    const QRect first = rectOf(index, 0);
    for (int line = 0; line < lines.size(); ++line) {
        painter.setPen(colourOf(line > 0 ? Tone::Muted : index == m_side ? Tone::Accent : Tone::Text));
        painter.drawText(8, first.top() + fontMetrics().ascent() + line * fontMetrics().height(),
                         fontMetrics().elidedText(lines[line], Qt::ElideRight, figuresWidth - 16));
    }
    for (int bar = 0; bar < std::ssize(side.counts); ++bar) {
        QRect place = rectOf(index, bar).adjusted(0, 0, -2, 0);
        const bool isChosen = index == m_side && bar == m_bar;
        if (isChosen)
            painter.fillRect(place, tintOf(Tone::Accent));
        // A single stray value must show.
        const int64_t height =
            side.counts[bar] == 0
                ? 0
                : std::max<int64_t>(3, side.counts[bar] * place.height() / std::ranges::max(side.counts));
        place.setTop(place.bottom() + 1 - static_cast<int>(height));
        painter.fillRect(place, colourOf(isChosen || m_bar < 0 ? Tone::Accent : Tone::Muted));
    }
    painter.setPen(colourOf(Tone::Line));
    painter.drawLine(8, first.bottom() + 1, width() - 8, first.bottom() + 1);
}

} // namespace cupel::ui
