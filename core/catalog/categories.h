#pragma once

#include "core/catalog/catalog.h"

// The categories of canonical columns that Cupel acts on. Any other only groups columns on the board.

namespace cupel {

inline constexpr QLatin1StringView detailCategory{"result_detail"};
inline constexpr QLatin1StringView roleCategory{"sample_role"};

inline constexpr QLatin1StringView senderCategory{"sent_by"};

/// Whether it holds the name of the vendor, wherever nothing else gives it a value.
bool namesSender(const CanonicalColumn& column);
/// Whether a column gives facts, as opposed to describing the sample.
bool isMeasurement(const CanonicalColumn& column);
/// Whether it belongs to each result, and not to the sample.
bool isDetail(const CanonicalColumn& column);
bool isRole(const CanonicalColumn& column);
/// All but details and the role are.
bool isInWideGold(const CanonicalColumn& column);
/// Whether it is in the dimension of samples.
bool describesSample(const CanonicalColumn& column);

/// Whether the dataset has a role or details, without which it has no results and no QC to show.
bool hasResults(const Catalog& catalog, const QString& dataset);
bool hasStandards(const Catalog& catalog, const QString& dataset);

/// As the table `detail_uses` says, or else as the name suggests. None for a column that is no detail.
DetailUse useOf(const Catalog& catalog, const CanonicalColumn& column);
bool fitsType(DetailUse use, DataType type);
/// The use must not be None.
bool isNamedAs(DetailUse use, const QString& name);

/// Letter case, spaces, `_` and `-` do not count, and an empty text is an ordinary sample.
std::optional<Role> roleNamed(std::string_view text);

} // namespace cupel
