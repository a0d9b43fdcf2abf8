#pragma once

#include "core/release/export.h"

namespace cupel {

/// What came in, what was checked and decided and by whom, QC, exceedances and charts, as a PDF. It needs a
/// QGuiApplication, for fonts. Returns a sentence that says whether it is of a release or a draft.
Result<QString> exportReviewReport(Project& project, const StateRequest& state, const QString& path, Job& job);

} // namespace cupel
