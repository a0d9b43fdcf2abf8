#pragma once

#include "core/catalog/edit.h"
#include "core/gold/quality/quality.h"

namespace cupel {

// As in validation.h.
Status validate(const Catalog& catalog, Objective& objective);
Status validate(const Catalog& catalog, Standard& standard);
Status validate(const Catalog& catalog, const DetailUsage& usage);
Status validate(const Catalog& catalog, ResultDetail& detail);

/// Whether no two objectives for one check are for the same values.
Status validateObjectives(const Catalog& catalog);

/// The result in a cell. `column` is needed only if the cell feeds several measurements; otherwise it may be -1.
Result<LabResult> resultAt(const Gold& gold, const Subject& cell, int column);
/// The results that the misses of this one cast doubt on, each once.
std::vector<LabResult> doubtedBy(const Quality& quality, const std::vector<const CheckedResult*>& misses);

/// The flag that a qualified result takes if the steward names none.
inline constexpr QLatin1StringView usualQualifier{"J"};
/// Gives each result a flag, after any that it has.
Status qualifyResults(Edit& edit, const Gold& gold, std::span<const LabResult> results, const QString& flag,
                      const QString& reason);
/// Takes each value out of gold.
Status rejectResults(Edit& edit, const Gold& gold, std::span<const LabResult> results, const QString& reason);

} // namespace cupel
