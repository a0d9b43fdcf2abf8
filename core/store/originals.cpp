#include "core/store/originals.h"

#include "core/base/interner.h"
#include "core/base/text.h"
#include "core/store/codec.h"
#include "core/store/sha256.h"

namespace cupel {

namespace {

constexpr size_t piecesAtOnce = 10;

/// Fewer than `piecesAtOnce` only at the end.
Result<std::vector<QByteArray>> nextPieces(ByteStream& bytes)
{
    std::vector<QByteArray> pieces;
    while (pieces.size() < piecesAtOnce) {
        CUPEL_ASSIGN(QByteArray piece, bytes.next());
        if (piece.isEmpty())
            break;
        pieces.push_back(std::move(piece));
    }
    return pieces;
}

} // namespace

Result<KeptOriginal> keepOriginal(ChunkStore& store, ByteStream& bytes, Job& job)
{
    Sha256 hash;
    KeptOriginal kept{{.id = store.newId()}};
    Original& original = kept.original;
    CUPEL_ASSIGN(std::vector<QByteArray> pieces, nextPieces(bytes));
    for (int first = 0; !pieces.empty();) {
        CUPEL_TRY(job.failIfCancelled());
        // One task hashes these pieces and reads the next, while the others compress.
        std::vector<QByteArray> next;
        const auto work = [&](size_t task) -> Status {
            if (task > 0)
                return store.stage({original.id, first + static_cast<int>(task) - 1, BlobKey::pieceColumn},
                                   compress(bytesIn(pieces[task - 1])));
            for (const QByteArray& piece : pieces) {
                hash.add(bytesIn(piece));
                kept.digests.push_back(digestOf(bytesIn(piece)));
                original.size += piece.size();
                job.advance(piece.size());
            }
            CUPEL_ASSIGN(next, pieces.size() < piecesAtOnce ? std::vector<QByteArray>() : nextPieces(bytes));
            return {};
        };
        // A small file is not worth a thread.
        CUPEL_TRY(pieces.size() == 1 ? work(0).and_then([&] { return work(1); })
                                     : parallelFor(pieces.size() + 1, work));
        first += static_cast<int>(std::exchange(pieces, std::move(next)).size());
    }
    original.sha256 = hash.finish();
    if (original.sha256.isEmpty())
        return fail(tr("SHA-256 is not available."), tr("Check the installation of OpenSSL."));

    return kept;
}

StreamOpener openerOf(const ChunkStore& store, const Original& original)
{
    return [&store, original]() -> Result<ByteStream> {
        return ByteStream([&store, original, next = 0, done = int64_t{0}]() mutable -> Result<QByteArray> {
            if (done >= original.size)
                return QByteArray();
            CUPEL_ASSIGN(QByteArray piece, store.piece(original.id, next++));
            done += piece.size();
            return piece;
        });
    };
}

StreamOpener openerOf(const ChunkStore& store, const KeptOriginal& kept, const StreamOpener& source)
{
    return [&store, kept, source]() -> Result<ByteStream> {
        return ByteStream([&store, kept, bytes = source(), next = size_t{0}]() mutable -> Result<QByteArray> {
            if (next == kept.digests.size())
                return QByteArray();
            const size_t index = next++;
            if (Result<QByteArray> piece = bytes.and_then(&ByteStream::next);
                piece && digestOf(bytesIn(*piece)) == kept.digests[index])
                return piece;
            return store.piece(kept.original.id, static_cast<int>(index));
        });
    };
}

Status insertOriginal(Database& database, const Original& original)
{
    return database.run("INSERT INTO originals VALUES (?, ?, ?)",
                        {sqlInteger(original.id), original.sha256, sqlInteger(original.size)});
}

Result<std::map<int64_t, Original>> selectOriginals(Database& database, const QString& vendor)
{
    std::map<int64_t, Original> originals;
    const auto take = [&](const QVariantList& row) {
        originals[row[0].toLongLong()] = {row[0].toLongLong(), row[1].toString(), row[2].toLongLong()};
    };
    const QString all = "SELECT id, sha256, size FROM originals";
    CUPEL_TRY(vendor.isEmpty()
                  ? database.each(all, {}, take)
                  : database.each(all + " WHERE id IN (SELECT original_id FROM deliveries WHERE vendor_id = ?)",
                                  {vendor}, take));
    return originals;
}

} // namespace cupel
