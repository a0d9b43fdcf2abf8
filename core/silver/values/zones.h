#pragma once

#include <QString>
#include <optional>
#include <vector>

namespace cupel {

/// One meaning of an abbreviation such as CST.
struct CalledZone {
    /// In seconds east of UTC.
    int offset = 0;
    /// A zone that uses it so: America/Chicago.
    QString example;
};

std::vector<CalledZone> zonesCalled(const QString& abbreviation);

/// What the abbreviation means in the part of the world that the vendor's zone is in; nothing if it is not used there.
std::optional<int> offsetCalled(const QString& abbreviation, const QString& vendorsZone);

/// The "UTC" of "Time (UTC)", as it may follow a time; or nothing.
QString zoneInName(const QString& name);

/// Australia/Sydney for "Local time (Sydney)" or "Sydney time"; or nothing.
QString zoneOfTownIn(const QString& name);

} // namespace cupel
