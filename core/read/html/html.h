#pragma once

#include "core/read/format.h"

namespace cupel {

/// The tables of a web page, a fragment of one, or a MIME message of pages. Nothing is fetched and nothing is run.
/// List it before xmlFormat, which would take XHTML.
extern const Format htmlFormat;

} // namespace cupel
