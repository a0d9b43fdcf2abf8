#include "ui/look/widgets.h"

#include "ui/help/manual_window.h"

#include <QShortcut>

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QKeyEvent>
#include <QLayout>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStyle>
#include <QTextDocument>
#include <QToolButton>

namespace cupel::ui {
namespace {

/// Buttons that were made before the fields would have the first focus, and come before them under Tab.
void putButtonsLast(QDialog& dialog)
{
    for (auto* box : dialog.findChildren<QDialogButtonBox*>(Qt::FindDirectChildrenOnly)) {
        // The box stays ahead of the fields, and would pass the focus to its first button.
        box->setFocusProxy(nullptr);
        QWidget* last = dialog.previousInFocusChain();
        while (last != &dialog && (last->focusPolicy() == Qt::NoFocus || last->focusProxy() || box->isAncestorOf(last)))
            last = last->previousInFocusChain();
        // The chain is a ring, so Qt would leave the first button alone if it were moved first.
        const QList<QAbstractButton*> buttons = box->buttons();
        for (auto button = buttons.rbegin(); button != buttons.rend(); ++button)
            QWidget::setTabOrder(last, *button);
    }
}

/// Qt wraps paragraphs before it applies a dialog's minimum width, which leaves the dialog too tall.
void fitHeight(QDialog& dialog)
{
    const int width = dialog.minimumWidth();
    if (!dialog.testAttribute(Qt::WA_Resized) && dialog.hasHeightForWidth() && dialog.sizeHint().width() < width)
        dialog.resize(width, dialog.heightForWidth(width));
}

} // namespace

QLabel* plainLabel(const QString& text, Tone tone)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setTone(label, tone);
    return label;
}

QLabel* paragraph(const QString& text, Tone tone)
{
    QLabel* label = plainLabel(text, tone);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long word, such as a path, must not widen the window.
    label->setMinimumWidth(1);
    return label;
}

void setTone(QLabel* label, Tone tone)
{
    const std::map<Tone, QString> names{
        {Tone::Muted, "muted"}, {Tone::Good, "good"}, {Tone::Warning, "warning"}, {Tone::Fatal, "fatal"}};
    label->setProperty("tone", names.contains(tone) ? names.at(tone) : QString());
    if (label->testAttribute(Qt::WA_WState_Polished))
        label->style()->polish(label);
}

QFont captionFont(QFont font)
{
    font.setPointSizeF(font.pointSizeF() * 0.85);
    font.setWeight(QFont::DemiBold);
    font.setCapitalization(QFont::AllUppercase);
    font.setLetterSpacing(QFont::PercentageSpacing, 104);
    return font;
}

QLabel* caption(const QString& text)
{
    QLabel* label = plainLabel(text, Tone::Muted);
    label->setFont(captionFont(label->font()));
    return label;
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : Qt::convertFromPlainText(text.left(2000), Qt::WhiteSpaceNormal);
}

QString withoutMnemonics(const QString& text)
{
    return text.simplified().replace('&', "&&");
}

QLineEdit* searchField(const QString& objectName, const QString& prompt, const QString& icon)
{
    auto* field = new QLineEdit;
    field->setObjectName(objectName);
    field->setPlaceholderText(prompt);
    field->setAccessibleName(prompt);
    field->setClearButtonEnabled(true);
    field->addAction(iconOf(icon, Tone::Muted), QLineEdit::LeadingPosition);
    return field;
}

QPlainTextEdit* sqlBox(const QString& objectName, const QString& accessibleName, int lines)
{
    auto* box = new QPlainTextEdit;
    box->setObjectName(objectName);
    box->setAccessibleName(accessibleName);
    box->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    box->setTabChangesFocus(true);
    box->setFixedHeight(box->fontMetrics().height() * lines + 14);
    return box;
}

QToolButton* toolButton(const QString& objectName, const QString& icon, const QString& text, bool showsText)
{
    auto* button = new QToolButton;
    button->setObjectName(objectName);
    button->setIcon(iconOf(icon));
    button->setText(text);
    button->setToolTip(showsText ? QString() : text);
    button->setProperty("showsText", showsText);
    button->setToolButtonStyle(showsText ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
    return button;
}

QDialogButtonBox* dialogButtons(QDialog* dialog, const QString& acceptText)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, dialog);
    QPushButton* accept = buttons->button(QDialogButtonBox::Ok);
    accept->setObjectName("accept");
    accept->setText(acceptText);
    accept->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

QDialogButtonBox* closeButton(QDialog* dialog)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, dialog);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

void clearRow(QLayout& row)
{
    while (const QLayoutItem* item = row.takeAt(0)) {
        if (QWidget* old = item->widget()) {
            old->hide();
            old->deleteLater();
        }
        delete item;
    }
}

void present(QDialog* dialog)
{
    dialog->ensurePolished();
    fitHeight(*dialog);
    putButtonsLast(*dialog);
    new QShortcut(QKeySequence::HelpContents, dialog,
                  [dialog] { showManual(dialog, manualPageOfDialog(dialog->objectName())); });
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

QMenu* popupMenu(QWidget* parent)
{
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

void confirm(QWidget* parent, const QString& question, const QString& yesText, const std::function<void()>& then)
{
    auto* box = new QMessageBox(QMessageBox::NoIcon, "Cupel", question, QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::PlainText);
    QPushButton* yes = box->addButton(yesText, QMessageBox::AcceptRole);
    yes->setObjectName("accept");
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(yes, &QPushButton::clicked, parent, then);
    present(box);
}

void askForName(QWidget* parent, const QString& title, const QString& question,
                const std::function<void(const QString&)>& then)
{
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(title);
    auto* name = new QLineEdit;
    name->setObjectName("newName");
    name->setAccessibleName(question);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(plainLabel(question));
    column->addWidget(name);
    column->addWidget(dialogButtons(dialog, QObject::tr("OK")));
    QObject::connect(dialog, &QDialog::accepted, parent, [name, then] {
        if (!name->text().trimmed().isEmpty())
            then(name->text().trimmed());
    });
    present(dialog);
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& name, const QString& filter,
                    const std::function<void(const QString&)>& then)
{
    auto* dialog = new QFileDialog(parent, title, {}, filter);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(name).suffix());
    dialog->selectFile(name);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, then);
    present(dialog);
}

void BrowsingDialog::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QDialog::keyPressEvent(event);
}

ElidedLabel::ElidedLabel(Tone tone)
{
    setTextFormat(Qt::PlainText);
    setTone(this, tone);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ElidedLabel::setLine(const QString& text)
{
    setText(text.simplified());
    setToolTip(plainToolTip(text));
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).drawText(contentsRect(), static_cast<int>(alignment()),
                            fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
}

} // namespace cupel::ui
