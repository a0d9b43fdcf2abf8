#include "core/release/frozen_file.h"

#include "core/base/formula_guard.h"
#include "core/release/table_schema.h"
#include "core/store/codec.h"
#include "core/store/sha256.h"
#include "core/write/csv.h"
#include "core/write/files.h"

#include <QIODevice>
#include <QRegularExpression>

namespace cupel {
namespace {

constexpr size_t pieceBytes = 1 << 20;

/// Cuts what is written to it into pieces of one size, so that equal bytes give equal pieces.
class Freezer : public QIODevice {
public:
    Freezer() { QIODevice::open(WriteOnly); }

    void finish(FrozenFile& file)
    {
        if (!m_pending.empty())
            m_pieces.push_back(compress(m_pending));
        file.sha256 = m_hash.finish();
        file.pieces = std::move(m_pieces);
    }

protected:
    qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }
    qint64 writeData(const char* data, qint64 size) override
    {
        m_hash.add({data, static_cast<size_t>(size)});
        m_pending.append(data, size);
        std::string_view rest = m_pending;
        for (; rest.size() >= pieceBytes; rest.remove_prefix(pieceBytes))
            m_pieces.push_back(compress(rest.substr(0, pieceBytes)));
        m_pending.erase(0, m_pending.size() - rest.size());
        return size;
    }

private:
    Sha256 m_hash;
    std::string m_pending;
    std::vector<QByteArray> m_pieces;
};

/// The name comes from the project, and becomes that of a file.
Status validateName(const QString& table)
{
    static const QRegularExpression plain(R"(^\w+\z)");
    if (!table.contains(plain))
        return fail(
            tr("%1 cannot be the name of a table.").arg(inQuotes(table)),
            tr("Another program has put it in the project. Delete the table, or restore the project from a copy."));
    return {};
}

std::string bytesOf(const FrozenFile& file, size_t piece)
{
    return piece < file.pieces.size() ? decompress(file.pieces[piece]).value_or("") : "";
}

} // namespace

int64_t FrozenFile::size() const
{
    return pieces.empty()
               ? 0
               : static_cast<int64_t>((pieces.size() - 1) * pieceBytes + bytesOf(*this, pieces.size() - 1).size());
}

Result<FrozenFile> freeze(const QString& name, const TypedTable& table, Job& job)
{
    CUPEL_TRY(validateName(name));
    const SchemaFinder finder(table);
    Freezer freezer;
    CUPEL_TRY(writeCsv(finder, {}, freezer, job));
    FrozenFile file{.table = name, .rowCount = finder.rowCount(), .schema = finder.schema(name)};
    freezer.finish(file);
    return file;
}

Status insertFrozenFile(Database& database, const QString& release, const FrozenFile& file)
{
    CUPEL_TRY(database.run(
        "INSERT INTO release_files VALUES (?, ?, ?, ?, ?, ?)",
        {release, file.table, file.sha256, sqlInteger(file.rowCount), QString(file.schema), Sha256::of(file.schema)}));
    for (int piece = 0; piece < std::ssize(file.pieces); ++piece)
        CUPEL_TRY(database.run("INSERT INTO release_pieces VALUES (?, ?, ?, ?)",
                               {release, file.table, piece, file.pieces[piece]}));
    return {};
}

Result<QStringList> frozenTableNames(Project& project, const QString& release)
{
    QStringList names;
    CUPEL_TRY(project.query([&](Database& database) {
        return database.each("SELECT table_name FROM release_files WHERE release_name = ? ORDER BY rowid", {release},
                             [&](const QVariantList& row) { names << row[0].toString(); });
    }));
    return names;
}

Result<FrozenFile> loadFrozenFile(Project& project, const QString& release, const QString& table)
{
    CUPEL_TRY(validateName(table));
    FrozenFile file{table};
    QString schemaHash;
    CUPEL_TRY(project.query([&](Database& database) -> Status {
        CUPEL_TRY(database.each("SELECT sha256, row_count, table_schema, schema_sha256 FROM release_files WHERE "
                                "release_name = ? AND table_name = ?",
                                {release, table}, [&](const QVariantList& row) {
                                    file = {table, row[0].toString(), row[1].toLongLong(), row[2].toString().toUtf8()};
                                    schemaHash = row[3].toString();
                                }));
        return database.each("SELECT data FROM release_pieces WHERE release_name = ? AND table_name = ? ORDER BY piece",
                             {release, table},
                             [&](const QVariantList& row) { file.pieces.push_back(row[0].toByteArray()); });
    }));
    Sha256 hash;
    for (size_t piece = 0; piece < file.pieces.size(); ++piece)
        hash.add(bytesOf(file, piece));
    if (hash.finish() != file.sha256 || Sha256::of(file.schema) != schemaHash)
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

/// The bytes are our own, so this needs none of the tolerance that a vendor's file does.
Status forEachFrozenRow(const FrozenFile& file, Job& job, const std::function<Status(const TextColumn&)>& visit)
{
    const size_t width = tableIn(file.schema).columns.size();
    TextColumn row;
    std::string cell;
    bool isHeader = true;
    bool isQuoted = false;
    char previous = 0;
    job.begin(std::ssize(file.pieces));
    for (size_t piece = 0; piece < file.pieces.size(); ++piece, job.advance(1)) {
        CUPEL_TRY(job.failIfCancelled());
        for (const char c : bytesOf(file, piece)) {
            const bool isAfterQuote = std::exchange(previous, c) == '"';
            if (c == '"')
                isQuoted = !isQuoted;
            if (c == '"' ? isQuoted && isAfterQuote : isQuoted || (c != ',' && c != '\r' && c != '\n')) {
                cell += c;
            } else if (c == ',' || c == '\r') {
                row.append(withoutFormulaGuard(cell));
                cell.clear();
            } else if (c == '\n') {
                row.padTo(width);
                CUPEL_TRY(std::exchange(isHeader, false) ? Status() : visit(row));
                row = {};
            }
        }
    }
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
