#include "core/read/delimited/dialect.h"

#include "core/base/text.h"
#include "core/read/cell_kind.h"

#include <map>

namespace cupel {
namespace {

constexpr size_t sampleRows = 300;

// In each list an earlier delimiter wins a tie. A comma is last of the usual ones because it also occurs in
// numbers and prose.
constexpr std::array<std::string_view, 4> usualDelimiters{"\t", ";", "|", ","};
constexpr std::array<std::string_view, 4> longDelimiters{"~|~", "|~|", "||", ";;"};
constexpr std::array<std::string_view, 8> rareDelimiters{"\x1f", "\x01", "\u00a6", "::", "^", "~", ":", " "};

struct RowShape {
    size_t width = 0;
    /// Cells that hold no other usual delimiter and no quote left over from a wrong guess.
    size_t cleanCells = 0;
    size_t values = 0;
    /// Cells with a colon: after a date and a space, such a cell is its time of day.
    size_t clocks = 0;
    size_t quotedCells = 0;
    bool isFlawed = false;
};

struct Trial {
    Dialect dialect;
    std::vector<RowShape> rows;
    size_t usualWidth = 1;
    double score = 0;

    double shareOf(size_t width) const
    {
        return static_cast<double>(std::ranges::count(rows, width, &RowShape::width)) /
               static_cast<double>(rows.size());
    }

    size_t total(size_t RowShape::*part) const
    {
        size_t sum = 0;
        for (const RowShape& row : rows)
            sum += row.*part;
        return sum;
    }

