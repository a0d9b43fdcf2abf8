#pragma once

#include "core/read/read_options.h"

#include <QWidget>

#include <set>

namespace cupel::ui {

/// The first lines of fixed-width text, with breaks between its fields. A click, or the arrow keys and Space, adds or
/// removes one.
class Ruler : public QWidget {
    Q_OBJECT

public:
    Ruler();

    /// Proposes breaks, unless the steward has moved them.
    void setLines(const QStringList& lines);
    void setFields(const std::vector<FixedField>& fields);

    /// As values of the option `field`; none while the breaks are the proposed ones.
    QStringList fieldOptions() const;

    QSize sizeHint() const override;

Q_SIGNALS:
    void changed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void toggle(int position);
    double xOf(int position) const;

    /// In code points, which is how fields are measured.
    std::vector<std::u32string> m_lines;
    int m_width = 0;
    /// How many characters come before each break.
    std::set<int> m_breaks;
    std::vector<FixedField> m_given;
    bool m_isEdited = false;
    int m_cursor = 1;
};

} // namespace cupel::ui
