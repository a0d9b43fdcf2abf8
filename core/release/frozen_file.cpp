#include "core/release/frozen_file.h"

#include "core/store/codec.h"
#include "core/write/csv.h"
#include "core/write/files.h"

#include <QCryptographicHash>
#include <QIODevice>

namespace cupel {
namespace {

constexpr size_t pieceBytes = 1 << 20;

/// Cuts what is written to it into pieces of one size, so that equal bytes give equal pieces.
class Freezer : public QIODevice {
public:
    Freezer() { QIODevice::open(WriteOnly); }

    FrozenFile finish(const QString& table)
    {
        if (!m_pending.empty())
            m_pieces.push_back(compress(m_pending));
        return {table, m_hash.result().toHex(), std::move(m_pieces)};
    }

protected:
    qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }
    qint64 writeData(const char* data, qint64 size) override
    {
        m_hash.addData(QByteArrayView(data, size));
        m_pending.append(data, size);
        std::string_view rest = m_pending;
        for (; rest.size() >= pieceBytes; rest.remove_prefix(pieceBytes))
            m_pieces.push_back(compress(rest.substr(0, pieceBytes)));
        m_pending.erase(0, m_pending.size() - rest.size());
        return size;
    }

private:
    QCryptographicHash m_hash{QCryptographicHash::Sha256};
    std::string m_pending;
    std::vector<QByteArray> m_pieces;
};

std::string bytesOf(const FrozenFile& file, size_t piece)
{
    return piece < file.pieces.size() ? decompress(file.pieces[piece]).value_or("") : "";
}

} // namespace

Result<FrozenFile> freeze(const QString& table, const Listing& listing, Job& job)
{
    Freezer freezer;
    CUPEL_TRY(writeCsv(listing, {}, freezer, job));
    return freezer.finish(table);
}

Status insertFrozenFile(Database& database, const QString& release, const FrozenFile& file)
{
    CUPEL_TRY(database.run("INSERT INTO release_files VALUES (?, ?, ?)", {release, file.table, file.sha256}));
    for (int piece = 0; piece < std::ssize(file.pieces); ++piece)
        CUPEL_TRY(database.run("INSERT INTO release_pieces VALUES (?, ?, ?, ?)",
                               {release, file.table, piece, file.pieces[piece]}));
    return {};
}

Result<FrozenFile> loadFrozenFile(Project& project, const QString& release, const QString& table)
{
    FrozenFile file{table};
    CUPEL_TRY(project.query([&](Database& database) -> Status {
        CUPEL_ASSIGN(const QVariant hash,
                     database.value("SELECT sha256 FROM release_files WHERE release_name = ? AND table_name = ?",
                                    {release, table}));
        file.sha256 = hash.toString();
        return database.each("SELECT data FROM release_pieces WHERE release_name = ? AND table_name = ? ORDER BY piece",
                             {release, table},
                             [&](const QVariantList& row) { file.pieces.push_back(row[0].toByteArray()); });
    }));
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (size_t piece = 0; piece < file.pieces.size(); ++piece)
        hash.addData(QByteArrayView(bytesOf(file, piece)));
    if (hash.result().toHex() != file.sha256)
        return fail(tr("The stored %1 of the release %2 is damaged.").arg(table, inQuotes(release)),
                    tr("Restore the project from a copy."), project.path());
    return file;
}

Status writeFrozenFile(const FrozenFile& file, QIODevice& out)
{
    for (size_t piece = 0; piece < file.pieces.size(); ++piece)
        CUPEL_TRY(writeAll(out, bytesOf(file, piece)));
    return {};
}

int64_t firstDifferingLine(const FrozenFile& a, const FrozenFile& b)
{
    int64_t line = 1;
    for (size_t piece = 0; piece < a.pieces.size(); ++piece) {
        const std::string own = bytesOf(a, piece);
        const std::string other = bytesOf(b, piece);
        const auto difference = std::ranges::mismatch(own, other).in1;
        line += std::count(own.begin(), difference, '\n');
        if (difference != own.end())
            break;
    }
    return line;
}

} // namespace cupel
