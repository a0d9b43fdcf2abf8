#pragma once

#include "core/engine/project.h"
#include "core/listing/typed_table.h"

namespace cupel {

/// Gold, the star schema, and the dataset's summaries and saved queries.
QStringList goldTableNames(const Catalog& catalog, const QString& dataset);
/// Those, and then all the others.
QStringList allTableNames(const Catalog& catalog, const QString& dataset);

/// Any table of one state of a dataset, by name. For one thread; what it returns outlives it.
class Tables {
public:
    Tables(Project& project, SnapshotPtr snapshot, Job& job)
        : m_project(project), m_snapshot(std::move(snapshot)), m_job(job)
    {
    }

    const SnapshotPtr& snapshot() const { return m_snapshot; }
    Job& job() const { return m_job; }

    /// Only gold's tables have typed columns.
    Result<TypedTable> named(const QString& name);
    /// Another dataset at the same moment.
    Result<SnapshotPtr> sibling(const QString& dataset) { return m_project.sibling(*m_snapshot, dataset, m_job); }

private:
    Result<TypedTable> make(const QString& name);
    Result<ListingPtr> plain(const QString& name);
    Result<TypedTable> answerOf(const SavedQuery& query);

    Project& m_project;
    SnapshotPtr m_snapshot;
    Job& m_job;
    /// A table that is still being made has no listing.
    std::map<QString, TypedTable> m_made;
};

} // namespace cupel
