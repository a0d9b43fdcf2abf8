#include "core/advise/tables.h"

#include "core/advise/overviews.h"
#include "core/advise/profile.h"
#include "core/engine/slices.h"

namespace cupel {

QStringList allTableNames()
{
    return tableNames() << "drift"
                        << "profiles"
                        << "matrix"
                        << "scorecard";
}

Result<ListingPtr> anyTable(Project& project, const TableRequest& request, Job& job)
{
    if (tableNames().contains(request.name) || !allTableNames().contains(request.name))
        return tableNamed(project, request, job);
    CUPEL_ASSIGN(const SnapshotPtr snapshot, request.asOf.isEmpty()
                                                 ? project.snapshot(request.dataset, job)
                                                 : snapshotAsOf(project, request.dataset, request.asOf, job));
    const Silver& silver = *snapshot->silver;
    if (request.name == "profiles")
        return profilesListing(silver, job);
    if (request.name == "matrix")
        return matrixListing(silver);
    Sketches sketches;
    CUPEL_ASSIGN(const std::vector<Drift> drift, findDrift(silver, sketches, job));
    return request.name == "drift" ? driftListing(silver, drift, silver.scope) : scorecardListing(*snapshot, drift);
}

} // namespace cupel
