#include "ui/gold/bar_chart.h"

#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "ui/look/widgets.h"

#include "core/draw/chart_painter.h"
#include <QMouseEvent>
#include <QPainter>
#include <QPicture>
#include <QScopedValueRollback>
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

void BarChart::plot(SummarisedPtr summary, int64_t row, int statistic, const ListingPtr& shown)
{
    m_summary = std::move(summary);
    m_rows.clear();
    m_least = m_greatest = 0;
    m_marked = m_summary && row < std::ssize(m_summary->rows) ? row : -1;
    const int64_t count = !m_summary || m_summary->rows.empty() ? 0
                          : shown                               ? shown->rowCount()
                                                                : std::ssize(m_summary->rows);
    if (count > 0) {
        const std::vector<SummaryRow>& rows = m_summary->rows;
        const int column = rows[m_marked >= 0 ? m_marked
                                : shown       ? std::min(shown->rowNumber(0), std::ssize(rows) - 1)
                                              : 0]
                               .column;
        const bool isOfNumbers = isNumeric(m_summary->gold->silver().columns[column]->type);
        m_statistic = statistic >= 0 ? statistic
                      : isOfNumbers && m_summary->statistics.size() > 1 && m_summary->statistics.front() == "count" ? 1
                                                                                                                    : 0;
        for (int64_t place = 0; place < count; ++place) {
            const int64_t own = shown ? shown->rowNumber(place) : place;
            if (own >= std::ssize(rows) || rows[own].column != column || rows[own].kind != SummaryRow::Kind::Group)
                continue;
            m_rows.push_back(own);
            m_least = std::fmin(m_least, rows[own].numberOf(m_statistic));
            m_greatest = std::fmax(m_greatest, rows[own].numberOf(m_statistic));
        }
    }
    fitScrollBar();
    if (const auto marked = std::ranges::find(m_rows, m_marked);
        marked != m_rows.end() && rowAt(lineOf(m_marked).center()) != m_marked)
        verticalScrollBar()->setValue(static_cast<int>(marked - m_rows.begin()));
    viewport()->update();
}

void BarChart::save(Session& session)
{
    static constexpr int mostBars = 200;
    askWhereToSave(
        this, tr("Save the chart"), "chart.png", tr("Pictures (*.png *.svg)"), [this, &session](const QString& path) {
            const QSize size(800, (std::min(mostBars, static_cast<int>(m_rows.size())) + 1) * lineHeight() + margin);
            const QScopedValueRollback<int64_t> unmarked(m_marked, -1);
            QPicture picture;
            QPainter painter(&picture);
            painter.setFont(font());
            painter.fillRect(QRect({}, size), colourOf(Tone::Base));
            paintBars(painter, size, 0);
            painter.end();
            session.runAfterEdits(tr("Saving the chart"), [=](Project& project, Job&) {
                return savePicture([&](QPainter& onto, const QRectF&) { onto.drawPicture(0, 0, picture); }, size, path,
                                   project.path())
                    .map([&] { return tr("Saved the chart as %1.").arg(path); });
            });
        });
}

void BarChart::fitScrollBar()
{
    const int lines = std::max(1, viewport()->height() / lineHeight() - 1);
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(m_rows.size()) - lines));
    verticalScrollBar()->setPageStep(lines);
}

void BarChart::resizeEvent(QResizeEvent* /*event*/)
{
    fitScrollBar();
}

QRect BarChart::lineOf(int64_t row) const
{
    return {0,
            (static_cast<int>(std::ranges::find(m_rows, row) - m_rows.begin()) - verticalScrollBar()->value() + 1) *
                lineHeight(),
            viewport()->width(), lineHeight()};
}

