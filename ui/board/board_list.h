#pragma once

#include "ui/look/theme.h"

#include <QListWidget>

namespace cupel::ui {

/// Lays out one line of a row from both ends, and paints as it goes.
class RowPainter {
public:
    RowPainter(QPainter& painter, const QRect& line, const QFont& font) : m_painter(painter), m_free(line), m_font(font)
    {
    }

    /// Text is cut short to `share` of the room that is left.
    void text(Qt::Alignment side, const QString& text, Tone tone, double share = 1);
    /// A name is cut in the middle, because long ones tend to differ at their ends.
    void name(const QString& text, Tone tone, bool isBold, double share);
    void icon(Qt::Alignment side, const QIcon& icon);

    /// Takes room from one side, with a gap after it.
    QRect take(Qt::Alignment side, int width);
    int room() const { return m_free.width(); }

private:
    void write(Qt::Alignment side, const QString& text, Tone tone, bool isBold, double share, Qt::TextElideMode cut);

    QPainter& m_painter;
    QRect m_free;
    QFont m_font;
};

/// What the two lists of the board share: rows that paint themselves, under headings that cannot be selected.
class BoardList : public QListWidget {
    Q_OBJECT

public:
    /// Where the row with this index is in the viewport, which may be out of sight; empty if it is not listed.
    QRect rectOf(int index) const;

    /// -1 for none.
    int currentIndexOfRow() const { return indexOf(currentItem()); }
    void showRow(int index);

Q_SIGNALS:
    /// Rows have moved or changed.
    void rearranged();

protected:
    explicit BoardList(const QString& objectName);

    virtual void paintRow(QPainter& painter, const QRect& rect, int index) const = 0;

    /// Replaces the rows, keeping the scroll position and the current row.
    void refill(const std::function<void()>& fill);
    QListWidgetItem* addHeading(const QString& text, Tone tone = Tone::Muted);

    /// `key` names the row across refills; `text` is for search by typing and for screen readers.
    QListWidgetItem* addRow(int index, const QString& key, const QString& text, int lines);
    static int indexOf(const QListWidgetItem* item);

    void setEmptyText(const QString& text) { m_emptyText = text; }
    void paintEvent(QPaintEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    class Delegate;

    QString m_emptyText;
    std::map<int, QListWidgetItem*> m_items;
};

} // namespace cupel::ui
