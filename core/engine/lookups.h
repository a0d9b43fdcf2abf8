#pragma once

#include "core/gold/gold.h"
#include "core/silver/plans/planner.h"

namespace cupel {

/// Finds the keys of the datasets that a dataset's rules look values up in. Thread-safe.
class LookupCache {
public:
    Result<Lookups> lookupsFor(const BronzePtr& bronze, const QString& dataset, Job& job);
    Result<SilverPtr> silverOf(const BronzePtr& bronze, const QString& dataset, Job& job);

private:
    std::mutex m_mutex;
    /// By dataset, so that its scans are used again.
    std::map<QString, SilverPtr> m_last;
};

} // namespace cupel
