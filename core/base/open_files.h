#pragma once

#include <QString>

namespace cupel {

/// Whether another program may still be writing it. False where the system does not tell.
bool isOpenForWriting(const QString& path);

/// Whether another program keeps it from being replaced, as Excel does on Windows.
bool isHeldOpen(const QString& path);

} // namespace cupel
