#pragma once

#include "core/read/byte_stream.h"
#include "core/read/tree/tree.h"

namespace cupel {

struct ParsedJson {
    /// Each document is an item of the file. Where there are several, a document's step names its line.
    Tree tree;
    bool isPartial = false;
    /// Records keyed by id, too many to have a branch each, are in the tree as an array.
    bool hasKeyedRecords = false;
};

/// Reads a run of objects and arrays. A preview stops after previewBytes.
Result<ParsedJson> parseJson(const StreamOpener& open, const QString& encoding, bool isPreview);

} // namespace cupel
