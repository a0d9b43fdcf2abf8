#include "ui/look/shrinking_bar.h"

#include <QEvent>
#include <QLayout>
#include <QToolButton>

namespace cupel::ui {
namespace {

QList<QToolButton*> wordedButtonsOf(const QWidget& bar)
{
    QList<QToolButton*> buttons = bar.findChildren<QToolButton*>(Qt::FindDirectChildrenOnly);
    buttons.removeIf(
        [](const QToolButton* button) { return button->icon().isNull() || !button->property("showsText").toBool(); });
    return buttons;
}

} // namespace

int ShrinkingBar::widthOfWords() const
{
    int width = 0;
    for (const QToolButton* button : wordedButtonsOf(*this))
        width += button->isHidden() ? 0 : button->fontMetrics().horizontalAdvance(button->text() + "  ") + 4;
    return width;
}

QSize ShrinkingBar::minimumSizeHint() const
{
    return layout()->minimumSize() - QSize(m_isShrunk ? 0 : widthOfWords(), 0);
}

bool ShrinkingBar::event(QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
        fit();
    return QWidget::event(event);
}

void ShrinkingBar::fit()
{
    // The margin keeps it from swinging between the two, as the words' width is only reckoned.
    constexpr int margin = 30;
    const bool lacksRoom = layout()->minimumSize().width() + (m_isShrunk ? widthOfWords() + margin : 0) > width();
    if (std::exchange(m_isShrunk, lacksRoom) == lacksRoom)
        return;
    for (QToolButton* button : wordedButtonsOf(*this)) {
        button->setToolButtonStyle(lacksRoom ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
        if (button->toolTip().isEmpty() || button->toolTip() == button->text())
            button->setToolTip(lacksRoom ? button->text() : QString());
    }
}

} // namespace cupel::ui
