#include "core/read/workbook/xlsx_sheet.h"

#include "core/base/text.h"
#include "core/read/limits.h"
#include "core/read/workbook/colour_key.h"
#include "core/read/workbook/refusals.h"
#include "core/read/workbook/xlsx_text.h"

#include <QRegularExpression>

namespace cupel {
namespace {

/// Merges are listed after the cells. A preview passes over this many more elements in the hope of reaching them.
constexpr int previewSearch = 500'000;

/// As parseCell(), which is too slow to call for every cell.
std::optional<CellPosition> parseReference(std::string_view name)
{
    int column = 0;
    consume(name, "$");
    for (; !name.empty() && isLetter(name.front()) && column <= limits::columns; name.remove_prefix(1))
        column = column * 26 + lowerAscii(name.front()) - 'a' + 1;
    consume(name, "$");
    const int row = parseCount(name).value_or(0);
    return row > 0 && column > 0 ? std::optional(CellPosition{row - 1, column - 1}) : std::nullopt;
}

/// A cell alone is an area of one cell here.
std::optional<Area> areaOf(const QString& range)
{
    return parseArea(range.contains(':') ? range : range + ':' + range);
}

enum class CellType { Number, Shared, Text, Boolean, Moment };

CellType cellTypeOf(std::string_view name)
{
    if (name == "n" || name.empty())
        return CellType::Number;
    if (name == "s")
        return CellType::Shared;
    return name == "b" ? CellType::Boolean : name == "d" ? CellType::Moment : CellType::Text;
}

/// The header or footer of a printed page.
bool isPrintedMargin(std::string_view element)
{
    return element == "oddHeader" || element == "oddFooter" || element == "firstHeader" || element == "firstFooter";
}

/// Without its codes for fonts, colours, places and page numbers.
std::string wordsOfMargin(std::string_view coded)
{
    static const QRegularExpression code(R"(&(?:"[^"]*"|K[\dA-F+-]{6}|\d+|[A-Z]))");
    QStringList parts = toQString(coded).split("&&");
    for (QString& part : parts)
        part.replace(code, " ");
    return parts.join('&').toStdString();
}

class SheetHandler : public XmlHandler {
public:
    SheetHandler(const XlsxBook& book, SheetWriter& writer) : m_book(book), m_writer(writer), m_speller(book.epoch) {}

    Status begin(std::string_view fullName, const XmlAttributes& attributes) override
    {
        const std::string_view name = localName(fullName);
        if (!m_isInData) {
            m_isInData = name == "sheetData";
            beginOutsideData(name, attributes);
        } else if (!m_writer.wantsRows()) {
            ++m_passedOver;
        } else if (name == "c") {
            return beginCell(attributes);
        } else if (name == "v") {
            m_hasValue = true;
            m_target = &m_value;
        } else if (name == "f") {
            m_formula += '=';
            m_target = &m_formula;
        } else if (name == "row") {
            return beginRow(attributes);
        } else {
            m_inline.begin(name, attributes);
        }
        return {};
    }

    Status end(std::string_view fullName) override
    {
        const std::string_view name = localName(fullName);
        m_target = nullptr;
        if (name == "sheetData")
            m_isInData = false;
        if (isPrintedMargin(name))
            m_writer.grid().addTextBox(wordsOfMargin(std::exchange(m_value, {})));
        if (!m_isInData || !m_writer.wantsRows())
            return {};
        if (name == "c")
            return endCell();
        if (name == "row")
            return m_writer.rowsAreComplete();
        m_inline.end(name);
        return {};
    }

    Status text(std::string_view piece) override
    {
        return m_target != nullptr ? appendCellText(*m_target, piece) : m_inline.add(piece);
    }

    bool hasEnough() const override { return m_passedOver > previewSearch; }

    const ColourKey& colours() const { return m_colours; }

private:
    void beginOutsideData(std::string_view name, const XmlAttributes& attributes)
    {
        if (name == "mergeCell") {
            if (const std::optional<Area> area = areaOf(toQString(attributes.find("ref").value_or(""))))
                m_writer.addMerge(*area);
        } else if (name == "col" && (isTrue(attributes.find("hidden")) || attributes.find("width") == "0")) {
            const int first = parseCount(attributes.find("min")).value_or(0);
            m_writer.grid().hideColumns(first - 1, parseCount(attributes.find("max")).value_or(first) - first + 1);
        } else if (isPrintedMargin(name)) {
            m_value.clear();
            m_target = &m_value;
        } else if (name == "conditionalFormatting") {
            m_conditioned = toQString(attributes.find("sqref").value_or("")).split(' ');
        } else if (name == "cfRule") {
            const int style = parseCount(attributes.find("dxfId")).value_or(-1);
            if (style < 0 || style >= std::ssize(m_book.changesMeaning) || !m_book.changesMeaning[style])
                return;
            for (const QString& range : std::exchange(m_conditioned, {}))
                if (const std::optional<Area> area = areaOf(range))
                    m_writer.grid().addAside({Aside::Kind::ConditionalFormat, *area});
        }
    }

    /// A row or a cell that gives no position follows the one before it.
    Status beginRow(const XmlAttributes& attributes)
    {
        m_cell = {m_cell.row + 1, -1};
        if (const std::optional<std::string_view> given = attributes.find("r")) {
            const int number = parseCount(given).value_or(0);
            if (number == 0)
                return damagedWorkbook(tr("%1 is not a row").arg(inQuotes(toQString(*given))));
            m_cell.row = number - 1;
        }
        if (isTrue(attributes.find("hidden")) || isNoHeight(attributes.find("ht")))
            m_writer.hideRows(m_cell.row);
        return {};
    }

