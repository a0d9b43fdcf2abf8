#include "core/silver/plans/mapping_index.h"

#include "core/base/text.h"

namespace cupel {
namespace {

bool agree(const Mappings& a, const Mappings& b)
{
    return std::ranges::is_permutation(a, b,
                                       [](const Mapping* x, const Mapping* y) { return recipeOf(*x) == recipeOf(*y); });
}

} // namespace

MappingIndex::MappingIndex(const Catalog& catalog, const QString& dataset)
{
    for (const Mapping& mapping : catalog.all<Mapping>())
        if (mapping.dataset == dataset)
            m_names[{mapping.vendor, mapping.feedId, mapping.tableId}].exact[mapping.attribute].push_back(&mapping);
    for (const Mapping& mapping : catalog.all<Mapping>()) {
        if (mapping.dataset != dataset)
            continue;
        Names& names = m_names[{mapping.vendor, mapping.feedId, mapping.tableId}];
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
    using Reach = std::tuple<QString, int64_t, int64_t>;
    const QString& vendor = table.delivery->vendor;
    for (const Reach& reach : {Reach(vendor, 0, table.entry->id), Reach(vendor, table.entry->feedId, 0),
                               Reach(vendor, 0, 0), Reach({}, 0, 0)}) {
        const auto names = m_names.find(reach);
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

int attributeNamed(const Table& table, const QString& name)
{
    if (name.isEmpty())
        return -1;
    auto found = std::ranges::find(table.attributes, name, &Attribute::name);
    if (const QString folded = foldName(name); found == table.attributes.end() && !folded.isEmpty())
        found = std::ranges::find(table.attributes, folded, &Attribute::foldedName);
    return found == table.attributes.end() ? -1 : static_cast<int>(found - table.attributes.begin());
}

Mapping recipeOf(Mapping mapping)
{
    mapping.id = mapping.feedId = mapping.tableId = 0;
    mapping.vendor = mapping.attribute = mapping.notes = mapping.author = mapping.mappedAt = QString();
    return mapping;
}

} // namespace cupel