    int64_t flaws() const { return std::ranges::count(rows, true, &RowShape::isFlawed); }
};

bool isClean(std::string_view cell, const Dialect& dialect)
{
    for (const std::string_view other : usualDelimiters) {
        if (other == dialect.delimiter || cell.find(other) == std::string_view::npos)
            continue;
        const bool isNumberOrProse =
            other == "," && (isValue(kindOf(cell)) || cell.find(", ") != std::string_view::npos);
        if (!isNumberOrProse)
            return false;
    }
    return true;
}

RowShape shapeOf(const SplitRow& row, const Dialect& dialect)
{
    RowShape shape{.width = row.cells.size(),
                   .quotedCells = static_cast<size_t>(row.quotedCells),
                   .isFlawed = row.flaw.has_value()};
    for (const std::string_view cell : row.cells) {
        shape.cleanCells += isClean(cell, dialect) ? 1 : 0;
        shape.values += isValue(kindOf(cell)) ? 1 : 0;
        shape.clocks += cell.find(':') != std::string_view::npos ? 1 : 0;
    }
    // What is inside quotes is meant.
    shape.cleanCells = std::min(shape.width, shape.cleanCells + shape.quotedCells);
    return shape;
}

/// Ragged rows and titles are ordinary, so they lower a score without ruling a delimiter out.
double scoreOf(const Trial& trial)
{
    double sum = 0;
    for (const RowShape& row : trial.rows) {
        const double fit = row.width == 1 ? 0.3 : row.width == trial.usualWidth ? 1 : 0.75;
        const double clean = static_cast<double>(row.cleanCells) / static_cast<double>(row.width);
        sum += fit * (0.4 + 0.6 * clean) * (row.isFlawed ? 0.6 : 1);
    }
    return trial.usualWidth == 1 ? 0 : sum / static_cast<double>(trial.rows.size());
}

Trial tryDialect(std::string_view text, bool isWhole, const Dialect& dialect)
{
    Trial trial{.dialect = dialect};
    Splitter splitter(dialect);
    std::map<size_t, size_t> rowsOfWidth;
    while (!text.empty() && trial.rows.size() < sampleRows) {
        const std::optional<size_t> length = splitter.split(text, isWhole || trial.rows.empty());
        if (!length)
            break;
        const SplitRow& row = splitter.row();
        const bool isRemark =
            row.isComment || (row.cells.size() == 1 && (isBlank(row.cells[0]) || text.front() == '#'));
        text.remove_prefix(*length);
        if (isRemark)
            continue;
        trial.rows.push_back(shapeOf(row, dialect));
        const size_t width = row.cells.size();
        if (width > 1 && ++rowsOfWidth[width] >= rowsOfWidth[trial.usualWidth])
            trial.usualWidth = width;
    }
    trial.score = scoreOf(trial);
    return trial;
}

/// One column of numbers with decimal commas, under a header with no comma.
bool isColumnOfNumbers(const Trial& trial)
{
    return trial.dialect.delimiter == "," && trial.rows.front().width == 1 &&
           std::ranges::all_of(trial.rows,
                               [](const RowShape& row) { return row.width == 1 || row.values == row.width; });
}

/// A few rows that split, among many that do not and after a first that does not, are prose in one column.
bool isColumnOfText(const Trial& trial, std::string_view text)
{
    // So are names and addresses, whose one comma is always followed by a space.
    const auto isBareComma = [](char c, char next) { return c == ',' && next != ' '; };
    if (trial.dialect.delimiter == "," && trial.rows.front().width == 1 && trial.usualWidth == 2 &&
        trial.total(&RowShape::values) == 0 && std::ranges::adjacent_find(text, isBareComma) == text.end())
        return true;
    return trial.rows.front().width == 1 && trial.rows.back().width == 1 && trial.shareOf(1) > 0.7 &&
           trial.total(&RowShape::values) == 0;
}

/// Rare delimiters also occur in plain values (times, names), so they need names above values in a regular table.
bool isConvincing(const Trial& trial)
{
    const bool isControl = static_cast<unsigned char>(trial.dialect.delimiter.front()) < ' ';
    const bool isInProse = trial.dialect.delimiter == " " || trial.dialect.delimiter == ":";
    const bool isAllValues = trial.total(&RowShape::values) + trial.usualWidth == trial.total(&RowShape::width);
    if (trial.usualWidth <
        (isInProse && !(isAllValues && trial.dialect.delimiter == " " && trial.total(&RowShape::clocks) == 0) ? 3 : 2))
        return false;
    if (isControl)
        return true;
    return trial.rows.size() > 1 && trial.rows.front().width == trial.usualWidth &&
           trial.shareOf(trial.usualWidth) >= 0.9 &&
           (!isInProse || (trial.rows.front().values == 0 && trial.total(&RowShape::values) > 0));
}

/// Another quote or escape is taken only where the text shows it in use.
Trial withBestQuoting(std::string_view text, bool isWhole, const Dialect& dialect, const ReadOptions& options)
{
    Trial best = tryDialect(text, isWhole, dialect);
    if (!options.quote && text.find('\'') != std::string_view::npos) {
        Dialect other = dialect;
        other.quote = '\'';
        Trial trial = tryDialect(text, isWhole, other);
        const size_t quoted = trial.total(&RowShape::quotedCells);
        if (quoted > best.total(&RowShape::quotedCells) &&
            (trial.score > best.score ||
             (quoted >= trial.rows.size() && trial.shareOf(trial.usualWidth) >= best.shareOf(best.usualWidth))))
            best = std::move(trial);
    }
    if (!options.escape && best.flaws() > 0 && text.find('\\') != std::string_view::npos) {
        Dialect other = best.dialect;
        other.escape = '\\';
        if (Trial trial = tryDialect(text, isWhole, other); trial.flaws() < best.flaws())
            best = std::move(trial);
    }
    return best;
}

char characterOf(const std::optional<QString>& option, char otherwise)
{
    return !option ? otherwise : option->isEmpty() ? '\0' : option->front().toLatin1();
}

} // namespace

Dialect detectDialect(std::string_view start, bool isWhole, const ReadOptions& options)
{
    const Dialect given{.delimiter = options.delimiter.value_or(QString()).toStdString(),
                        .quote = characterOf(options.quote, '"'),
                        .escape = characterOf(options.escape, 0),
                        .rowDelimiter = options.rowDelimiter.toStdString(),
                        .commentPrefix = options.commentPrefix.toStdString()};
    const auto attempt = [&](std::string_view delimiter) {
        Dialect dialect = given;
        dialect.delimiter = delimiter;
        const bool occurs = start.find(delimiter) != std::string_view::npos;
        return occurs ? withBestQuoting(start, isWhole, dialect, options) : Trial{.dialect = dialect};
    };
    if (options.delimiter)
        return attempt(given.delimiter).dialect;

    Trial best;
    for (const std::string_view delimiter : usualDelimiters)
        if (Trial trial = attempt(delimiter);
            trial.score > best.score && !isColumnOfNumbers(trial) && !isColumnOfText(trial, start))
            best = std::move(trial);
    for (const std::string_view delimiter : longDelimiters)
        if (Trial trial = attempt(delimiter); trial.usualWidth > 1 && trial.score >= best.score &&
                                              best.usualWidth == trial.usualWidth * 2 - 1 && isConvincing(trial))
            return trial.dialect;
    for (const std::string_view delimiter : rareDelimiters)
        if (best.score < 0.8)
            if (Trial trial = attempt(delimiter); trial.score > best.score && isConvincing(trial))
                best = std::move(trial);
    return best.score > 0 ? best.dialect : attempt("").dialect;
}

QString delimiterName(const std::string& delimiter)
{
    const std::map<std::string, QString> names{{"", tr("one column")}, {",", tr("comma")}, {";", tr("semicolon")},
                                               {"\t", tr("tab")},      {"|", tr("pipe")},  {" ", tr("space")}};
    const auto name = names.find(delimiter);
    return name == names.end() ? inQuotes(toQString(delimiter)) : name->second;
}

} // namespace cupel
