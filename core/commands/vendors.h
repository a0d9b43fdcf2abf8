#pragma once

#include "core/catalog/commands.h"

namespace cupel {

/// If another vendor has that name, the two become one. Where both say something of one thing, that vendor's word
/// stays.
Status renameVendor(Edit& edit, const QString& vendor, const QString& name);
/// The vendor may be new. The delivery keeps its layouts and decisions, and from then on follows that vendor's
/// mappings.
Status moveDelivery(Edit& edit, int64_t deliveryId, const QString& vendor);
/// Makes the attribute's mappings those of every vendor that has none of its own for it.
Status mapForAllVendors(Edit& edit, const AttributeRef& from);

Status validate(const Catalog& catalog, const UsualEncoding& usual);

} // namespace cupel
