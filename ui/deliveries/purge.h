#pragma once

#include "ui/session/session.h"

namespace cupel::ui {

/// Asks for confirmation, and then erases the deliveries for good.
void askToPurge(Session& session, const std::vector<int64_t>& deliveryIds, QWidget* parent);

} // namespace cupel::ui
