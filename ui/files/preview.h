#pragma once

#include "core/bronze/reading.h"
#include "core/bronze/shape_edits.h"
#include "core/listing/listing.h"

namespace cupel::ui {

struct SheetPreview {
    QString name;
    ListingPtr cells;
    /// How its tables were found.
    QString description;
    /// Those of its first table, unless that seems tidy.
    std::vector<ShapeChoice> shapes;
};

/// The start of a file as the real reader sees it.
struct Preview {
    /// Known even where the file cannot be read.
    QString format;
    Status outcome;
    QString readAs;
    std::vector<SheetPreview> sheets;
    /// For the ruler, if the format is fixed width.
    QStringList lines;
    /// For the pages, if it is a PDF.
    std::vector<PagePart> pageParts;
    OptionText readOptions;
};

Preview previewOf(ReadRequest request, const Job& job);

} // namespace cupel::ui
