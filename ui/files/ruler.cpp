#include "ui/files/ruler.h"

#include "core/read/fixed/fixed_width.h"
#include "ui/look/theme.h"

#include <QFontDatabase>
#include <QMouseEvent>
#include <QPainter>

namespace cupel::ui {
namespace {

constexpr int shownLines = 6;
constexpr int mostCharacters = 2000;
constexpr int leftMargin = 6;
/// The last field takes in whatever a later line may have beyond those seen here.
constexpr int openWidth = 1000;

} // namespace

Ruler::Ruler()
{
    setObjectName("ruler");
    setAccessibleName(tr("Field breaks"));
    setToolTip(tr("Click between two characters to add or remove a break"));
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setFocusPolicy(Qt::StrongFocus);
}

void Ruler::setLines(const QStringList& lines)
{
    m_lines.clear();
    m_width = 0;
    for (const QString& line : lines) {
        m_width = std::clamp(static_cast<int>(line.size()), m_width, mostCharacters);
        if (m_lines.size() < shownLines && !line.trimmed().isEmpty())
            m_lines.push_back(line.left(mostCharacters).toStdU32String());
    }
    if (!m_isEdited && m_given.empty()) {
        m_breaks.clear();
        for (const FixedField& field : proposeFields(lines))
            m_breaks.insert(field.start - 1);
        m_breaks.erase(0);
    }
    setMinimumSize(sizeHint());
    update();
}

void Ruler::setFields(const std::vector<FixedField>& fields)
{
    m_given = fields;
    for (const FixedField& field : fields)
        m_breaks.insert(field.start - 1);
    m_breaks.erase(0);
}

QStringList Ruler::fieldOptions() const
{
    std::vector<FixedField> fields = m_given;
    if (m_isEdited) {
        fields = {{1, openWidth}};
        for (const int position : m_breaks) {
            fields.back().width = position + 1 - fields.back().start;
            fields.push_back({position + 1, openWidth});
        }
    }
    QStringList options;
    for (const FixedField& field : fields) {
        const auto given = std::ranges::find(m_given, field.start, &FixedField::start);
        options << QString::number(field.start) + ',' + QString::number(field.width) + ',' +
                       (given == m_given.end() ? QString() : given->name);
    }
    return options;
}

QSize Ruler::sizeHint() const
{
    return {static_cast<int>(xOf(m_width + 2)), fontMetrics().height() * (shownLines + 1) + 10};
}

double Ruler::xOf(int position) const
{
    return leftMargin + position * QFontMetricsF(font()).horizontalAdvance('0');
}

void Ruler::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const int line = fontMetrics().height();
    painter.fillRect(rect(), colourOf(Tone::Base));
    painter.fillRect(0, 0, width(), line + 4, colourOf(Tone::Panel));
    painter.setPen(colourOf(Tone::Muted));
    for (int position = 0; position <= m_width; ++position) {
        painter.drawLine(QLineF(xOf(position), line + (position % 5 == 0 ? -1 : 2), xOf(position), line + 4));
        if (position % 10 == 0)
            painter.drawText(QPointF(xOf(position) + 2, line - 4), QString::number(position + 1));
    }
    painter.setPen(colourOf(Tone::Text));
    for (int row = 0; row < std::ssize(m_lines); ++row)
        for (int position = 0; position < std::ssize(m_lines[row]); ++position)
            painter.drawText(QPointF(xOf(position), (row + 2) * line + 2),
                             QString::fromUcs4(&m_lines[row][position], 1));
    painter.setPen(QPen(colourOf(Tone::Accent), 2));
    for (const int position : m_breaks)
        painter.drawLine(QLineF(xOf(position), 0, xOf(position), height()));
    if (hasFocus()) {
        painter.setPen(QPen(colourOf(Tone::Text), 1, Qt::DotLine));
        painter.drawLine(QLineF(xOf(m_cursor), 0, xOf(m_cursor), height()));
    }
}

void Ruler::mousePressEvent(QMouseEvent* event)
{
    toggle(qRound((event->position().x() - leftMargin) / (xOf(1) - xOf(0))));
}

void Ruler::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space)
        toggle(m_cursor);
    else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        m_cursor = std::clamp(m_cursor + (event->key() == Qt::Key_Left ? -1 : 1), 1, std::max(1, m_width - 1));
    else
        QWidget::keyPressEvent(event);
    update();
}

void Ruler::toggle(int position)
{
    if (position < 1 || position >= m_width)
        return;
    m_cursor = position;
    if (m_breaks.erase(position) == 0)
        m_breaks.insert(position);
    m_isEdited = true;
    update();
    Q_EMIT changed();
}

} // namespace cupel::ui
