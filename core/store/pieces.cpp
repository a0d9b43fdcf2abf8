#include "core/store/pieces.h"

#include "core/base/interner.h"
#include "core/read/limits.h"
#include "core/store/codec.h"
#include "core/store/sha256.h"

#include <QStringList>

namespace cupel {
namespace {

/// The cells as they are written, with their quotes. None unless the text is whole rows of one width.
std::vector<TextColumn> columnsOfCsv(std::string_view text)
{
    std::vector<TextColumn> columns;
    size_t column = 0;
    size_t start = 0;
    bool isQuoted = false;
    bool isFirstRow = true;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c > ',')
            continue;
        isQuoted ^= c == '"';
        if (isQuoted || (c != ',' && c != '\r'))
            continue;
        if (isFirstRow && std::ssize(columns) < limits::columns)
            columns.emplace_back();
        if (column == columns.size())
            return {};
        columns[column++].append(text.substr(start, i - start));
        if (c == '\r') {
            ++i;
            if (column != columns.size() || !text.substr(i).starts_with('\n'))
                return {};
            column = 0;
            isFirstRow = false;
        }
        start = i + 1;
    }
    if (start != text.size() || column != 0)
        return {};
    return columns;
}

std::string csvOfColumns(const std::vector<TextColumn>& columns)
{
    const size_t rows = columns.empty() ? 0 : columns.front().size();
    size_t size = rows;
    for (const TextColumn& column : columns) {
        if (column.size() != rows)
            return {};
        size += rows + column.bytes().size();
    }
    std::string text(size, ',');
    char* end = text.data();
    for (size_t row = 0; row < rows; ++row) {
        for (const TextColumn& column : columns)
            end = std::ranges::copy(column[row], end).out + 1;
        end[-1] = '\r';
        *end++ = '\n';
    }
    return text;
}

Result<QString> storeData(Database& database, const QByteArray& data)
{
    const QString hash = Sha256::of(data);
    // A stored one that has been damaged is mended, and not passed on.
    CUPEL_TRY(database.run("INSERT INTO pieces (sha256, data) VALUES (?, ?) ON CONFLICT (sha256) DO UPDATE SET "
                           "data = excluded.data WHERE data != excluded.data",
                           {hash, data}));
    return database.value("SELECT id FROM pieces WHERE sha256 = ?", {hash}).map(&QVariant::toString);
}

Result<QByteArray> loadData(Database& database, const QString& id)
{
    if (id.isEmpty())
        return {};
    return database.value("SELECT data FROM pieces WHERE id = ?", {id.toLongLong()}).map(&QVariant::toByteArray);
}

} // namespace

PieceCutter PieceCutter::byColumns(Pieces twins)
{
    PieceCutter cutter;
    cutter.m_seeksColumns = true;
    cutter.m_twins = std::move(twins);
    return cutter;
}

void PieceCutter::add(std::string_view text)
{
    constexpr size_t mostBytes = 8 * limits::mebibyte;
    m_pending += text;
    std::string_view rest = m_pending;
    while (true) {
        const size_t end = std::min(rest.substr(0, mostBytes).find('\n', m_lineStart), mostBytes - 1) + 1;
        if (end > rest.size())
            break;
        const std::string_view line = rest.substr(m_lineStart, end - m_lineStart);
        m_lineStart = end;
        m_lines += line.ends_with('\n') ? 1 : 0;
        if (endsPiece(line, end)) {
            cut(rest.substr(0, end));
            rest.remove_prefix(std::exchange(m_lineStart, 0));
        }
    }
    m_pending.erase(0, m_pending.size() - rest.size());
}

bool PieceCutter::endsPiece(std::string_view line, size_t bytesOfPiece) const
{
    constexpr size_t leastBytes = 32 << 10;
    constexpr size_t usualBytes = 64 << 10;
    if (bytesOfPiece >= limits::mebibyte)
        return true;
    if (m_nextTwin < m_twins.size())
        return m_lines >= m_twins[m_nextTwin].endLine;
    return bytesOfPiece > leastBytes && hashText(line) % usualBytes < line.size();
}

void PieceCutter::cut(std::string_view text)
{
    const std::vector<TextColumn> columns = m_seeksColumns ? columnsOfCsv(text) : std::vector<TextColumn>();
    Piece& piece = m_pieces.emplace_back(Piece{.hasColumns = !columns.empty(), .endLine = m_lines});
    if (piece.hasColumns && m_nextTwin < m_twins.size() && m_twins[m_nextTwin].hasColumns)
        piece.twin = m_twins[m_nextTwin].data;
    piece.data = piece.hasColumns ? encodeCounted(columns, piece.twin) : compress(text);
    while (m_nextTwin < m_twins.size() && m_twins[m_nextTwin].endLine <= m_lines)
        ++m_nextTwin;
}

Pieces PieceCutter::finish()
{
    if (!m_pending.empty())
        cut(m_pending);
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
    if (index >= pieces.size())
        return {};
    const Piece& piece = pieces[index];
    return piece.hasColumns ? csvOfColumns(decodeCounted(piece.data, piece.twin).value_or(std::vector<TextColumn>()))
                            : decompress(piece.data).value_or("");
}

Result<QString> storePieces(Database& database, const Pieces& pieces)
{
    QStringList entries;
    for (const Piece& piece : pieces) {
        CUPEL_ASSIGN(const QString id, storeData(database, piece.data));
        CUPEL_ASSIGN(const QString twin, piece.twin.isEmpty() ? QString() : storeData(database, piece.twin));
        entries << (piece.hasColumns ? id + 'c' + twin : id);
    }
    return entries.join(' ');
}

Result<Pieces> loadPieces(Database& database, const QString& list)
{
    Pieces pieces;
    for (const QString& entry : list.split(' ', Qt::SkipEmptyParts)) {
        const QStringList ids = entry.split('c');
        Piece& piece = pieces.emplace_back(Piece{.hasColumns = ids.size() > 1});
        CUPEL_ASSIGN(piece.data, loadData(database, ids.front()));
        CUPEL_ASSIGN(piece.twin, loadData(database, ids.value(1)));
    }
    return pieces;
}

} // namespace cupel
