#include "core/write/csv.h"

#include "core/base/formula_guard.h"
#include "core/base/text.h"
#include "core/write/files.h"

#include <numeric>

namespace cupel {
namespace {

constexpr int64_t cellsPerBatch = 500'000;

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

void appendRows(std::string& out, const std::vector<TextColumn>& columns, size_t rows, const CsvStyle& style)
{
    for (size_t row = 0; row < rows && !columns.empty(); ++row) {
        for (const TextColumn& column : columns) {
            appendCell(out, column.cell(row), style);
            out += style.delimiter;
        }
        out.pop_back();
        // A blank line would not be read back as a row.
        if (columns.size() == 1 && columns.front()[row].empty() && style.delimiter != '\t')
            out += "\"\"";
        out += "\r\n";
    }
}

std::string headerOf(const Listing& listing, std::span<const int> columns, const CsvStyle& style)
{
    const QStringList headings = listing.headings();
    std::vector<TextColumn> names(columns.size());
    for (size_t i = 0; i < columns.size(); ++i)
        names[i].append(headings[columns[i]].toStdString());
    std::string text = style.hasByteOrderMark ? "\ufeff" : "";
    appendRows(text, names, style.hasHeader ? 1 : 0, style);
    return text;
}

Status formatRows(const Listing& listing, Rows rows, std::span<const int> columns, const CsvStyle& style,
                  std::string& out)
{
    std::vector<TextColumn> cells;
    for (const int column : columns) {
        CUPEL_ASSIGN(cells.emplace_back(), listing.read(rows, column));
    }
    appendRows(out, cells, rows.size(), style);
    return {};
}

} // namespace

Status writeCsv(const Listing& listing, const CsvStyle& style, QIODevice& out, Job& job)
{
    std::vector<int> columns(listing.headings().size());
    std::iota(columns.begin(), columns.end(), 0);
    CUPEL_TRY(writeAll(out, headerOf(listing, columns, style)));
    const int64_t total = listing.rowCount();
    const int64_t batchRows = std::clamp<int64_t>(cellsPerBatch / std::max<int64_t>(1, std::ssize(columns)), 1, 32'768);
    std::vector<std::string> batches(workerCount());
    job.begin(total);
    for (int64_t first = 0; first < total; first += batchRows * std::ssize(batches)) {
        CUPEL_TRY(job.check());
        CUPEL_TRY(parallelFor(batches.size(), [&](size_t batch) {
            const int64_t start = first + static_cast<int64_t>(batch) * batchRows;
            batches[batch].clear();
            return formatRows(listing, rowRange(start, std::min(total, start + batchRows)), columns, style,
                              batches[batch]);
        }));
        for (const std::string& batch : batches)
            CUPEL_TRY(writeAll(out, batch));
        job.advance(batchRows * std::ssize(batches));
    }
    return {};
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
