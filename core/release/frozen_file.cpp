#include "core/release/frozen_file.h"

#include "core/base/formula_guard.h"
#include "core/release/table_schema.h"

#include "core/view/sort_filter.h"

#include "core/write/csv.h"
#include "core/write/files.h"

#include <QIODevice>
#include <QRegularExpression>

#include <numeric>

namespace cupel {
namespace {

/// Hands on what is written to it.
class TextSink : public QIODevice {
public:
    explicit TextSink(std::function<void(std::string_view)> take) : m_take(std::move(take))
    {
        QIODevice::open(WriteOnly);
    }

protected:
    qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }
    qint64 writeData(const char* data, qint64 size) override
    {
        m_take({data, static_cast<size_t>(size)});
        return size;
    }

private:
    std::function<void(std::string_view)> m_take;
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

} // namespace

Result<FrozenFile> freeze(const QString& name, const TypedTable& table, Job& job, PieceCutter cutter)
{
    CUPEL_TRY(validateName(name));
    const SchemaFinder finder(table);
    Sha256 hash;
    int64_t size = 0;
    TextSink sink([&](std::string_view text) {
        hash.add(text);
        cutter.add(text);
        size += std::ssize(text);
    });
    CUPEL_TRY(writeCsv(finder, {}, sink, job));
    return FrozenFile{name, hash.finish(), finder.rowCount(), finder.schema(name), cutter.finish(), size};
}

Status HashedRows::addRestOf(const ListingPtr& listing, Job& job)
{
    const int64_t first = std::exchange(count, listing->rowCount());
    std::vector<uint32_t> rest(first > 0 ? std::max<int64_t>(0, count - first) : 0);
    std::iota(rest.begin(), rest.end(), first);
    TextSink sink([&](std::string_view text) { hash.add(text); });
    return writeCsv(*(first > 0 ? subsetOf(listing, std::move(rest)) : listing), {.hasHeader = first < 0}, sink, job);
}

Status insertFrozenFile(Database& database, const QString& release, const FrozenFile& file)
{
    CUPEL_ASSIGN(const QString pieces, storePieces(database, file.pieces));
    return database.run("INSERT INTO release_files VALUES (?, ?, ?, ?, ?, ?, ?)",
                        {release, file.table, file.sha256, sqlInteger(file.rowCount), QString(file.schema),
                         Sha256::of(file.schema), pieces});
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
    HashedPieces none;
    return loadFrozenFile(project, release, table, none);
}

Result<FrozenFile> loadFrozenFile(Project& project, const QString& release, const QString& table, HashedPieces& known)
{
    CUPEL_TRY(validateName(table));
    FrozenFile file{table};
    QString schemaHash;
    QString list;
    CUPEL_TRY(project.query([&](Database& database) -> Status {
        CUPEL_TRY(database.each("SELECT sha256, row_count, table_schema, schema_sha256, pieces FROM release_files "
                                "WHERE release_name = ? AND table_name = ?",
                                {release, table}, [&](const QVariantList& row) {
                                    file = {table, row[0].toString(), row[1].toLongLong(), row[2].toString().toUtf8()};
                                    schemaHash = row[3].toString();
                                    list = row[4].toString().simplified();
                                }));
        if (!list.startsWith(known.list))
            known = {};
        CUPEL_ASSIGN(file.pieces, loadPieces(database, list.sliced(known.list.size())));
        return {};
    }));
    file.pieces.insert(file.pieces.begin(), known.pieces.begin(), known.pieces.end());
    Sha256 hash = known.hash;
    file.size = known.size;
    for (size_t piece = known.pieces.size(); piece < file.pieces.size(); ++piece) {
        if (piece + 1 == file.pieces.size())
            known = {
                list.first(list.lastIndexOf(' ') + 1), {file.pieces.begin(), file.pieces.end() - 1}, hash, file.size};
        const std::string text = textOf(file.pieces, piece);
        hash.add(text);
        file.size += std::ssize(text);
    }
    if (hash.finish() != file.sha256 || Sha256::of(file.schema) != schemaHash)
        return fail(tr("The stored %1 of the release %2 is damaged.").arg(table, inQuotes(release)),
                    tr("Restore the project from a copy."), project.path());
    return file;
}

Status writeFrozenFile(const FrozenFile& file, QIODevice& out)
{
    for (size_t piece = 0; piece < file.pieces.size(); ++piece)
        CUPEL_TRY(writeAll(out, textOf(file.pieces, piece)));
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
        for (const char c : textOf(file.pieces, piece)) {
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
    std::string other;
    size_t nextOfOther = 0;
    for (size_t piece = 0; piece < a.pieces.size(); ++piece) {
        const std::string own = textOf(a.pieces, piece);
        while (other.size() < own.size() && nextOfOther < b.pieces.size())
            other += textOf(b.pieces, nextOfOther++);
        const auto difference = std::ranges::mismatch(own, other).in1;
        line += std::count(own.begin(), difference, '\n');
        if (difference != own.end())
            break;
        other.erase(0, own.size());
    }
    return line;
}

} // namespace cupel
