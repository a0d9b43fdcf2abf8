#pragma once

#include "ui/findings/decision_dialog.h"

namespace cupel::ui {

/// What to ask before results are qualified or rejected. The subject is a miss, or a result's record and column. It
/// reads cells.
Result<DecisionDialog::Request> verdictRequest(const SnapshotPtr& snapshot, const Subject& subject, DecisionKind kind);

} // namespace cupel::ui
