#include "core/gold/non_detects.h"

#include "core/base/arithmetic.h"
#include "core/silver/silver.h"

namespace cupel {

void appendShown(TextColumn& cells, const Value& value, const CanonicalColumn& column)
{
    using enum ShownNonDetects;
    // Half of an upper limit, or zero, would be far from the truth, so `>100` gives 100.
    if (column.nonDetects == AsReported || value.qualifier.empty())
        appendReported(cells, value, column.type);
    else if (column.nonDetects == Empty && value.isCensored())
        cells.append("");
    else if (column.nonDetects == Zero && value.isBelow())
        cells.append(CellText{"0", true});
    else if (column.nonDetects == HalfLimit && value.isBelow() && !value.text.empty())
        cells.append({multiplyDecimals(value.text, "0.5"), true});
    else
        cells.append({value.text, true});
}

} // namespace cupel
