#include "core/silver/values/zones.h"

#include "core/base/word_list.h"

#include <QTimeZone>

namespace cupel {

std::vector<CalledZone> zonesCalled(const QString& abbreviation)
{
    static const std::multimap<QString, CalledZone> known = [] {
        std::multimap<QString, CalledZone> zones;
        const WordList list("zones");
        for (const QString& line : list.entries())
            zones.emplace(line.section(' ', 0, 0),
                          CalledZone{line.section(' ', 1, 1).toInt() * 60, line.section(' ', 2)});
        return zones;
    }();
    std::vector<CalledZone> meanings;
    for (auto [zone, end] = known.equal_range(abbreviation); zone != end; ++zone)
        meanings.push_back(zone->second);
    return meanings;
}

QString zoneInName(const QString& name)
{
    static const QRegularExpression zone(
        R"((?<![A-Za-z])(?:(?i:utc|gmt)(?: ?[+-]\d\d?(?::?\d\d)?)?|(?<=[(\[ _])([A-Z]{3,4})(?=[)\]]| *$))(?![A-Za-z]))");
    for (const QRegularExpressionMatch& match : zone.globalMatch(name))
        if (!match.hasCaptured(1) || !zonesCalled(match.captured(1)).empty())
            return match.captured().remove(' ');
    return {};
}

QString zoneOfTownIn(const QString& name)
{
    static const QRegularExpression town(
        R"([(\[](?:\w+/)?(\p{Lu}\p{Ll}{3,}(?:[ _]\p{Lu}\p{Ll}+)?)(?: time)?[)\]]|(\p{Lu}\p{Ll}{3,}(?: \p{Lu}\p{Ll}+)?) time\b)");
    for (const QRegularExpressionMatch& match : town.globalMatch(name)) {
        static const QList<QByteArray> zones = QTimeZone::availableTimeZoneIds();
        const QByteArray ending = '/' + match.captured(match.lastCapturedIndex()).replace(' ', '_').toUtf8();
        if (const auto found =
                std::ranges::find_if(zones, [&](const QByteArray& zone) { return zone.endsWith(ending); });
            found != zones.end())
            return *found;
    }
    return {};
}

std::optional<int> offsetCalled(const QString& abbreviation, const QString& vendorsZone)
{
    static const WordList american("american zones");
    const auto regionOf = [](const QString& zone) {
        const QString region = zone.section('/', 0, 0) + '/';
        return american.contains(region) ? american.entries().front() : region;
    };
    for (const CalledZone& zone : zonesCalled(abbreviation))
        if (regionOf(zone.example) == regionOf(vendorsZone))
            return zone.offset;
    return std::nullopt;
}

} // namespace cupel
