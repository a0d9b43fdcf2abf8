#pragma once

#include "core/silver/scans/column_scan.h"

namespace cupel {

/// Numbers the distinct keys of a dataset.
struct KeyIndex {
    std::mutex mutex;
    Interner keys;
};

/// Adds one part to a key. Parts are typed values, so that 1.0 and 1 are one key.
void appendKeyPart(std::string& key, const Value& value, DataType type);

struct KeyScan {
    /// A scan per column of the key; null where the table has none.
    std::vector<ColumnScanPtr> parts;
    std::vector<uint32_t> keyIds;
    /// No cell gives any part.
    Bitmap empty;
    /// The key is empty or has a part that cannot be read, so it says nothing of which records belong together.
    Bitmap unkeyed;
};
using KeyScanPtr = std::shared_ptr<const KeyScan>;

enum class KeyKind : uint8_t {
    Key,
    /// All the columns. Only a digest of them is kept.
    WholeRow,
};

struct KeyRequest {
    const Table* table;
    /// As KeyScan has them.
    std::vector<ColumnScanPtr> parts;
};

/// A scan for each. New keys are numbered in the order of the requests and their records.
Result<std::vector<KeyScanPtr>> scanKeys(const ChunkStore& store, std::span<const KeyRequest> requests, KeyKind kind,
                                         KeyIndex& index, const Job& job);

} // namespace cupel
