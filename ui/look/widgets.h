#pragma once

#include "ui/look/theme.h"

#include <QDialog>
#include <QLabel>

class QDialogButtonBox;
class QLineEdit;
class QMenu;
class QPlainTextEdit;
class QToolButton;

// Small parts that every pane uses. Qt guesses whether text is HTML, so users' text only ever goes through these.
namespace cupel::ui {

QLabel* plainLabel(const QString& text = {}, Tone tone = Tone::Text);

/// One that wraps, and whose text can be copied.
QLabel* paragraph(const QString& text = {}, Tone tone = Tone::Text);
void setTone(QLabel* label, Tone tone);

/// The small capitals over a pane.
QLabel* caption(const QString& text);
QFont captionFont(QFont font);

QString plainToolTip(const QString& text);

/// For a menu, a tab or a button, where `&` would mark a shortcut.
QString withoutMnemonics(const QString& text);

QLineEdit* searchField(const QString& objectName, const QString& prompt, const QString& icon = "search");
/// A box for SQL, of about this many lines.
QPlainTextEdit* sqlBox(const QString& objectName, const QString& accessibleName, int lines);
QToolButton* toolButton(const QString& objectName, const QString& icon, const QString& text, bool showsText = true);

/// Cancel, which rejects the dialog, and a default button with this text, which accepts it.
QDialogButtonBox* dialogButtons(QDialog* dialog, const QString& acceptText);

QDialogButtonBox* closeButton(QDialog* dialog);
/// Empties a row of buttons. One of them may be handling its click, so they are deleted later.
void clearRow(QLayout& row);
/// Shows a dialog over its parent without a nested event loop, and deletes it when it closes.
void present(QDialog* dialog);

/// A menu that deletes itself once it has been shown.
QMenu* popupMenu(QWidget* parent);

/// Asks before something is lost.
void confirm(QWidget* parent, const QString& question, const QString& yesText, const std::function<void()>& then);

/// `then` gets the name trimmed, and is not called for an empty one.
void askForName(QWidget* parent, const QString& title, const QString& question,
                const std::function<void(const QString&)>& then);

/// Asks for a file to write. Replacing one is confirmed.
void askWhereToSave(QWidget* parent, const QString& title, const QString& name, const QString& filter,
                    const std::function<void(const QString&)>& then);

/// A dialog in which Enter belongs to the filters and grids, and presses no button.
class BrowsingDialog : public QDialog {
protected:
    using QDialog::QDialog;
    void keyPressEvent(QKeyEvent* event) override;
};

/// One line of text that is cut short to fit, with the whole in its tooltip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(Tone tone = Tone::Muted);
    void setLine(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace cupel::ui
