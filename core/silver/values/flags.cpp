#include "core/silver/values/flags.h"

#include "core/base/text.h"

namespace cupel {

Flags::Flags(std::span<const FlagMeaning> all, const QString& vendor)
{
    for (const QString& owner : {QString(), vendor})
        for (const FlagMeaning& entry : all)
            if (entry.vendor == owner)
                m_meanings[foldCase(entry.flag.toStdString())] = entry.meaning;
}

std::optional<FlagEffect> Flags::meaningOf(std::string_view flag) const
{
    const auto found = m_meanings.find(foldCase(flag));
    return found == m_meanings.end() ? std::nullopt : std::optional(found->second);
}

} // namespace cupel
