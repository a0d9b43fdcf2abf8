#include "core/read/fixed/fixed_width.h"

#include "core/base/text.h"
#include "core/read/cell_kind.h"
#include "core/read/fixed/breaks.h"
#include "core/read/fixed/line_reader.h"
#include "core/read/limits.h"

#include <QRegularExpression>

#include <algorithm>

namespace cupel {
namespace {

constexpr size_t sampleBytes = 256 * size_t{1024};
constexpr size_t lineEnd = std::numeric_limits<size_t>::max();

/// Characters from 0; the end is one past the last.
struct Range {
    size_t start = 0;
    size_t end = lineEnd;

    QString name() const
    {
        if (end == lineEnd)
            return tr("characters from %1").arg(start + 1);
        return end == start + 1 ? tr("character %1").arg(end) : tr("characters %1–%2").arg(start + 1).arg(end);
    }
};

/// The ranges that no field covers, the last of them open.
std::vector<Range> gapsBetween(std::vector<Range> fields)
{
    std::ranges::sort(fields, {}, &Range::start);
    std::vector<Range> gaps;
    size_t covered = 0;
    for (const Range& field : fields) {
        if (field.start > covered)
            gaps.push_back({covered, field.start});
        covered = std::max(covered, field.end);
    }
    if (covered != lineEnd)
        gaps.push_back({covered, lineEnd});
    return gaps;
}

bool isComment(std::string_view line, const std::string& prefix)
{
    return !prefix.empty() && line.starts_with(prefix);
}

/// The whole lines at the start of a text, without comments.
QStringList sampleOf(std::string_view text, const ReadOptions& options)
{
    static const QRegularExpression lineBreak("\r\n|\r|\n");
    QStringList lines = toQString(text.substr(0, sampleBytes)).split(lineBreak);
    if (text.size() > sampleBytes && lines.size() > 1)
        lines.removeLast();
    const std::string prefix = options.commentPrefix.toStdString();
    for (QString& line : lines) {
        const std::string utf8 = line.toStdString();
        line = isComment(withoutControls(utf8), prefix) ? QString() : toQString(withoutControls(utf8));
    }
    return lines;
}

Result<QStringList> readSample(const StreamOpener& open, const ReadOptions& options)
{
    CUPEL_ASSIGN(ByteStream bytes, open());
    CUPEL_ASSIGN(const auto stream, TextStream::open(bytes, options.encoding));
    std::string text;
    while (text.size() <= sampleBytes && !stream->atEnd())
        CUPEL_TRY(stream->readInto(text));
    return sampleOf(text, options);
}

class LineCutter {
public:
    /// `sampledLines` is how many lines the fields were proposed from; 0 if they were given.
    LineCutter(const std::vector<FixedField>& fields, int64_t sampledLines, GridBuilder& grids)
        : m_fields(fields), m_sampledLines(sampledLines), m_grids(grids)
    {
        for (const FixedField& field : fields) {
            const auto start = static_cast<size_t>(field.start - 1);
            m_columns.push_back({start, start + field.width});
            m_names.push_back(foldName(field.name));
        }
        if (sampledLines > 0)
            m_columns.back().end = lineEnd;
        m_gaps = gapsBetween(m_columns);
    }

    Status write(LineReader& lines, const std::string& commentPrefix)
    {
        m_grids.beginSheet({});
        CUPEL_TRY(writeNames());
        const std::string origin = tr("line %1").toStdString();
        while (m_grids.wantsRows()) {
            CUPEL_ASSIGN(const std::optional<std::string_view> line, lines.next());
            if (!line)
                break;
            m_line.assign(*line);
            if (isComment(*line, commentPrefix) || isRuler(*line) || isHeading()) {
                m_grids.markComment();
                m_grids.setCell(0, {trimmed(*line)});
            } else if (!isBlank(*line)) {
                CUPEL_TRY(cut(lines.number()));
            }
            m_grids.setRowOrigin(std::string(origin).replace(origin.find("%1"), 2, std::to_string(lines.number())));
            CUPEL_TRY(m_grids.endRow());
        }
        std::vector<ColumnOrigin> origins;
        for (const Range& column : m_columns)
            origins.push_back({0, ", " + column.name()});
        m_grids.setColumnOrigins(std::move(origins));
        return m_grids.endSheet();
    }

    /// The gaps that were found to hold text.
    std::span<const Range> addedColumns() const { return std::span(m_columns).subspan(m_fields.size()); }

private:
    std::string_view cell(const Range& range) const { return trimmed(m_line.slice(range.start, range.end)); }

    Status writeNames()
    {
        if (std::ranges::all_of(m_names, &QString::isEmpty))
            return {};
        for (size_t column = 0; column < m_fields.size(); ++column)
            m_grids.setCell(static_cast<int>(column), {m_fields[column].name.toStdString()});
        m_grids.markOwnHeader();
        return m_grids.endRow();
    }

