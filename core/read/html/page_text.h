#pragma once

#include "core/read/format.h"

namespace cupel {

/// A page or a fragment of one, and not XML that merely has a table in it.
bool startsAsPage(std::string_view text);

/// A page or style sheet as UTF-8. A byte-order mark decides the encoding; then `chosen`; then `labelled`, which is
/// its MIME part's; then what it declares itself.
Result<std::string> decodePage(const QByteArray& bytes, const QString& chosen, const QString& labelled);

} // namespace cupel
