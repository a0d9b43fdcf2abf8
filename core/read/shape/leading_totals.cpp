#include "core/read/shape/leading_totals.h"
#include "core/read/layout/sums.h"
#include <optional>

namespace cupel {

namespace {

struct TotalsParser {
    size_t count;
    const std::function<std::string_view(size_t)>& cellAt;
    bool mayBeCut;
    bool mayBeRounded;
    LeadingTotals found;

    bool addsNothing(size_t index) const
    {
        return amountIn(cellAt(index), '.').value_or(Amount{.value = isAmount(cellAt(index)) ? 1.0 : 0.0}).value == 0;
    }

    /// The end of the group that starts here and has this many levels of totals.
    std::optional<size_t> endOfGroup(size_t first, int levels)
    {
        if (levels == 0)
            return first + 1;
        const std::string stated(cellAt(first));
        found.indexes.push_back(first);
        LaneSum sum;
        for (std::optional<size_t> next = first + 1; isAmount(stated) && *next < count;) {
            sum.add(cellAt(*next));
            next = endOfGroup(*next, levels - 1);
            if (!next)
                return std::nullopt;
            if (sum.count() == 0 || !sum.equals(stated, mayBeRounded))
                continue;
            found.ofSeveral += sum.count() > 1 ? 1 : 0;
            while (levels == 1 && *next < count && addsNothing(*next))
                ++*next;
            return next;
        }
        return mayBeCut && isAmount(stated) ? std::optional(count) : std::nullopt;
    }
};

} // namespace

LeadingTotals leadingTotalsAmong(size_t count, const std::function<std::string_view(size_t)>& cellAt, bool mayBeCut)
{
    LeadingTotals best;
    for (const int levels : {3, 2, 1}) {
        for (const bool mayBeRounded : {false, true}) {
            TotalsParser parser{count, cellAt, mayBeCut, mayBeRounded};
            std::optional<size_t> next = 0;
            while (next && *next < count)
                next = parser.endOfGroup(*next, levels);
            if (next && (parser.found.ofSeveral > best.ofSeveral || (best.indexes.empty() && !mayBeCut)))
                best = std::move(parser.found);
        }
    }
    return best;
}

} // namespace cupel
