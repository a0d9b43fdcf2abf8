#include "ui/gold/bar_chart.h"

#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "ui/look/widgets.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <cmath>

namespace cupel::ui {
namespace {

constexpr int margin = 8;

} // namespace

BarChart::BarChart()
{
    setObjectName("summaryChart");
    setAccessibleName(tr("Chart"));
    setFocusPolicy(Qt::NoFocus); // The table beside it has the same figures, and takes the keys.
    setMinimumWidth(260);
    viewport()->setMouseTracking(true);
}

void BarChart::plot(SummarisedPtr summary, int64_t row, int statistic)
{
    m_summary = std::move(summary);
    m_first = m_end = 0;
    m_least = m_greatest = 0;
    m_marked = m_summary && row < std::ssize(m_summary->rows) ? row : -1;
    if (m_summary && !m_summary->rows.empty()) {
        const std::vector<SummaryRow>& rows = m_summary->rows;
        const std::vector<int>& offered = m_summary->statistics;
        m_first = m_end = std::max<int64_t>(0, m_marked);
        const int column = rows[m_first].column;
        const bool isOfNumbers = isNumeric(m_summary->gold->silver().columns[column]->type);
        m_statistic =
            statistic >= 0 ? statistic : offered[isOfNumbers && offered.size() > 1 && offered.front() == 0 ? 1 : 0];
        while (m_first > 0 && rows[m_first - 1].column == column)
            --m_first;
        for (m_end = m_first; m_end < std::ssize(rows) && rows[m_end].column == column; ++m_end) {
            m_least = std::fmin(m_least, rows[m_end].statistics[m_statistic]);
            m_greatest = std::fmax(m_greatest, rows[m_end].statistics[m_statistic]);
        }
    }
    fitScrollBar();
    if (m_marked >= 0 && rowAt(lineOf(m_marked).center()) != m_marked)
        verticalScrollBar()->setValue(static_cast<int>(m_marked - m_first));
    viewport()->update();
}

void BarChart::fitScrollBar()
{
    const int lines = std::max(1, viewport()->height() / lineHeight() - 1);
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(m_end - m_first) - lines));
    verticalScrollBar()->setPageStep(lines);
}

void BarChart::resizeEvent(QResizeEvent* /*event*/)
{
    fitScrollBar();
}

QRect BarChart::lineOf(int64_t row) const
{
    return {0, (static_cast<int>(row - m_first) - verticalScrollBar()->value() + 1) * lineHeight(), viewport()->width(),
            lineHeight()};
}

int64_t BarChart::rowAt(QPoint point) const
{
    const int64_t row = m_first + verticalScrollBar()->value() + point.y() / lineHeight() - 1;
    return point.y() >= lineHeight() && point.y() < viewport()->height() && row < m_end ? row : -1;
}

QString BarChart::labelOf(int64_t row) const
{
    QStringList parts = m_summary->rows[row].group;
    for (QString& part : parts)
        part = part.isEmpty() ? tr("(empty)") : part.simplified();
    return parts.isEmpty() ? tr("all") : parts.join(", ");
}

QString BarChart::figureOf(int64_t row) const
{
    const SummaryRow& own = m_summary->rows[row];
    const double figure = own.statistics[m_statistic];
    const QString text = !std::isfinite(figure)     ? tr("none")
                         : std::abs(figure) >= 1000 ? grouped(std::llround(figure))
                                                    : toQString(decimalOf(figure, 4));
    return own.censored > 0 ? text + '*' : text;
}

void BarChart::paintEvent(QPaintEvent* /*event*/)
{
    if (m_first == m_end)
        return;
    QPainter painter(viewport());
    const QFontMetrics metrics = fontMetrics();
    const int64_t top = m_first + verticalScrollBar()->value();
    const int64_t end = std::min<int64_t>(m_end, top + viewport()->height() / lineHeight());
    int labelWidth = 0;
    int figureWidth = 0;
    bool hasNonDetects = false;
    for (int64_t row = top; row < end; ++row) {
        labelWidth = std::max(labelWidth, metrics.horizontalAdvance(labelOf(row)) + 2);
        figureWidth = std::max(figureWidth, metrics.horizontalAdvance(figureOf(row)));
        hasNonDetects |= m_summary->rows[row].censored > 0;
    }
    labelWidth = std::min(labelWidth, viewport()->width() * 9 / 20);

    const CanonicalColumn& column = *m_summary->gold->silver().columns[m_summary->rows[m_first].column];
    QString title = tr("%1 of %2").arg(statisticNames()[m_statistic], column.name.simplified());
    if (m_statistic > 0 && !unitOf(column).isEmpty())
        title += " (" + unitOf(column) + ')';
    if (hasNonDetects)
        title += "   " + tr("* has non-detects");
    painter.setPen(colourOf(Tone::Muted));
    painter.drawText(QRect(margin, 0, viewport()->width(), lineHeight()), Qt::AlignVCenter,
                     metrics.elidedText(title, Qt::ElideRight, viewport()->width() - 2 * margin));

    const int left = labelWidth + 2 * margin;
    const int span = viewport()->width() - left - figureWidth - 2 * margin;
    const auto xOf = [&](double figure) {
        return left +
               (m_greatest > m_least ? static_cast<int>(span * ((figure - m_least) / (m_greatest - m_least))) : 0);
    };
    for (int64_t row = top; row < end; ++row) {
        const QRect line = lineOf(row);
        if (row == m_marked)
            painter.fillRect(line, tintOf(Tone::Accent));
        const double figure = m_summary->rows[row].statistics[m_statistic];
        const auto [from, to] = std::minmax({xOf(0), xOf(std::isfinite(figure) ? figure : 0)});
        painter.fillRect(from, line.top() + 4, std::max(1, to - from), line.height() - 8, colourOf(Tone::Accent));
        painter.setPen(colourOf(Tone::Text));
        painter.drawText(QRect(margin, line.top(), labelWidth, line.height()), Qt::AlignVCenter | Qt::AlignRight,
                         metrics.elidedText(labelOf(row), Qt::ElideMiddle, labelWidth));
        painter.drawText(line.adjusted(to + margin / 2, 0, 0, 0), Qt::AlignVCenter, figureOf(row));
    }
}

void BarChart::mouseMoveEvent(QMouseEvent* event)
{
    const int64_t row = rowAt(event->pos());
    viewport()->setCursor(row < 0 ? Qt::ArrowCursor : Qt::PointingHandCursor);
    setToolTip(row < 0 ? QString() : plainToolTip(m_summary->titleOf(row) + '\n' + m_summary->describeValues(row)));
}

void BarChart::mouseReleaseEvent(QMouseEvent* event)
{
    if (const int64_t row = rowAt(event->pos()); row >= 0 && event->button() == Qt::LeftButton)
        Q_EMIT barClicked(row);
}

} // namespace cupel::ui
