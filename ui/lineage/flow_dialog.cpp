#include "ui/lineage/flow_dialog.h"

#include "core/base/text.h"
#include "core/gold/lineage/flow.h"
#include "ui/look/widgets.h"

#include <QDialogButtonBox>
#include <QPainter>
#include <QPainterPath>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace cupel::ui {
namespace {

/// Two attributes may differ only in the spaces around them.
QString withSpacesShown(QString name)
{
    return name == name.simplified() ? name : name.replace(' ', u'␣');
}

/// Bands from each attribute to the column, and on to each fate, as wide as their share of the values.
class FlowPicture : public QWidget {
public:
    FlowPicture(const CanonicalColumn& column, const std::vector<Stream>& streams)
        : m_title(unitOf(column).isEmpty() ? column.name : column.name + " (" + unitOf(column) + ')')
    {
        std::map<Fate, int64_t> fates;
        for (const Stream& stream : streams) {
            QStringList details{stream.vendor, grouped(stream.total()),
                                stream.attribute.isEmpty() ? QString() : stream.treatment};
            details.removeAll(QString());
            m_sources.push_back({stream.attribute.isEmpty() ? stream.treatment : withSpacesShown(stream.attribute),
                                 details.join(" · "), stream.total()});
            m_total += stream.total();
            for (const auto& [fate, count] : stream.counts)
                fates[fate] += count;
        }
        const std::array<std::pair<QString, Tone>, flowFates.size()> looks{
            {{cupel::tr("In gold"), Tone::Good},
             {cupel::tr("Lost to another value"), Tone::Muted},
             {cupel::tr("Quarantined"), Tone::Fatal},
             {cupel::tr("Left out"), Tone::Warning}}};
        for (size_t i = 0; i < flowFates.size(); ++i)
            if (const int64_t count = fates[flowFates[i]]; count > 0)
                m_fates.push_back({looks[i].first, grouped(count), count, looks[i].second});
        QStringList words;
        for (const std::vector<Node>* side : {&m_sources, &m_fates})
            for (const Node& node : *side)
                words << node.title + ": " + node.detail;
        setObjectName("flowPicture");
        setAccessibleName(m_title);
        setAccessibleDescription(words.join('\n'));
        setMinimumHeight(static_cast<int>(std::max(heightOf(m_sources), heightOf(m_fates))) + 2 * labelHeight());
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const double middle = width() * 0.56;
        const double top = (height() - trunk) / 2;
        drawSide(painter, m_sources, width() * 0.34, middle, top);
        drawSide(painter, m_fates, width() * 0.77, middle, top);
        painter.fillRect(QRectF(middle - bar / 2, top, bar, trunk), colourOf(Tone::Accent));
        drawLabel(painter, QRectF(middle - 150, top - labelHeight() - gap, 300, labelHeight()), Qt::AlignHCenter,
                  {m_title, counted(m_total, cupel::tr("%1 value"), cupel::tr("%1 values"))});
    }

private:
    struct Node {
        QString title;
        QString detail;
        int64_t count = 0;
        Tone tone = Tone::Accent;
    };

    static constexpr double trunk = 180;
    static constexpr double bar = 8;
    static constexpr double gap = 10;

    int labelHeight() const { return fontMetrics().height() * 2 + 4; }
    double shareOf(const Node& node) const
    {
        return trunk * static_cast<double>(node.count) / static_cast<double>(m_total);
    }
    double slotOf(const Node& node) const { return std::max<double>(shareOf(node), labelHeight()) + gap; }

    double heightOf(const std::vector<Node>& nodes) const
    {
        double sum = 0;
        for (const Node& node : nodes)
            sum += slotOf(node);
        return sum;
    }

    void drawSide(QPainter& painter, const std::vector<Node>& nodes, double edge, double middle, double trunkTop) const
    {
        double y = (height() - heightOf(nodes)) / 2;
        for (const Node& node : nodes) {
            const double share = std::max(1.5, shareOf(node));
            const double top = y + (slotOf(node) - share) / 2;
            const double bend = (edge + middle) / 2;
            QPainterPath band({edge, top});
            band.cubicTo(bend, top, bend, trunkTop, middle, trunkTop);
            band.lineTo(middle, trunkTop + share);
            band.cubicTo(bend, trunkTop + share, bend, top + share, edge, top + share);
            QColor wash = colourOf(node.tone);
            wash.setAlphaF(0.3F);
            painter.fillPath(band, wash);
            painter.fillRect(QRectF(edge - bar / 2, top, bar, share), colourOf(node.tone));
            const double labelTop = y + (slotOf(node) - labelHeight()) / 2;
            drawLabel(painter,
                      edge < middle ? QRectF(gap, labelTop, edge - 2 * gap, labelHeight())
                                    : QRectF(edge + gap, labelTop, width() - edge - gap, labelHeight()),
                      edge < middle ? Qt::AlignRight : Qt::AlignLeft, node);
            y += slotOf(node);
            trunkTop += shareOf(node);
        }
    }

    void drawLabel(QPainter& painter, const QRectF& box, Qt::Alignment side, const Node& node) const
    {
        for (const bool isTitle : {true, false}) {
            painter.setPen(colourOf(isTitle ? Tone::Text : Tone::Muted));
            painter.drawText(box, static_cast<int>(side | (isTitle ? Qt::AlignTop : Qt::AlignBottom)),
                             fontMetrics().elidedText((isTitle ? node.title : node.detail).simplified(),
                                                      Qt::ElideMiddle, static_cast<int>(box.width())));
        }
    }

    QString m_title;
    std::vector<Node> m_sources;
    std::vector<Node> m_fates;
    int64_t m_total = 0;
};

} // namespace

FlowDialog::FlowDialog(const SnapshotPtr& snapshot, int column, QWidget* parent) : QDialog(parent)
{
    setObjectName("flowDialog");
    const CanonicalColumn& definition = *snapshot->silver->columns[column];
    setWindowTitle(tr("The flow of %1").arg(definition.name.simplified()));
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidget(paragraph(tr("Counting…"), Tone::Muted));
    auto* layout = new QVBoxLayout(this);
    if (!definition.formula.isEmpty())
        layout->addWidget(paragraph(tr("Computed as %1").arg(definition.formula), Tone::Muted));
    layout->addWidget(scroll, 1);
    layout->addWidget(closeButton(this));
    resize(820, 440);
    m_counting.start([snapshot, column](Job& job) { return flowOf(*snapshot->gold, column, job); },
                     [scroll, definition](const Result<std::vector<Stream>>& streams) {
                         if (streams && !streams->empty())
                             scroll->setWidget(new FlowPicture(definition, *streams));
                         else
                             scroll->setWidget(paragraph(streams ? tr("No attribute gives this column a value.")
                                                                 : streams.error().text(),
                                                         Tone::Muted));
                     });
}

} // namespace cupel::ui
