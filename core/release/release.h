#pragma once

#include "core/query/tables.h"
#include "core/release/frozen_file.h"

namespace cupel {

/// Gold as it was reviewed, with the catalog and the deliveries behind it. It never changes, and is not undone.
struct Release {
    QString name;
    QString dataset;
    QString reviewer;
    QString note;
    QString releasedAt;
    QString engineVersion;
};

/// What keeps gold from being released, a sentence for each kind. It runs the saved queries.
Result<QStringList> blockersOf(Tables& tables);

/// Freezes the snapshot, which is what was reviewed, unless something blocks it. Fills in the time and the version.
Result<Release> makeRelease(Project& project, const SnapshotPtr& reviewed, Release release, Job& job);

/// The oldest first.
Result<std::vector<Release>> releasesOf(Project& project);
Result<Release> releaseNamed(Project& project, const QString& name);
ListingPtr releasesListing(const std::vector<Release>& releases);
/// For a list: "spring (ana, 2025-03-04)".
QString titleOf(const Release& release);
/// "Release spring, reviewed by ana at 2025-03-04T10:30:00Z".
QString describeRelease(const Release& release);

/// Rebuilt from bronze with the release's own catalog.
Result<SnapshotPtr> snapshotOf(Project& project, const Release& release, Job& job);

/// The tables whose bytes a release stores.
Result<std::vector<FrozenFile>> freezeTables(Tables& tables);

} // namespace cupel
