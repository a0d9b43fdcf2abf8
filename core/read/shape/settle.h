#pragma once

#include "core/base/result.h"
#include "core/read/shape/blocks.h"

namespace cupel {

/// What a steward says of a shape. Cupel works out the rest.
struct ShapeRequest {
    Shape shape;
    /// Without these, the names of the groups and the totals across are found from the header.
    bool namesGroups = false;
    bool namesTotals = false;

    bool operator==(const ShapeRequest&) const = default;
};

/// A request that gives this very shape again.
inline ShapeRequest requestFor(const Shape& shape)
{
    return {shape, true, true};
}

/// Gives the layout blocks if they are `wanted`, or if each has labelled values or a header across of its own, and
/// returns them. Its header may lose lines that turn out to be the first block's titles.
std::optional<Blocks> settleBlocks(const SheetView& sheet, const Shape& wanted, Layout& layout);

/// Gives the layout the request's other parts, and the merged labels that apply unasked.
Status settleShape(const SheetView& sheet, const ShapeRequest& request, Layout& layout);

/// Makes the layout a form that starts at its first round, from the layout's first line on.
Status settleForm(const SheetView& sheet, const Shape& wanted, Layout& layout);

/// Some of the layout's first records, and the headings among them.
std::vector<Line> firstRecords(const SheetView& sheet, const Layout& layout);

} // namespace cupel
