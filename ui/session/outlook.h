#pragma once

#include "core/engine/project.h"
#include "core/engine/questions.h"
#include "core/engine/review.h"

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
struct Outlook {
    SnapshotPtr snapshot;
    Selection selection;
    /// The selection's tables in the dataset.
    Scope scope;
    Review review;
    std::vector<Question> questions;
    std::vector<BoardEntry> entries;
    /// One per entry.
    std::vector<Glance> glances;
    /// One per table of bronze.
    std::vector<RecordCounts> countsOfTables;
    /// Per table of bronze, a number for each of its attributes that needs mapping; the same in tables that share it.
    std::vector<std::vector<int>> unmappedOfTables;

    const Silver& silver() const { return *snapshot->silver; }
    const Bronze& bronze() const { return snapshot->bronze(); }
};

using OutlookPtr = std::shared_ptr<const Outlook>;

/// A dataset or a selection that is no longer there gives way to the main dataset, or to everything.
Result<OutlookPtr> buildOutlook(Project& project, const QString& dataset, Selection selection,
                                const OutlookPtr& previous, Job& job);

/// The same outlook, with conflicts counted.
Result<OutlookPtr> withConflicts(const Outlook& outlook, Job& job);

} // namespace cupel::ui
