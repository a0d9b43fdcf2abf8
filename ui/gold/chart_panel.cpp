#include "ui/gold/chart_panel.h"

#include "core/catalog/categories.h"
#include "core/gold/quality/objectives.h"
#include "ui/look/widgets.h"
#include <QAbstractItemView>
#include <QComboBox>
#include <QHBoxLayout>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

namespace cupel::ui {

ChartCanvas::ChartCanvas()
{
    setObjectName("chartCanvas");
    setAccessibleName(tr("Chart"));
    setMouseTracking(true);
    setMinimumSize(300, 180);
}

void ChartCanvas::setChart(std::shared_ptr<const Chart> chart, const QString& text)
{
    m_chart = std::move(chart);
    m_text = text;
    setAccessibleDescription(m_chart ? m_chart->title : text);
    draw();
}

bool ChartCanvas::event(QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::PaletteChange)
        draw();
    return QWidget::event(event);
}

void ChartCanvas::draw()
{
    using Drawn = std::pair<QImage, std::vector<DrawnPoint>>;
    m_drawing.drop();
    m_points.clear();
    m_clicked.reset();
    update();
    if (!m_chart)
        return;
    const ChartInks inks{colourOf(Tone::Base), colourOf(Tone::Text), colourOf(Tone::Muted), colourOf(Tone::Line),
                         colourOf(Tone::Fatal)};
    m_drawing.start(
        [chart = m_chart, inks, area = size(), scale = devicePixelRatioF(), letters = font()](Job&) {
            Drawn drawn;
            drawn.first = imageOf(
                [&](QPainter& painter, const QRectF& all) {
                    painter.setFont(letters);
                    drawn.second = paintChart(painter, all, *chart, inks);
                },
                area, scale);
            return drawn;
        },
        [this](const Drawn& drawn) {
            std::tie(m_image, m_points) = drawn;
            update();
        });
}

void ChartCanvas::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), colourOf(Tone::Base));
    painter.setPen(colourOf(Tone::Muted));
    m_chart ? painter.drawImage(0, 0, m_image)
            : painter.drawText(rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, m_text);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colourOf(Tone::Text), 1.5));
    if (m_clicked)
        painter.drawEllipse(*m_clicked, 8, 8);
}

const DrawnPoint* ChartCanvas::pointNear(QPointF place) const
{
    constexpr int reach = 12;
    const auto distance = [&](const DrawnPoint& point) { return (point.place - place).manhattanLength(); };
    const auto nearest = std::ranges::min_element(m_points, {}, distance);
    return nearest != m_points.end() && distance(*nearest) <= reach ? &*nearest : nullptr;
}

