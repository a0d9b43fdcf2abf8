#pragma once

#include "core/read/shape/blocks.h"
#include "core/read/shape/sheet_lines.h"

namespace cupel {

/// Tells a shape's headings from its records.
class HeadingTest {
public:
    HeadingTest(const SheetView& sheet, const Layout& layout);

    /// `first` is the line's first lane that holds something.
    bool isHeading(int64_t line, int64_t first, const RepeatedBlock& block) const;

private:
    SheetLines m_lines;
    const Layout& m_layout;
    std::vector<std::string> m_labels;
    std::vector<std::string> m_exceptions;
    Bitmap m_totals;
};

struct HeadingLine {
    /// Its first cell. One that does not exist only ends those before it, as a new block does.
    Spot spot;
    const RepeatedBlock* block = nullptr;
    /// How many rows come before it.
    int64_t row = 0;
};

/// Adds an attribute for each level of the headings, the outermost first, and for what stands beside them.
/// `names` are those of the header.
void addHeadings(const SheetView& sheet, const Layout& layout, std::vector<HeadingLine> headings,
                 const QStringList& names, Arrangement& arrangement);

} // namespace cupel
