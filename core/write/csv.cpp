#include "core/write/csv.h"

#include "core/base/formula_guard.h"
#include "core/base/text.h"
#include "core/write/files.h"

#include <condition_variable>
#include <numeric>

namespace cupel {
namespace {

// A batch is what one thread writes in its turn. It is formatted in pieces that fit the processor's cache.
constexpr int64_t cellsPerBatch = 700'000;
constexpr int64_t cellsPerPiece = 40'000;

void appendCell(std::string& out, CellText cell, const CsvStyle& style)
{
    const size_t start = out.size();
    if (cell.isNumber) {
        out += cell.text;
        if (style.hasDecimalCommas)
            std::replace(out.begin() + static_cast<std::ptrdiff_t>(start), out.end(), '.', ',');
        return;
    }
    const bool isQuoted = std::ranges::any_of(
        cell.text, [&](char c) { return c == style.delimiter || c == '"' || c == '\n' || c == '\r'; });
    if (isQuoted)
        out += '"';
    if (!style.isVerbatim && !cell.text.empty() && !isDigit(cell.text.front()) && needsFormulaGuard(cell.text))
        out += '\'';
    if (!isQuoted) {
        out += cell.text;
        return;
    }
    for (const char c : cell.text)
        out.append(c == '"' ? 2 : 1, c);
    out += '"';
}

/// Whether every cell goes out as it is.
bool isBare(const TextColumn& column, const CsvStyle& style)
{
    const std::string_view bytes = column.bytes();
    for (const char special : {style.delimiter, '"', '\n', '\r', style.hasDecimalCommas ? '.' : '\n'})
        if (bytes.find(special) != std::string_view::npos)
            return false;
    for (size_t i = column.numbers().count() == std::ssize(column) ? column.size() : 0; i < column.size(); ++i)
        if (const std::string_view text = column[i]; !text.empty() && !isDigit(text.front()) && !isLetter(text.front()))
            return false;
    return true;
}

TextColumn escaped(const TextColumn& column, const CsvStyle& style, bool isOnlyColumn)
{
    TextColumn texts;
    std::string text;
    for (size_t i = 0; i < column.size(); ++i) {
        text.clear();
        appendCell(text, column.cell(i), style);
        // A blank line would not be read back as a row.
        texts.append(text.empty() && isOnlyColumn && style.delimiter != '\t' ? "\"\"" : std::string_view(text));
    }
    return texts;
}

void appendRows(std::string& out, std::vector<TextColumn> columns, size_t rows, const CsvStyle& style)
{
    if (columns.empty() || rows == 0)
        return;
    size_t size = out.size() + rows * (columns.size() + 1);
    for (TextColumn& column : columns) {
        if (columns.size() == 1 || !isBare(column, style))
            column = escaped(column, style, columns.size() == 1);
        size += column.bytes().size();
    }
    const size_t start = out.size();
    out.resize(size + TextColumn::slack);
    char* end = out.data() + start;
    const char delimiter = style.delimiter;
    for (size_t row = 0; row < rows; ++row) {
        for (const TextColumn& column : columns) {
            const std::string_view text = column[row];
            if (text.size() <= TextColumn::slack)
                std::memcpy(end, text.data(), TextColumn::slack);
            else
                std::memcpy(end, text.data(), text.size());
            end += text.size();
            *end++ = delimiter;
        }
        end[-1] = '\r';
        *end++ = '\n';
    }
    out.resize(size);
}

std::string headerOf(const Listing& listing, std::span<const int> columns, const CsvStyle& style)
{
    const QStringList headings = listing.headings();
    std::vector<TextColumn> names(columns.size());
    for (size_t i = 0; i < columns.size(); ++i)
        names[i].append(headings[columns[i]].toStdString());
    std::string text = style.hasByteOrderMark ? "\ufeff" : "";
    appendRows(text, std::move(names), style.hasHeader ? 1 : 0, style);
    return text;
}

Status formatRows(const Listing& listing, Rows rows, std::span<const int> columns, const CsvStyle& style,
                  std::string& out)
{
    CUPEL_ASSIGN(std::vector<TextColumn> cells, listing.readAll(rows, columns));
    appendRows(out, std::move(cells), rows.size(), style);
    return {};
}

} // namespace

Status writeCsv(const Listing& listing, const CsvStyle& style, QIODevice& out, Job& job)
{
    std::vector<int> columns(listing.headings().size());
    std::iota(columns.begin(), columns.end(), 0);
    CUPEL_TRY(writeAll(out, headerOf(listing, columns, style)));
    const int64_t total = listing.rowCount();
    const int64_t width = std::max<int64_t>(1, std::ssize(columns));
    const int64_t share = std::max(total / static_cast<int64_t>(workerCount()) + 1, cellsPerPiece / width);
    const int64_t pieceRows = std::min(share, std::clamp<int64_t>(cellsPerPiece / width, 256, 8192));
    const int64_t batchRows = std::clamp<int64_t>(std::min(cellsPerBatch / width, share), pieceRows, 65'536);
    std::mutex mutex;
    std::condition_variable turnChanged;
    size_t turn = 0;
    bool hasFailed = false;
    job.begin(total);
    return parallelFor((total + batchRows - 1) / batchRows, [&](size_t batch) {
        const int64_t first = static_cast<int64_t>(batch) * batchRows;
        const int64_t end = std::min(total, first + batchRows);
        std::string text;
        Status status;
        for (int64_t row = first; row < end && status; row += pieceRows) {
            status = job.failIfCancelled().and_then([&] {
                return formatRows(listing, rowRange(row, std::min(end, row + pieceRows)), columns, style, text);
            });
            if (row == first)
                text.reserve(text.size() * (batchRows / pieceRows + 2));
        }
        std::unique_lock lock(mutex);
        turnChanged.wait(lock, [&] { return turn == batch; });
        if (status && !hasFailed)
            status = writeAll(out, text);
        hasFailed |= !status;
        job.advance(end - first);
        ++turn;
        turnChanged.notify_all();
        return status;
    });
}

Result<QString> clipboardText(const Listing& listing, Rows rows, std::span<const int> columns, const CsvStyle& style)
{
    CsvStyle tabbed = style;
    tabbed.delimiter = '\t';
    std::string text = headerOf(listing, columns, tabbed);
    CUPEL_TRY(formatRows(listing, rows, columns, tabbed, text));
    return toQString(text).chopped(text.empty() ? 0 : 2);
}

} // namespace cupel
