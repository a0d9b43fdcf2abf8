#include "core/silver/plans/value_map.h"

#include "core/base/text.h"
#include <map>

namespace cupel {

ValueMap::ValueMap(std::span<const ValueMapEntry* const> entries, const QString& vendor)
{
    std::map<std::string, std::optional<std::string>> folded;
    for (const QString& owner : {vendor, QString()}) {
        for (const ValueMapEntry* entry : entries) {
            const std::string from = entry->from.toStdString();
            if (entry->vendor != owner || m_exact.find(from))
                continue;
            const std::string to = entry->to.toStdString();
            m_exact.add(from, to);
            m_targets.add(to);
            if (std::optional<std::string>& known = folded.emplace(foldCase(from), to).first->second; known != to)
                known.reset();
        }
    }
    for (const auto& [from, to] : folded)
        if (to)
            m_folded.add(from, *to);
}

std::optional<std::string_view> ValueMap::find(std::string_view text) const
{
    const std::optional<std::string_view> exact = m_exact.find(text);
    return exact ? exact : findInAnyCase(text);
}

std::optional<std::string_view> ValueMap::findInAnyCase(std::string_view text) const
{
    return m_folded.find(foldCase(text));
}

} // namespace cupel
