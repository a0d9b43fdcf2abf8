#include "ui/layers/shape_strip.h"

#include "ui/look/widgets.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

#include <QRegularExpression>
#include <numeric>

namespace cupel::ui {
namespace {

constexpr int cardMargin = 6;
constexpr int cardRows = 3;

/// A button that shows a shape's summary over its first records.
class ShapeCard : public QAbstractButton {
public:
    explicit ShapeCard(ShapeChoice choice) : m_choice(std::move(choice))
    {
        setObjectName("shape" + QString::number(m_choice.number));
        setAccessibleName(m_choice.proposal.summary);
        setToolTip(plainToolTip(m_choice.proposal.summary + '\n' + m_choice.names.mid(0, 30).join(", ")));
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

    QSize sizeHint() const override { return {200, (cardRows + 3) * lineHeight() + 2 * cardMargin}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const bool isLit = m_choice.isCurrent || underMouse() || hasFocus();
        painter.setPen(QPen(colourOf(isLit ? Tone::Accent : Tone::Line), m_choice.isCurrent || hasFocus() ? 2 : 1));
        painter.setBrush(m_choice.isCurrent ? tintOf(Tone::Accent) : colourOf(Tone::Base));
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 4, 4);
        const QRect inside = rect().adjusted(cardMargin + 2, cardMargin, -cardMargin - 2, -cardMargin);
        const QString state = m_choice.isCurrent              ? tr("In use: %1")
                              : m_choice.proposal.isConfident ? tr("Very likely: %1")
                                                              : "%1";
        painter.setPen(colourOf(m_choice.isCurrent || m_choice.proposal.isConfident ? Tone::Accent : Tone::Text));
        const int titleWidth = inside.width() * 9 / 5;
        // The examples in brackets give way first, since the records below show them too.
        static const QRegularExpression examples(R"( \([^;]*\))");
        QString title = state.arg(m_choice.proposal.summary);
        if (fontMetrics().horizontalAdvance(title) > titleWidth)
            title.remove(examples);
        painter.drawText(QRect(inside.topLeft(), QSize(inside.width(), 2 * lineHeight())), Qt::TextWordWrap,
                         fontMetrics().elidedText(title, Qt::ElideRight, titleWidth));
        paintRecords(painter, inside.adjusted(0, 2 * lineHeight(), 0, 0));
    }

private:
    int lineHeight() const { return fontMetrics().height(); }

    QStringList columnAt(qsizetype column) const
    {
        QStringList cells{m_choice.names[column]};
        for (size_t row = 0; row < std::min<size_t>(cardRows, m_choice.rows.size()); ++row)
            cells << m_choice.rows[row][column].left(60).simplified();
        return cells;
    }

    /// The widest columns give way first. Where that is not enough, the last ones are left off.
    std::vector<int> columnWidths(int room) const
    {
        const int gap = fontMetrics().averageCharWidth();
        const int least = gap * 7;
        std::vector<int> widths;
        for (qsizetype column = 0; column < std::min<qsizetype>(m_choice.names.size(), std::max(1, room / least + 2));
             ++column) {
            widths.push_back(0);
            for (const QString& cell : columnAt(column))
                widths.back() = std::max(widths.back(), fontMetrics().horizontalAdvance(cell) + gap + 2);
        }
        for (int most = room; most >= least && std::accumulate(widths.begin(), widths.end(), 0) > room; most -= 2)
            for (int& width : widths)
                width = std::min(width, most);
        return widths;
    }

    void paintRecords(QPainter& painter, const QRect& area) const
    {
        painter.setClipRect(area);
        painter.setPen(colourOf(Tone::Line));
        painter.drawLine(area.left(), area.top() + lineHeight(), area.right(), area.top() + lineHeight());
        const std::vector<int> widths = columnWidths(area.width());
        int left = area.left();
        for (qsizetype column = 0; column < std::ssize(widths); left += widths[column++]) {
            const QStringList cells = columnAt(column);
            for (int row = 0; row < cells.size(); ++row) {
                painter.setPen(colourOf(row == 0 ? Tone::Muted : Tone::Text));
                painter.drawText(QRect(left, area.top() + row * lineHeight(), widths[column], lineHeight()),
                                 Qt::AlignVCenter,
                                 fontMetrics().elidedText(cells[row], Qt::ElideRight,
                                                          std::min(widths[column] - 4, area.right() - left)));
            }
        }
    }

    ShapeChoice m_choice;
};

} // namespace

ShapeStrip::ShapeStrip() : m_cards(new QHBoxLayout), m_plain(new QHBoxLayout)
{
    setObjectName("shapeStrip");
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(0, 0, 0, 0);
    rows->setSpacing(2);
    rows->addLayout(m_plain);
    rows->addLayout(m_cards);
}

void ShapeStrip::setChoices(const std::vector<ShapeChoice>& choices)
{
    clearRow(*m_cards);
    clearRow(*m_plain);
    if (!choices.empty())
        m_plain->addWidget(
            paragraph(choices.size() == 1 && choices.front().isAsItIs()
                          ? tr("Cupel sees no other shape. To give it one, select cells and right-click them.")
                          : tr("Which records does this table hold? Click the ones that look right."),
                      Tone::Muted),
            1);
    for (const ShapeChoice& choice : choices) {
        QAbstractButton* button = nullptr;
        if (choice.isAsItIs()) {
            auto* plain = new QPushButton(tr("As it is"));
            plain->setObjectName("shapeAsItIs");
            plain->setToolTip(tr("Each row is one record"));
            plain->setAutoDefault(false);
            m_plain->addWidget(button = plain);
        } else {
            m_cards->addWidget(button = new ShapeCard(choice), 1);
        }
        connect(button, &QAbstractButton::clicked, this, [this, choice] { Q_EMIT chosen(choice); });
    }
}

} // namespace cupel::ui
