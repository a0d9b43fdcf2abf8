#include "ui/look/banner.h"

#include "ui/look/widgets.h"

#include <QBoxLayout>
#include <QDialog>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

namespace cupel::ui {
namespace {

constexpr int shownLines = 2;

} // namespace

Banner::Banner()
    : m_icon(new QLabel), m_text(paragraph()), m_more(toolButton("bannerMore", "info", {})), m_offer(new QPushButton)
{
    setObjectName("banner");
    m_text->setObjectName("bannerText");
    m_offer->setObjectName("bannerOffer");
    QToolButton* close = toolButton("bannerClose", "close", tr("Close this message"), false);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 3, 6, 3);
    row->addWidget(m_icon);
    row->addWidget(m_text, 1);
    row->addWidget(m_offer);
    row->addWidget(m_more);
    row->addWidget(close);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    connect(m_more, &QToolButton::clicked, this, &Banner::showAll);
    connect(m_offer, &QPushButton::clicked, this, [this] {
        hide();
        m_act();
    });
    hide();
}

void Banner::say(const QStringList& lines, Severity severity)
{
    m_lines = lines;
    m_severity = severity;
    m_icon->setPixmap((severity == Severity::Valid ? iconOf("info", Tone::Accent) : iconOf(severity)).pixmap(16));
    m_text->setText(lines.mid(0, shownLines).join('\n'));
    m_more->setText(tr("All %1 messages").arg(lines.size()));
    m_more->setVisible(lines.size() > shownLines);
    m_offer->hide();
    setVisible(!lines.isEmpty());
    update();
}

void Banner::offer(const QString& label, const std::function<void()>& act)
{
    m_act = act;
    m_offer->setText(label);
    m_offer->show();
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(rect(), tintOf(m_severity == Severity::Valid ? Tone::Accent : toneOf(m_severity)));
}

void Banner::showAll()
{
    auto* dialog = new QDialog(this);
    dialog->setWindowTitle(tr("Messages"));
    auto* text = new QPlainTextEdit(m_lines.join('\n'));
    text->setReadOnly(true);
    (new QVBoxLayout(dialog))->addWidget(text);
    dialog->resize(820, 420);
    present(dialog);
}

} // namespace cupel::ui
