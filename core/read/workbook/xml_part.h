#pragma once

#include "core/read/xml_parser.h"

#include <string>

// What the readers of XML workbooks share.
namespace cupel {

Status parsePart(const StreamOpener& open, XmlHandler& handler);

/// Sees an element's local name, its parent's, and its attributes.
using ElementVisitor = std::function<void(std::string_view name, std::string_view parent, const XmlAttributes&)>;

/// For a part whose text does not matter.
Status visitElements(const StreamOpener& open, const ElementVisitor& visit);

/// Appends a piece of a cell's text, and refuses more than a cell may hold.
Status appendCellText(std::string& text, std::string_view piece);

/// Whether a row of this height, in points, shows nothing.
bool isNoHeight(std::optional<std::string_view> points);

inline bool isTrue(std::optional<std::string_view> value)
{
    return value == "1" || value == "true" || value == "TRUE" || value == "True" || value == "on";
}

} // namespace cupel
