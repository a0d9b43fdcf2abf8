#include "core/silver/mapping_index.h"

#include "core/base/text.h"

namespace cupel {
namespace {

bool agree(const Mappings& a, const Mappings& b)
{
    return std::ranges::is_permutation(
        a, b, [](const Mapping* x, const Mapping* y) { return x->columnId == y->columnId && x->unit == y->unit; });
}

} // namespace

MappingIndex::MappingIndex(const Catalog& catalog, const QString& dataset)
{
    for (const Mapping& mapping : catalog.all<Mapping>())
        if (mapping.dataset == dataset)
            m_names[{mapping.vendor, mapping.feedId}].exact[mapping.attribute].push_back(&mapping);
    for (const Mapping& mapping : catalog.all<Mapping>()) {
        if (mapping.dataset != dataset)
            continue;
        Names& names = m_names[{mapping.vendor, mapping.feedId}];
        const Mappings& own = names.exact[mapping.attribute];
        const QString folded = foldName(mapping.attribute);
        if (!names.folded.contains(folded))
            names.folded[folded] = own;
        else if (!agree(names.folded[folded], own))
            names.folded[folded].clear();
    }
}

Mappings MappingIndex::find(const BronzeTable& table, const Attribute& attribute) const
{
    for (const int64_t feed : {table.entry->feedId, int64_t{0}}) {
        const auto names = m_names.find({table.delivery->vendor, feed});
        if (names == m_names.end())
            continue;
        Mappings found = names->second.exact.value(attribute.name);
        if (found.empty() && !attribute.foldedName.isEmpty())
            found = names->second.folded.value(attribute.foldedName);
        if (!found.empty())
            return found;
    }
    return {};
}

} // namespace cupel
