#pragma once

#include "core/base/result.h"

#include <QByteArray>

#include <string_view>

namespace cupel {

/// The OLE container of Office documents before 2007, and of later ones that have a password.
bool startsAsCompoundFile(std::string_view start);

/// The BIFF records in a compound file. Refuses, by name, one that holds some other document.
Result<QByteArray> workbookStream(const QByteArray& file);

} // namespace cupel