int64_t BarChart::rowAt(QPoint point) const
{
    const int place = verticalScrollBar()->value() + point.y() / lineHeight() - 1;
    return point.y() >= lineHeight() && point.y() < viewport()->height() && place < std::ssize(m_rows) ? m_rows[place]
                                                                                                       : -1;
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
    const double figure = own.numberOf(m_statistic);
    const QString text = !std::isfinite(figure)     ? tr("none")
                         : std::abs(figure) >= 1000 ? grouped(std::llround(figure))
                                                    : toQString(decimalOf(figure, 4));
    return own.censored > 0 ? text + '*' : text;
}

void BarChart::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    paintBars(painter, viewport()->size(), verticalScrollBar()->value());
}

void BarChart::paintBars(QPainter& painter, QSize size, int top) const
{
    if (top >= std::ssize(m_rows))
        return;
    const QFontMetrics metrics = fontMetrics();
    const auto rows =
        std::span(m_rows).subspan(top, std::min<size_t>(m_rows.size() - top, size.height() / lineHeight()));
    int labelWidth = 0;
    int figureWidth = 0;
    bool hasNonDetects = false;
    for (const int64_t& row : rows) {
        labelWidth = std::max(labelWidth, metrics.horizontalAdvance(labelOf(row)) + 2);
        figureWidth = std::max(figureWidth, metrics.horizontalAdvance(figureOf(row)));
        hasNonDetects |= m_summary->rows[row].censored > 0;
    }
    labelWidth = std::min(labelWidth, size.width() * 9 / 20);

    const CanonicalColumn& column = *m_summary->gold->silver().columns[m_summary->rows[m_rows.front()].column];
    QString title =
        tr("%1 of %2").arg(headingOfStatistic(m_summary->statistics[m_statistic]), column.name.simplified());
    if (!isCountingStatistic(m_summary->statistics[m_statistic]) && !unitOf(column).isEmpty())
        title += " (" + unitOf(column) + ')';
    if (hasNonDetects)
        title += "   " + tr("* has non-detects");
    painter.setPen(colourOf(Tone::Muted));
    painter.drawText(QRect(margin, 0, size.width(), lineHeight()), Qt::AlignVCenter,
                     metrics.elidedText(title, Qt::ElideRight, size.width() - 2 * margin));

    const int left = labelWidth + 2 * margin;
    const int span = size.width() - left - figureWidth - 2 * margin;
    const auto xOf = [&](double figure) {
        return left +
               (m_greatest > m_least ? static_cast<int>(span * ((figure - m_least) / (m_greatest - m_least))) : 0);
    };
    for (const int64_t& row : rows) {
        const QRect line(0, static_cast<int>(&row - rows.data() + 1) * lineHeight(), size.width(), lineHeight());
        if (row == m_marked)
            painter.fillRect(line, tintOf(Tone::Accent));
        const double figure = m_summary->rows[row].numberOf(m_statistic);
        const auto [from, to] = std::minmax({xOf(0), xOf(std::isfinite(figure) ? figure : 0)});
        painter.fillRect(from, line.top() + 4, std::max(1, to - from), line.height() - 8, colourOf(Tone::Accent));
        painter.setPen(colourOf(Tone::Text));
        painter.drawText(QRect(margin, line.top(), labelWidth, line.height()), Qt::AlignVCenter | Qt::AlignRight,
                         metrics.elidedText(labelOf(row), Qt::ElideRight, labelWidth));
        painter.drawText(line.adjusted(to + margin / 2, 0, 0, 0), Qt::AlignVCenter, figureOf(row));
    }
}

void BarChart::mouseMoveEvent(QMouseEvent* event)
{
    const int64_t row = rowAt(event->pos());
    viewport()->setCursor(row < 0 ? Qt::ArrowCursor : Qt::PointingHandCursor);
    setToolTip(row < 0 ? QString()
                       : plainToolTip(m_summary->titleOf(m_summary->rows[row]) + '\n' +
                                      m_summary->rows[row].describeValues()));
}

void BarChart::mouseReleaseEvent(QMouseEvent* event)
{
    if (const int64_t row = rowAt(event->pos()); row >= 0 && event->button() == Qt::LeftButton)
        Q_EMIT barClicked(row);
}

} // namespace cupel::ui
