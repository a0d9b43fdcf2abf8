#include "core/silver/values/flags.h"

#include "core/base/text.h"

namespace cupel {

const QStringList& Flags::meaningNames()
{
    static const QStringList names{"plain", "qualified", "not_detected", "above", "missing", "rejected"};
    return names;
}

Flags::Flags(std::span<const FlagMeaning> all, const QString& vendor)
{
    for (const QString& owner : {QString(), vendor})
        for (const FlagMeaning& entry : all)
            if (const qsizetype meaning = meaningNames().indexOf(entry.meaning); entry.vendor == owner && meaning >= 0)
                m_meanings[foldCase(entry.flag.toStdString())] = static_cast<Meaning>(meaning);
}

std::optional<Flags::Meaning> Flags::meaningOf(std::string_view flag) const
{
    const auto found = m_meanings.find(foldCase(flag));
    return found == m_meanings.end() ? std::nullopt : std::optional(found->second);
}

} // namespace cupel
