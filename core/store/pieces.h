#pragma once

#include "core/store/database.h"
#include <string_view>

namespace cupel {

/// Text as zstd frames. Cuts fall after lines that are chosen by their content, so a text that shares a long stretch
/// with another shares most of that stretch's pieces.
using Pieces = std::vector<QByteArray>;

class PieceCutter {
public:
    void add(std::string_view text);
    Pieces finish();

private:
    Pieces m_pieces;
    std::string m_pending;
    /// Where the first line that has not been looked at starts in `m_pending`.
    size_t m_lineStart = 0;
};

Pieces piecesOf(std::string_view text);
/// Empty past the end, and for a damaged piece.
std::string textOf(const Pieces& pieces, size_t index);

/// Stores those that the project lacks. Returns the ids of all, split by spaces.
Result<QString> storePieces(Database& database, const Pieces& pieces);
/// One that is missing comes back empty, so check the hash of the whole.
Result<Pieces> loadPieces(Database& database, const QString& ids);

} // namespace cupel
