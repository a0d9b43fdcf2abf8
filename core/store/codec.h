#pragma once

#include "core/base/text_column.h"

#include <QByteArray>

#include <optional>
#include <span>

// How chunks and pieces of originals are stored. Decoding gives nothing for damaged bytes.
namespace cupel {

QByteArray compress(std::string_view bytes);
std::optional<std::string> decompress(const QByteArray& stored);

QByteArray encodeChunk(const TextColumn& cells);
std::optional<TextColumn> decodeChunk(const QByteArray& stored, size_t cellCount);

/// Several chunks in one frame. A column with no cells has no chunk, and comes back with none.
QByteArray encodeChunks(std::span<const TextColumn> columns);
std::optional<std::vector<TextColumn>> decodeChunks(const QByteArray& stored, size_t cellCount);

/// The same after their number of cells, where the block does not give that. What they have in common with a `twin`,
/// which is such a blob with no twin of its own, takes next to no room.
QByteArray encodeCounted(std::span<const TextColumn> columns, const QByteArray& twin = {});
std::optional<std::vector<TextColumn>> decodeCounted(const QByteArray& stored, const QByteArray& twin = {});

} // namespace cupel
