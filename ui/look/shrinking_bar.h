#pragma once

#include <QWidget>

namespace cupel::ui {

/// A row of controls whose buttons give up their words, and keep their icons, where it lacks room.
class ShrinkingBar : public QWidget {
public:
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;

private:
    /// What the words of the buttons take, or would.
    int widthOfWords() const;
    void fit();

    bool m_isShrunk = false;
};

} // namespace cupel::ui
