#pragma once

#include "core/release/release.h"
#include "core/release/verify.h"

namespace cupel {

/// Rebuilds releases and compares them with what is stored. Most releases only add rows to the one before, so it goes
/// on from where that one's hashes ended.
class ReleaseChecker {
public:
    ReleaseChecker(Project& project, Verification& found, Job& job) : m_project(project), m_found(found), m_job(job) {}

    /// Quickest in the order in which they were made.
    Status check(const Release& release);

private:
    /// What the last release of a dataset left, by table.
    struct Checked {
        GoldPtr gold;
        std::map<QString, HashedRows> rebuilt;
        std::map<QString, HashedPieces> stored;
    };

    Status reportDifference(const Release& release, const Snapshot& snapshot, const FrozenFile& stored,
                            const TypedTable& table);

    Project& m_project;
    Verification& m_found;
    Job& m_job;
    std::map<QString, Checked> m_checked;
};

} // namespace cupel
