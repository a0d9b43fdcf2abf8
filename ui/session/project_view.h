#pragma once

#include "core/engine/project.h"

#include "core/view/review.h"

namespace cupel::ui {

/// What is picked among the deliveries. Each part narrows the one before; with none, everything is picked.
struct Selection {
    QString vendor;
    int64_t deliveryId = 0;
    int64_t tableId = 0;

    bool contains(const BronzeTable& table) const;
    bool operator==(const Selection&) const = default;
};

/// All that the panes show at once, worked out off the GUI thread. Immutable.
struct ProjectView {
    SnapshotPtr snapshot;
    Selection selection;
    /// The selection's tables in the dataset.
    Scope scope;
    Review review;

    std::vector<BoardEntry> entries;
    /// One per entry.
    std::vector<AttributePreview> attributePreviews;
    /// One per table of bronze.
    std::vector<RecordCounts> countsOfTables;
    /// Per table of bronze, a number for each of its attributes that needs mapping; the same in tables that share it.
    std::vector<std::vector<int>> unmappedOfTables;

    const Silver& silver() const { return *snapshot->silver; }
    const Bronze& bronze() const { return snapshot->bronze(); }
};

using ProjectViewPtr = std::shared_ptr<const ProjectView>;

/// A dataset or a selection that is no longer there gives way to the main dataset, or to everything.
Result<ProjectViewPtr> buildProjectView(Project& project, const QString& dataset, Selection selection,
                                        const ProjectViewPtr& previous, Job& job);

/// The same project view, with conflicts counted.
Result<ProjectViewPtr> withConflicts(const ProjectView& projectView, Job& job);

} // namespace cupel::ui
