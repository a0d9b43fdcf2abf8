#pragma once

#include "core/read/byte_stream.h"
#include "core/read/tree/tree.h"

namespace cupel {

struct ParsedXml {
    /// Branches have local names, and are told apart by namespace. An element's text is on its own node.
    Tree tree;
    bool isPartial = false;
    /// The document describes itself in an XML Schema, which is not in the tree.
    bool hasSchema = false;
};

/// A preview stops after about previewBytes.
Result<ParsedXml> parseXmlTree(const StreamOpener& open, const QString& encoding, bool isPreview);

} // namespace cupel
