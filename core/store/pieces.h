#pragma once

#include "core/store/database.h"
#include <string_view>

namespace cupel {

/// A stretch of text, compressed.
struct Piece {
    QByteArray data;
    /// It is whole rows of CSV, held column by column.
    bool hasColumns = false;
    /// The data of a piece with many of the same columns, without which this one cannot be read; or none.
    QByteArray twin;
    /// How many lines the text has up to its end. Only the cutter sets it.
    int64_t endLine = 0;

    bool operator==(const Piece&) const = default;
};

/// Cuts fall after lines that are chosen by their content, so a text that shares a long stretch with another shares
/// most of that stretch's pieces.
using Pieces = std::vector<Piece>;

class PieceCutter {
public:
    /// For a CSV file that is to be kept: it takes longer, and half the room. `twins` may be the pieces of a table with
    /// the same rows, whose columns then take no room a second time.
    static PieceCutter byColumns(Pieces twins = {});

    void add(std::string_view text);
    Pieces finish();

private:
    bool endsPiece(std::string_view line, size_t bytesOfPiece) const;
    void cut(std::string_view text);

    Pieces m_pieces;
    bool m_seeksColumns = false;
    Pieces m_twins;
    size_t m_nextTwin = 0;
    std::string m_pending;
    /// Where the first line that has not been looked at starts in `m_pending`.
    size_t m_lineStart = 0;
    int64_t m_lines = 0;
};

Pieces piecesOf(std::string_view text);
/// Empty past the end, and for a damaged piece.
std::string textOf(const Pieces& pieces, size_t index);

/// Stores those that the project lacks. Returns the list of all that loadPieces() takes.
Result<QString> storePieces(Database& database, const Pieces& pieces);
/// One that is missing comes back empty, so check the hash of the whole.
Result<Pieces> loadPieces(Database& database, const QString& list);

} // namespace cupel
