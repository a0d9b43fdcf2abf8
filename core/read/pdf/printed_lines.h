#pragma once

#include "core/read/pdf/rulings.h"

namespace cupel::pdf {

/// Words that follow each other with no more than a space between: at most one cell's worth.
struct WordRun {
    enum class Kind : uint8_t {
        Words,
        Year,
        /// A date, a time, a range, or what stands in the place of a result.
        Value,
        /// With any sign and flag.
        Number,
    };

    std::vector<PrintedWord> words;
    QRectF box;
    QString text;
    Kind kind = Kind::Words;

    explicit WordRun(std::span<const PrintedWord> all);
    Stretch across() const { return acrossOf(box); }
    bool isValue() const { return kind >= Kind::Value; }
};

struct PrintedLine {
    /// From the left. There is at least one.
    std::vector<WordRun> runs;
    /// Of words that run up the page, it has only the foot.
    QRectF box;
    double size = 0;

    explicit PrintedLine(std::vector<WordRun> all);
    QString text() const;
    double middle() const { return box.center().y(); }
    /// Whether it has values as a record has, and not only the years or labels of a header.
    bool hasValues() const;
};

using PrintedLines = std::vector<PrintedLine>;
using LineSpan = std::span<const PrintedLine>;

/// From the top. A run ends at an upright rule, and at any of `edges`.
PrintedLines linesOf(std::vector<PrintedWord> words, const Rulings& upright, std::span<const double> edges = {});

/// Spells the words that a rule strikes out, and takes such rules and underlinings out of `level`.
void applyStrokes(std::vector<PrintedWord>& words, Rulings& level);

/// The room between a line and the one under it, in heights of a line.
inline double gapBetween(const PrintedLine& upper, const PrintedLine& lower)
{
    return (lower.box.top() - upper.box.bottom()) / std::min(upper.size, lower.size);
}

/// Whether the text looks like the later part of something that was wrapped.
bool goesOn(const QString& before, const QString& text);

double medianOf(std::vector<double> values);

} // namespace cupel::pdf
