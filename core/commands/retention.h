#pragma once

#include "core/catalog/edit.h"
#include "core/store/database.h"

namespace cupel {

/// The ids of the deliveries that are older than the retention period of every dataset that they are in.
std::vector<int64_t> dueForPurge(const Catalog& catalog, const QString& now);

/// Takes the deliveries out of the catalog. One that they replaced is withdrawn, so that it does not come back.
Status removeForGood(Edit& edit, const std::vector<int64_t>& deliveryIds);
/// Deletes their bytes and cells from the file, unless a release depends on one.
Status eraseDeliveries(Database& database, const Catalog& before, const std::vector<int64_t>& deliveryIds);

} // namespace cupel