    Status beginCell(const XmlAttributes& attributes)
    {
        m_cell = {std::max<int64_t>(m_cell.row, 0), std::min(m_cell.column + 1, limits::columns)};
        m_type = CellType::Number;
        m_style = 0;
        m_hasValue = m_isError = false;
        m_value.clear();
        m_formula.clear();
        m_inline.clear();
        // One pass over the attributes, since most of a large workbook's time goes here.
        for (const char** pair = attributes.pairs; *pair != nullptr; pair += 2) {
            const std::string_view name = localName(pair[0]);
            const std::string_view value = pair[1];
            if (name == "t") {
                m_type = cellTypeOf(value);
                m_isError = value == "e";
            } else if (name == "s") {
                m_style = parseCount(value).value_or(0);
            } else if (name == "r" && !value.empty()) {
                const std::optional<CellPosition> position = parseReference(value);
                if (!position)
                    return damagedWorkbook(tr("%1 is not a cell").arg(inQuotes(toQString(value))));
                m_cell = *position;
            }
        }
        return {};
    }

    Status endCell()
    {
        if (!m_inline.text().empty())
            return putText(m_inline.text(), m_inline.runs());
        if (!m_formula.empty() && lacksResult())
            return put({m_formula.size() > 1 ? std::string_view(m_formula) : uncalculatedFormula});
        if (m_type == CellType::Text) {
            unescapeXlsx(m_value);
            return m_isError ? put({m_value}) : putText(m_value);
        }
        const std::string_view value = trimmed(m_value);
        if (value.empty())
            return write({});
        if (m_type == CellType::Shared)
            return putShared(value);
        if (m_type == CellType::Boolean)
            return put(ValueSpeller::boolean(value != "0" && !equalsIgnoringCase(value, "false")));
        const NumberFormat& format = *m_book.styles.at(m_style).format;
        return put(m_type == CellType::Moment ? m_speller.moment(value, format) : m_speller.number(value, format));
    }

    /// Only text can be an empty result. A writer that cannot calculate stores nothing, or a zero.
    bool lacksResult() const
    {
        if (m_type == CellType::Text)
            return !m_hasValue;
        return isBlank(m_value) || (m_book.awaitsCalculation && m_type == CellType::Number && m_value == "0");
    }

    Status putShared(std::string_view number)
    {
        const std::optional<int> index = parseCount(number);
        if (!index || static_cast<size_t>(*index) >= m_book.sharedStrings.size())
            return damagedCell(m_cell, tr("the cell's text is missing"));
        return putText(m_book.sharedStrings.text(*index), m_book.sharedStrings.runs(*index));
    }

    Status putText(std::string_view text, std::span<const TextRun> runs = {})
    {
        return write(m_speller.text(text, m_book.styles.at(m_style), runs));
    }

    Status put(CellText cell) { return write(m_speller.inLettering(cell, m_book.styles.at(m_style).lettering)); }
    Status write(CellText cell)
    {
        const CellPosition position{m_cell.row, std::max(m_cell.column, 0)};
        m_colours.add(position, m_style < std::ssize(m_book.fills) ? m_book.fills[m_style] : 0, !cell.text.empty(),
                      cell.isNumber ? std::string_view() : cell.text);
        return m_writer.put(position, cell);
    }

    const XlsxBook& m_book;
    SheetWriter& m_writer;
    ValueSpeller m_speller;
    ColourKey m_colours;
    bool m_isInData = false;
    int m_passedOver = 0;
    /// The ranges of the conditional format that is being read.
    QStringList m_conditioned;

    CellPosition m_cell{-1, -1};
    CellType m_type = CellType::Number;
    int m_style = 0;
    bool m_hasValue = false;
    bool m_isError = false;
    std::string m_value;
    /// With its `=`; empty if the cell has none.
    std::string m_formula;
    RichText m_inline;
    /// Where the current element's text goes, if not to m_inline.
    std::string* m_target = nullptr;
};

class CommentHandler : public XmlHandler {
public:
    explicit CommentHandler(GridBuilder& grid) : m_grid(grid) {}

    Status begin(std::string_view name, const XmlAttributes& attributes) override
    {
        if (localName(name) == "comment") {
            m_cell = parseReference(attributes.find("ref").value_or(""));
            m_comment.clear();
        }
        m_comment.begin(localName(name), attributes);
        return {};
    }

    Status end(std::string_view name) override
    {
        m_comment.end(localName(name));
        if (localName(name) == "comment" && m_cell)
            m_grid.addComment(*m_cell, m_comment.text());
        return {};
    }

    Status text(std::string_view piece) override { return m_comment.add(piece); }

private:
    GridBuilder& m_grid;
    std::optional<CellPosition> m_cell;
    RichText m_comment;
};

} // namespace

Status readXlsxSheet(const XlsxBook::Worksheet& sheet, const XlsxBook& book, SheetWriter& writer)
{
    SheetHandler cells(book, writer);
    CUPEL_TRY(parsePart(sheet.open, cells));
    CommentHandler comments(writer.grid());
    CUPEL_TRY(sheet.comments ? parsePart(sheet.comments, comments) : Status());
    for (Aside& aside : cells.colours().asides())
        writer.grid().addAside(std::move(aside));
    return {};
}

} // namespace cupel
