#include "core/store/originals.h"

#include "core/base/text.h"
#include "core/store/codec.h"

#include <openssl/evp.h>

namespace cupel {

Result<Original> keepOriginal(ChunkStore& store, ByteStream& bytes, Job& job)
{
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    bool isHashed = EVP_DigestInit_ex(hash.get(), EVP_sha256(), nullptr) == 1;
    Original original{.id = store.newId()};
    constexpr size_t piecesAtOnce = 8;
    for (int first = 0, count = piecesAtOnce; count == piecesAtOnce; first += count) {
        CUPEL_TRY(job.check());
        std::vector<QByteArray> pieces;
        while (pieces.size() < piecesAtOnce) {
            CUPEL_ASSIGN(QByteArray piece, bytes.next());
            if (piece.isEmpty())
                break;
            isHashed = isHashed && EVP_DigestUpdate(hash.get(), piece.constData(), piece.size()) == 1;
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
    QByteArray digest(EVP_MD_size(EVP_sha256()), '\0');
    if (!isHashed || EVP_DigestFinal_ex(hash.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr) != 1)
        return fail(tr("SHA-256 is not available."), tr("Check the installation of OpenSSL."));
    original.sha256 = digest.toHex();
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
