#pragma once

#include "core/base/position.h"

#include <QString>
#include <memory>
#include <optional>

namespace cupel {

class Listing;

/// A figure that many values make.
struct Aggregate {
    QString title;
    QString detail;
    /// A row for each: its key, its value, what it counts as, and its source.
    std::shared_ptr<const Listing> values;
};

/// What a cell of a listing stands for, as indexes into the snapshot that the listing came from. -1 is "none".
struct Subject {
    int table = -1;
    int64_t record = -1;
    int attribute = -1;
    int column = -1;
    int64_t goldRow = -1;
    std::optional<CellPosition> cell;
    /// Among those of the table. Which cell a finding is about is only known once it is read.
    int findingGroup = -1;
    /// The id of a steward's decision; 0 for none.
    int64_t decision = 0;
    /// Among the drift that the listing was made from.
    int drift = -1;
    /// Among the checks of the snapshot's quality.
    int64_t qcCheck = -1;
    std::shared_ptr<const Aggregate> aggregate;

    bool isEmpty() const { return table < 0 && goldRow < 0 && !aggregate; }
    bool operator==(const Subject&) const = default;
};

} // namespace cupel
