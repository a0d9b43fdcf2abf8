#pragma once

#include <QRectF>
#include <QString>
#include <optional>
#include <string>
#include <vector>

namespace cupel {

/// A box on a PDF's page, in points from the top left as a viewer shows it.
struct PagePlace {
    int page = 0;
    QRectF box;

    /// "page 3, box 216 188 240 198": left, top, right and bottom.
    QString text() const;
    static std::optional<PagePlace> parse(const QString& text);
};

/// The part of a sheet that is one table on one page.
struct PagePart {
    PagePlace place;
    /// The x of each edge between two of its columns; or the y, if its text runs up or down the page.
    std::vector<double> edges;
    bool isTurned = false;
};

/// A row's origin holds the place of each of its cells, in the order of the columns.
std::string originOfRow(int page, const std::vector<QRectF>& boxes);
std::optional<PagePlace> placeInRow(std::string_view origin, int column);

} // namespace cupel
