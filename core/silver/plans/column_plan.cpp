#include "core/silver/plans/column_plan.h"

#include "core/silver/scans/column_scan.h"

namespace cupel {

std::vector<const Source*> ColumnPlan::allSources() const
{
    std::vector<const Source*> all;
    for (const Source& source : sources)
        all.push_back(&source);
    for (const ColumnScanPtr& input : inputs)
        for (const Source* source : input ? input->plan.allSources() : std::vector<const Source*>())
            if (std::ranges::none_of(
                    all, [&](const Source* other) { return other->cell.attribute == source->cell.attribute; }))
                all.push_back(source);
    return all;
}

size_t ColumnPlan::sourceIndex(int attribute) const
{
    return std::ranges::find(sources, attribute, [](const Source& one) { return one.cell.attribute; }) -
           sources.begin();
}

} // namespace cupel
