#pragma once

#include "core/bronze/bronze.h"
#include "core/silver/decisions/corrections.h"

namespace cupel {

/// A decision, and where its cell is in a table today.
struct Anchored {
    const Decision* decision = nullptr;
    /// `everyRecord` for a Field's cell.
    int64_t record = 0;
    int attribute = 0;
};

/// The steward's decisions about one table.
struct Overlay {
    /// In order of record.
    std::vector<Anchored> anchored;
    /// Those whose cell is gone, or is not what it was.
    std::vector<const Decision*> stale;
    std::vector<const Decision*> groupWaivers;
    TableCorrections corrections;

    std::span<const Anchored> of(int64_t record) const;
    const Decision* correctionOf(int64_t record, int attribute) const;
    /// The rejection of a result, or else its qualification, or null.
    const Decision* verdictOn(int64_t record, int attribute) const;
};

/// One for each table of bronze; empty outside the scope, which is all of one dataset.
Result<std::vector<Overlay>> layDecisions(const Bronze& bronze, const Scope& scope);

} // namespace cupel
