#pragma once

#include <QStringList>
#include <optional>
#include <vector>

namespace cupel {

/// A table that a steward has drawn. It is found again by its words, wherever and on whichever pages they are.
struct DrawnTable {
    /// How its first line starts.
    QString header;
    /// How the first line under it starts; empty if it runs to the foot of the page.
    QString until;
    /// Its left side, any edges between its columns, and its right side, in points from the start of `header`.
    std::vector<double> edges;

    /// HEADER|UNTIL|EDGES
    QString spelled() const;
    static std::optional<DrawnTable> parse(const QString& text);
};

/// What a steward says about a PDF's pages.
struct PageHints {
    /// Pages are left out if a line or a part of one starts so. Numbers and ranges such as 3-5 are page numbers.
    QStringList skipped;
    /// Labels that have no colon.
    QStringList fields;
    std::vector<DrawnTable> tables;
};

} // namespace cupel
