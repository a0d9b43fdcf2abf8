#pragma once

#include "core/engine/project.h"
#include "core/listing/typed_table.h"

namespace cupel {

/// Gold, the star schema, and the dataset's summaries, saved queries and outputs.
QStringList goldTableNames(const Catalog& catalog, const QString& dataset);
/// Those, and the others that a release freezes.
QStringList releasedTableNames(const Catalog& catalog, const QString& dataset);
/// Those, and then all the others.
QStringList allTableNames(const Catalog& catalog, const QString& dataset);

class Samples;

/// Any table of one state of a dataset, by name. For one thread; what it returns outlives it.
class Tables {
public:
    /// With a scope, the tables of records and findings have only those of some of bronze's tables.
    Tables(Project& project, SnapshotPtr snapshot, Job& job, std::optional<Scope> scope = {})
        : m_project(project), m_snapshot(std::move(snapshot)), m_job(job), m_scope(std::move(scope))
    {
    }

    const SnapshotPtr& snapshot() const { return m_snapshot; }
    const SilverPtr& silver() const { return m_snapshot->silver; }
    const GoldPtr& gold() const { return m_snapshot->gold; }
    const Scope& scope() const { return m_scope ? *m_scope : silver()->scope; }
    Project& project() const { return m_project; }
    Job& job() const { return m_job; }

    Result<TypedTable> named(const QString& name);
    /// The snapshot with what merging its records finds, which is looked for only once.
    Result<SnapshotPtr> merged();
    /// They too are found only once.
    Result<std::shared_ptr<const Samples>> samples();
    /// Another dataset at the same moment.
    Result<SnapshotPtr> sibling(const QString& dataset) { return m_project.sibling(*m_snapshot, dataset, m_job); }

private:
    Result<TypedTable> make(const QString& name);
    Result<TypedTable> answerOf(const SavedQuery& query);

    Project& m_project;
    SnapshotPtr m_snapshot;
    SnapshotPtr m_merged;
    std::shared_ptr<const Samples> m_samples;
    Job& m_job;
    std::optional<Scope> m_scope;
    /// A table that is still being made has no listing.
    std::map<QString, TypedTable> m_made;
};

} // namespace cupel
