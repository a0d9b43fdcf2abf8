#include "core/read/delimited/delimited.h"

#include "core/base/text.h"
#include "core/read/delimited/dialect.h"
#include "core/read/limits.h"
#include "core/read/text_stream.h"

#include <map>

namespace cupel {
namespace {

/// Excel's first line that names the delimiter, without its line end; empty if there is none.
std::string_view separatorLine(std::string_view text)
{
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    const std::string_view bare = line.starts_with('"') ? line.substr(1) : line;
    return bare.size() >= 5 && equalsIgnoringCase(bare.substr(0, 4), "sep=") ? line : std::string_view();
}

/// Finds the rows that have lost or gained a delimiter. Where many rows are ragged, that is the file's style.
class WidthWatch {
public:
    void add(int64_t row, const SplitRow& split)
    {
        const int width = static_cast<int>(split.cells.size());
        if (width < 2)
            return;
        if (m_runs.empty() || m_runs.back().width != width)
            m_runs.push_back({row, row, 0, width});
        m_runs.back().lastRow = row;
        ++m_runs.back().count;
    }

    void noteOddRows(GridBuilder& grids) const
    {
        std::map<int, int64_t> rowsOfWidth{{0, 0}};
        int64_t rows = 0;
        for (const Run& run : m_runs) {
            rowsOfWidth[run.width] += run.count;
            rows += run.count;
        }
        const auto [usual, usualRows] =
            *std::ranges::max_element(rowsOfWidth, {}, [](const auto& entry) { return entry.second; });
        // A longer run of another width is another table.
        for (const Run& run : m_runs)
            if ((usualRows * 4 >= rows * 3 || (rows == 3 && usualRows == 2)) && run.width != usual && run.count <= 2)
                for (const int64_t row : {run.firstRow, run.lastRow})
                    grids.noteFlaw({row, std::min(run.width, usual) - 1}, Flaw::OddWidth);
    }

private:
    struct Run {
        int64_t firstRow;
        int64_t lastRow;
        int64_t count;
        int width;
    };

    std::vector<Run> m_runs;
};

Status addRow(const SplitRow& row, GridBuilder& grids)
{
    if (row.isComment)
        grids.markComment();
    grids.setCells(row.cells);
    if (row.flaw)
        grids.noteFlaw({grids.row(), row.flawColumn}, *row.flaw);
    return grids.endRow();
}

Status addRows(TextStream& stream, std::string& text, const Dialect& dialect, GridBuilder& grids)
{
    Splitter splitter(dialect);
    WidthWatch widths;
    size_t done = 0;
    while (grids.wantsRows() && (done < text.size() || !stream.atEnd())) {
        const std::string_view rest = std::string_view(text).substr(done);
        const std::optional<size_t> length = rest.empty() ? std::nullopt : splitter.split(rest, stream.atEnd());
        if (length.value_or(rest.size()) > limits::rowBytes)
            return fail(
                tr("The row is longer than %1 MiB, which is the limit.").arg(limits::rowBytes / limits::mebibyte),
                tr("Check what ends the file's rows (--row-delimiter)."), {}, tr("row %1").arg(grids.row() + 1));
        if (length) {
            widths.add(grids.row(), splitter.row());
            CUPEL_TRY(addRow(splitter.row(), grids));
            done += *length;
            continue;
        }
        text.erase(0, std::exchange(done, 0));
        // Doubling what is held keeps a long row from being split again for each piece.
        for (const size_t wanted = text.size() * 2 + 1; text.size() < wanted && !stream.atEnd();)
            CUPEL_TRY(stream.readInto(text));
    }
    widths.noteOddRows(grids);
    return {};
}

Result<QString> readDelimited(const StreamOpener& open, const ReadOptions& given, GridBuilder& grids)
{
    CUPEL_ASSIGN(ByteStream bytes, open());
    CUPEL_ASSIGN(const auto stream, TextStream::open(bytes, given.encoding));
    std::string text;
    while (text.size() < limits::mebibyte / 2 && !stream->atEnd())
        CUPEL_TRY(stream->readInto(text));

    grids.beginSheet({});
    ReadOptions options = given;
    if (const std::string_view line = separatorLine(text); !line.empty()) {
        if (!options.delimiter)
            options.delimiter = toQString(line.substr(line.find('=') + 1)).left(1);
        CUPEL_TRY(addRow({.cells = {line}, .isComment = true}, grids));
        text.erase(0, line.size());
        text.erase(0, text.starts_with("\r\n") ? 2 : 1);
    }
    const Dialect dialect = detectDialect(text, stream->atEnd(), options);
    CUPEL_TRY(addRows(*stream, text, dialect, grids));
    CUPEL_TRY(grids.endSheet());
    return tr("Delimited text, %1").arg(delimiterName(dialect.delimiter));
}

} // namespace

const Format delimitedFormat{"delimited", [](const FileStart&, const ReadOptions&) { return true; }, readDelimited};

} // namespace cupel
