#pragma once

#include <QRectF>
#include <QString>
#include <vector>

namespace cupel::pdf {

/// Places are in points from the top left of the page.
struct PrintedWord {
    QRectF box;
    QString text;
    /// The height of its letters' line, which is the box's width if it runs up or down the page.
    double size = 0;
};

struct Stretch {
    double from = 0;
    double to = 0;

    double length() const { return to - from; }
    double middle() const { return (from + to) / 2; }
    /// Negative for a gap.
    double overlap(const Stretch& other) const { return std::min(to, other.to) - std::max(from, other.from); }
    void take(const Stretch& other) { *this = {std::min(from, other.from), std::max(to, other.to)}; }
};

inline Stretch acrossOf(const QRectF& box)
{
    return {box.left(), box.right()};
}

/// A level or upright line. `at` is its y or its x.
struct Ruling {
    double at = 0;
    Stretch along;
};

struct PrintedPage {
    int number = 0;
    /// As a viewer shows it.
    QSizeF size;
    /// In the order of reading.
    std::vector<PrintedWord> words;
    std::vector<Ruling> level;
    std::vector<Ruling> upright;
    /// A point in each letter of ordinary size that is drawn.
    std::vector<QPointF> letters;
    /// How much of the page its largest picture covers, from 0 to 1.
    double pictureShare = 0;
    /// Quarter turns clockwise that the content has been given, so that most of it reads across.
    int turns = 0;

    QSizeF turnedSize() const { return turns % 2 == 0 ? size : size.transposed(); }
};

} // namespace cupel::pdf