    /// A line near the top that repeats half the names or more, perhaps cut to their fields, and holds no number
    /// or date. After it only a copy of it counts, as at the top of each page.
    bool isHeading()
    {
        constexpr int mostTitleRows = 30;
        if (!m_heading.empty())
            return trimmed(m_line.text()) == m_heading;
        if (m_grids.row() > mostTitleRows || m_sampledLines > 0 || isBlank(m_line.text()))
            return false;
        size_t repeated = 0;
        bool hasValue = false;
        for (size_t column = 0; column < m_fields.size(); ++column) {
            const QString written = toQString(cell(m_columns[column]));
            const QString folded = foldName(written);
            const bool isCut = written.size() > 1 && written.size() + 1 >= m_fields[column].width;
            if (!folded.isEmpty() && (folded == m_names.at(column) || (isCut && m_names.at(column).startsWith(folded))))
                ++repeated;
            else if (isValue(kindOf(cell(m_columns[column]))))
                hasValue = true;
        }
        const QString whole = foldName(toQString(m_line.text()));
        const bool isAllNames = !whole.isEmpty() && whole == m_names.join("");
        if (!isAllNames && (hasValue || repeated * 2 < m_fields.size()))
            return false;
        m_heading = trimmed(m_line.text());
        return true;
    }

    bool cutsWord() const
    {
        return std::ranges::any_of(m_columns, [&](const Range& column) {
            return column.start > 0 && !cell({column.start - 1, column.start}).empty() &&
                   !cell({column.start, column.start + 1}).empty();
        });
    }

    Status cut(int64_t number)
    {
        if (m_sampledLines > 0 && cutsWord()) {
            if (number > m_sampledLines && trimmed(m_line.text()).find("  ") != std::string_view::npos &&
                !isTitleOfPage(toQString(m_line.text())))
                return fail(tr("This line does not fit the columns of the lines above it."),
                            tr("Give each field's start and width (--field)."), {}, tr("line %1").arg(number));
            // Proposed breaks cut only titles and footers, which stay whole.
            m_grids.setCell(0, {trimmed(m_line.text())});
            return {};
        }
        std::erase_if(m_gaps, [&](const Range& gap) {
            if (cell(gap).empty())
                return false;
            m_columns.push_back(gap);
            return true;
        });
        for (size_t column = 0; column < m_columns.size(); ++column)
            m_grids.setCell(static_cast<int>(column), {cell(m_columns[column])});
        return {};
    }

    const std::vector<FixedField>& m_fields;
    int64_t m_sampledLines;
    GridBuilder& m_grids;
    /// The fields, then each gap from the first line that has text in it.
    std::vector<Range> m_columns;
    std::vector<Range> m_gaps;
    QStringList m_names;
    CharacterLine m_line;
    std::string m_heading;
};

Result<QString> readFixedWidth(const StreamOpener& open, const ReadOptions& options, GridBuilder& grids)
{
    for (const FixedField& field : options.fields)
        if (field.start < 1 || field.width < 1)
            return fail(tr("The field %1 starts at %2 and is %3 wide.")
                            .arg(inQuotes(field.name), QString::number(field.start), QString::number(field.width)),
                        tr("Count characters from 1, and give a width of 1 or more (--field START,WIDTH,NAME)."));
    QStringList sample;
    if (options.fields.empty()) {
        CUPEL_ASSIGN(sample, readSample(open, options));
    }
    const std::vector<FixedField> fields = options.fields.empty() ? proposeFields(sample) : options.fields;
    if (fields.empty())
        return fail(tr("No columns can be seen in this text."), tr("Give each field's start and width (--field)."));

    CUPEL_ASSIGN(ByteStream bytes, open());
    CUPEL_ASSIGN(const auto stream, TextStream::open(bytes, options.encoding));
    LineReader lines(*stream);
    LineCutter cutter(fields, sample.size(), grids);
    CUPEL_TRY(cutter.write(lines, options.commentPrefix.toStdString()));

    QString description =
        options.fields.empty()
            ? counted(std::ssize(fields), tr("Fixed-width text, %1 proposed field"),
                      tr("Fixed-width text, %1 proposed fields"))
            : counted(std::ssize(fields), tr("Fixed-width text, %1 field"), tr("Fixed-width text, %1 fields"));
    QStringList added;
    for (const Range& gap : cutter.addedColumns())
        added << gap.name();
    if (!added.isEmpty())
        description += "; " + tr("text outside the fields is in unnamed columns: %1").arg(added.join(", "));
    return description;
}

bool recognisesFixedWidth(const FileStart& start, const ReadOptions& options)
{
    if (!options.fields.empty())
        return true;
    const bool isDelimited = options.delimiter || options.quote || !options.rowDelimiter.isEmpty();
    return !isDelimited && start.text.substr(0, sampleBytes).find("  ") != std::string_view::npos &&
           isPlainlyAligned(sampleOf(start.text, options));
}

} // namespace

const Format fixedWidthFormat{"fixed", recognisesFixedWidth, readFixedWidth};

} // namespace cupel