void ChartCanvas::mouseMoveEvent(QMouseEvent* event)
{
    setCursor(pointNear(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void ChartCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (const DrawnPoint* point = pointNear(event->position())) {
        m_clicked = point->place;
        update();
        Q_EMIT pointClicked(point->goldRow);
    }
}

ChartPanel::ChartPanel(Session& session)
    : m_session(session), m_kind(new QComboBox), m_value(new QComboBox), m_against(new QComboBox), m_by(new QComboBox),
      m_canvas(new ChartCanvas)
{
    setObjectName("chartPanel");
    for (const ChartKind kind : allOf<ChartKind>())
        m_kind->addItem(labelOf(kind));
    auto* row = new QHBoxLayout;
    for (const auto& [box, name, label] : {std::tuple(m_kind, "chartKind", tr("Kind of chart")),
                                           {m_value, "chartValue", tr("What to draw")},
                                           {m_against, "chartAgainst", tr("Against")},
                                           {m_by, "chartBy", tr("Split by")}}) {
        box->setObjectName(name);
        box->setAccessibleName(label);
        box->setToolTip(label);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMaxVisibleItems(20);
        row->addWidget(box, 1);
        connect(box, &QComboBox::currentIndexChanged, this, &ChartPanel::plot);
    }
    QToolButton* saving = toolButton("saveChart", "export", tr("Save as PNG or SVG…"), false);
    row->addWidget(saving);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(m_canvas, 1);

    connect(saving, &QToolButton::clicked, this, &ChartPanel::save);
    connect(m_canvas, &ChartCanvas::pointClicked, this, [this](int64_t goldRow) {
        if (!m_plotting.isRunning())
            Q_EMIT valueClicked({.column = m_canvas->chart()->column, .goldRow = goldRow});
    });
}

void ChartPanel::setRows(const SnapshotPtr& snapshot, const ListingPtr& rows, const QString& filter, int column)
{
    m_filter = filter;
    const QSignalBlocker quiet(m_kind);
    if (!std::exchange(m_snapshot, snapshot) && samplingDateColumn(*snapshot->silver) < 0)
        m_kind->setCurrentIndex(static_cast<int>(ChartKind::Boxes));
    m_rows = rows;
    plot();
    if (const int place = column < 0 ? -1 : m_value->findData(snapshot->silver->columns[column]->name); place >= 0)
        m_value->setCurrentIndex(place);
}

void ChartPanel::offerColumns()
{
    const Silver& silver = *m_snapshot->silver;
    const auto kind = static_cast<ChartKind>(m_kind->currentIndex());
    const TypedColumns shown = m_rows->columns();
    const auto offer = [&](QComboBox* box, const QString& frame, const auto& fits, const QString& usual) {
        const QSignalBlocker quiet(box);
        const QVariant chosen = box->currentData();
        box->clear();
        if (box == m_by) {
            box->addItem(tr("all together"), QString(""));
            box->addItem(tr("by vendor"), QString(ChartChoice::byVendor));
        }
        for (const CanonicalColumn* column : silver.columns)
            if (const auto own = std::ranges::find(shown, column->name, &TypedColumn::name);
                own != shown.end() && !own->isUnfilled && fits(*column))
                box->addItem(frame.arg(column->name.simplified()), column->name);
        box->setCurrentIndex(chosen.isValid() && box->findData(chosen) >= 0 ? box->findData(chosen)
                                                                            : std::max(0, box->findData(usual)));
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 30);
    };
    const auto measurement =
        std::ranges::find_if(silver.columns, [](const CanonicalColumn* one) { return isMeasurement(*one); });
    const int date = samplingDateColumn(silver);
    offer(
        m_value, "%1", [](const CanonicalColumn& one) { return isNumeric(one.type); },
        measurement == silver.columns.end() ? QString() : (*measurement)->name);
    offer(
        m_against, tr("against %1"),
        [&](const CanonicalColumn& one) {
            return kind == ChartKind::Trend ? hasDate(one.type)
                                            : isNumeric(one.type) && one.name != m_value->currentData();
        },
        date < 0 ? QString() : silver.columns[date]->name);
    offer(
        m_by, tr("by %1"), [](const CanonicalColumn& one) { return one.type != DataType::Numeric; },
        likelySeriesOf(silver));
    m_against->setVisible(kind == ChartKind::Scatter || (kind == ChartKind::Trend && m_against->count() > 1));
}

void ChartPanel::plot()
{
    m_plotting.drop();
    if (!m_snapshot || !m_rows)
        return;
    offerColumns();
    if (m_value->count() == 0)
        return m_canvas->setChart(nullptr, tr("A chart needs a column of numbers that has values."));
    const ChartChoice choice{static_cast<ChartKind>(m_kind->currentIndex()), m_value->currentData().toString(),
                             m_against->currentData().toString(), m_by->currentData().toString(), m_filter};
    m_plotting.start(
        [gold = m_snapshot->gold, view = m_rows, choice](Job& job) {
            std::vector<int64_t> rows = rowRange(0, view->rowCount());
            std::ranges::transform(rows, rows.begin(), [&](int64_t row) { return view->rowNumber(row); });
            std::ranges::sort(rows);
            return chartOf(*gold, rows, choice, job).map([](Chart chart) {
                return std::make_shared<const Chart>(std::move(chart));
            });
        },
        [this](const Result<std::shared_ptr<const Chart>>& chart) {
            m_canvas->setChart(chart.value_or(nullptr), chart ? QString() : chart.error().text());
        });
}

void ChartPanel::save()
{
    if (!m_canvas->chart())
        return;
    askWhereToSave(this, tr("Save the chart"), "chart.png", tr("Pictures (*.png *.svg)"),
                   [this, chart = m_canvas->chart()](const QString& path) {
                       m_session.runAfterEdits(tr("Saving the chart"), [chart, path](Project& project, Job&) {
                           return savePicture(
                                      [&](QPainter& painter, const QRectF& area) { paintChart(painter, area, *chart); },
                                      {900, 540}, path, project.path())
                               .map([&] { return tr("Saved the chart as %1.").arg(path); });
                       });
                   });
}

} // namespace cupel::ui
