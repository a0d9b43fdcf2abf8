#include "core/store/originals.h"

#include "core/base/text.h"
#include "core/store/codec.h"
#include "core/store/sha256.h"

namespace cupel {

Result<Original> keepOriginal(ChunkStore& store, ByteStream& bytes, Job& job)
{
    Sha256 hash;
    Original original{.id = store.newId()};
    constexpr size_t piecesAtOnce = 8;
    for (int first = 0, count = piecesAtOnce; count == piecesAtOnce; first += count) {
        CUPEL_TRY(job.check());
        std::vector<QByteArray> pieces;
        while (pieces.size() < piecesAtOnce) {
            CUPEL_ASSIGN(QByteArray piece, bytes.next());
            if (piece.isEmpty())
                break;
            hash.add({piece.constData(), static_cast<size_t>(piece.size())});
            original.size += piece.size();
            job.advance(piece.size());
            pieces.push_back(std::move(piece));
        }
        count = static_cast<int>(pieces.size());
        CUPEL_TRY(parallelFor(pieces.size(), [&](size_t i) {
            return store.stage({original.id, first + static_cast<int>(i), BlobKey::pieceColumn},
                               compress({pieces[i].constData(), static_cast<size_t>(pieces[i].size())}));
        }));
    }
    original.sha256 = hash.finish();
    if (original.sha256.isEmpty())
        return fail(tr("SHA-256 is not available."), tr("Check the installation of OpenSSL."));

    return original;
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

Status insertOriginal(Database& database, const Original& original)
{
    return database.run("INSERT INTO originals VALUES (?, ?, ?)",
                        {sqlInteger(original.id), original.sha256, sqlInteger(original.size)});
}

Result<std::map<int64_t, Original>> selectOriginals(Database& database)
{
    std::map<int64_t, Original> originals;
    CUPEL_TRY(database.each("SELECT id, sha256, size FROM originals", {}, [&](const QVariantList& row) {
        originals[row[0].toLongLong()] = {row[0].toLongLong(), row[1].toString(), row[2].toLongLong()};
    }));
    return originals;
}

} // namespace cupel
