#pragma once

#include "core/read/xml_parser.h"

namespace cupel {

/// parseXml() for a file as a vendor saves it: in any encoding, perhaps with white space before the declaration.
/// A byte-order mark decides the encoding; then `encoding`, then the declaration.
Status parseXmlFile(const StreamOpener& open, const QString& encoding, XmlHandler& handler);

/// The first few thousand characters, with U+FFFD for misfitting bytes.
Result<QString> startOfXmlFile(const StreamOpener& open, const QString& encoding);

// What the start of a file is, whether or not the rest is sound.
bool looksLikeXml(const QString& start);
bool looksLikeHtml(const QString& start);
bool looksLikeSpreadsheet(const QString& start);

} // namespace cupel
