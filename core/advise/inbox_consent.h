#pragma once

#include "core/catalog/catalog.h"

// A project may come from someone else, so the folders that it names are read only once this user has allowed them.
// That is kept in the user's settings, where no project can put it.
namespace cupel {

/// Empty if the vendor has none. It does not touch the file system.
QString inboxFolderOf(const QString& projectPath, const Vendor& vendor);

bool isInboxAllowed(const QString& projectPath, const Vendor& vendor);
void allowInbox(const QString& projectPath, const Vendor& vendor);

} // namespace cupel
