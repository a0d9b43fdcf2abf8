#pragma once

#include "core/read/tree/tree.h"

namespace cupel {

/// In quotation marks, and escaped.
void appendJsonString(std::string_view text, std::string& json);

/// Appends a node as JSON without white space, numbers as written. In an XML element, attributes are `@name`,
/// text beside fields is `#text`, and an element that repeats is an array.
void appendJson(const Tree& tree, NodeId node, std::string& json);

} // namespace cupel
