#include "core/store/pieces.h"
#include "core/base/interner.h"
#include "core/store/codec.h"
#include "core/store/sha256.h"
#include <QStringList>

namespace cupel {

void PieceCutter::add(std::string_view text)
{
    constexpr size_t leastBytes = 16 << 10;
    constexpr size_t usualBytes = 64 << 10;
    constexpr size_t mostBytes = 1 << 20;
    m_pending += text;
    std::string_view rest = m_pending;
    while (true) {
        const size_t end = std::min(rest.find('\n', std::max(m_lineStart, leastBytes)), mostBytes - 1) + 1;
        if (end > rest.size())
            break;
        const size_t start = m_lineStart >= leastBytes ? m_lineStart : rest.rfind('\n', leastBytes - 1) + 1;
        m_lineStart = end;
        if (end == mostBytes || hashText(rest.substr(start, end - start)) % usualBytes < end - start) {
            m_pieces.push_back(compress(rest.substr(0, end)));
            rest.remove_prefix(std::exchange(m_lineStart, 0));
        }
    }
    m_pending.erase(0, m_pending.size() - rest.size());
}

Pieces PieceCutter::finish()
{
    if (!m_pending.empty())
        m_pieces.push_back(compress(m_pending));
    return std::move(m_pieces);
}

Pieces piecesOf(std::string_view text)
{
    PieceCutter cutter;
    cutter.add(text);
    return cutter.finish();
}

std::string textOf(const Pieces& pieces, size_t index)
{
    return index < pieces.size() ? decompress(pieces[index]).value_or("") : "";
}

Result<QString> storePieces(Database& database, const Pieces& pieces)
{
    QStringList ids;
    for (const QByteArray& piece : pieces) {
        const QString hash = Sha256::of(piece);
        // A stored one that has been damaged is mended, and not passed on.
        CUPEL_TRY(database.run("INSERT INTO pieces (sha256, data) VALUES (?, ?) ON CONFLICT (sha256) DO UPDATE SET "
                               "data = excluded.data WHERE data != excluded.data",
                               {hash, piece}));
        CUPEL_ASSIGN(const QVariant id, database.value("SELECT id FROM pieces WHERE sha256 = ?", {hash}));
        ids << id.toString();
    }
    return ids.join(' ');
}

Result<Pieces> loadPieces(Database& database, const QString& ids)
{
    Pieces pieces;
    for (const QString& id : ids.split(' ', Qt::SkipEmptyParts)) {
        CUPEL_ASSIGN(const QVariant data, database.value("SELECT data FROM pieces WHERE id = ?", {id.toLongLong()}));
        pieces.push_back(data.toByteArray());
    }
    return pieces;
}

} // namespace cupel
