#include "core/read/workbook/ods_content.h"

#include "core/base/text.h"
#include "core/read/limits.h"
#include "core/read/workbook/ods_cell.h"
#include "core/read/workbook/refusals.h"

namespace cupel {
namespace {

bool isCell(std::string_view name)
{
    return name == "table-cell" || name == "covered-table-cell";
}

/// The elements that only group rows or columns.
bool isGroup(std::string_view name)
{
    return name == "table-rows" || name == "table-row-group" || name == "table-header-rows" ||
           name == "table-columns" || name == "table-column-group" || name == "table-header-columns";
}

/// Stops at the first column past the limit, where a value is refused and emptiness is harmless.
int columnAfter(int column, int count)
{
    return std::min(column + count, limits::columns);
}

class ContentHandler : public XmlHandler {
public:
    ContentHandler(OdsStyles& styles, SheetWriter& writer) : m_styles(styles), m_writer(writer) {}

    Status begin(std::string_view fullName, const XmlAttributes& attributes) override
    {
        if (m_skippedDepth > 0) {
            ++m_skippedDepth;
            return {};
        }
        const std::string_view name = localName(fullName);
        switch (m_place) {
        case Place::BeforeBody:
            if (name == "body")
                m_place = Place::Body;
            return m_styles.begin(name, attributes);
        case Place::Body:
            return beginDocument(name);
        case Place::Spreadsheet:
            return name == "table" ? beginSheet(attributes) : skip();
        case Place::Sheet:
            return beginInSheet(name, attributes);
        case Place::Row:
            if (!isCell(name))
                return skip();
            m_cell.start(attributes);
            m_place = Place::Cell;
            return {};
        case Place::Cell:
            if (name == "annotation")
                m_comment.emplace();
            return (m_cell.isInText() ? OdsCell::holdsText(name) : name == "p" || name == "h")
                       ? m_cell.begin(name, attributes)
                       : skip();
        }
        return {};
    }

    Status end(std::string_view name) override
    {
        if (m_skippedDepth > 0) {
            if (m_comment && localName(name) != "span")
                m_comment->append(" ");
            // What comes before its paragraphs says who wrote it and when.
            if (m_comment && (localName(name) == "date" || localName(name) == "creator"))
                m_comment->clear();
            if (--m_skippedDepth == 0 && m_comment)
                m_writer.grid().addComment({m_row, m_column}, *std::exchange(m_comment, std::nullopt));
            return {};
        }
        if (m_place == Place::BeforeBody)
            return m_styles.end(name);
        if (m_place == Place::Sheet && localName(name) == "table") {
            m_place = Place::Spreadsheet;
            return m_writer.endSheet();
        }
        if (m_place == Place::Row)
            return endRow();
        if (m_place != Place::Cell)
            return {};
        if (!m_cell.isInText())
            return endCell();
        m_cell.end();
        return {};
    }

    Status text(std::string_view piece) override
    {
        if (m_skippedDepth > 0)
            return m_comment ? appendCellText(*m_comment, piece) : Status();
        return m_place == Place::BeforeBody ? m_styles.text(piece) : m_cell.add(piece);
    }

    /// Nothing until the first sheet begins.
    const std::optional<QString>& sheet() const { return m_sheet; }

private:
    enum class Place { BeforeBody, Body, Spreadsheet, Sheet, Row, Cell };

    /// Passes over the element that has just begun, and all in it.
    Status skip()
    {
        m_skippedDepth = 1;
        return {};
    }

    Status beginDocument(std::string_view kind)
    {
        m_place = Place::Spreadsheet;
        if (kind == "spreadsheet")
            return {};
        return notAWorkbook(kind == "text"           ? tr("an OpenDocument text")
                            : kind == "presentation" ? tr("an OpenDocument presentation")
                                                     : tr("some other OpenDocument file"));
    }

    Status beginSheet(const XmlAttributes& attributes)
    {
        m_place = Place::Sheet;
        m_sheet = toQString(attributes.find("name").value_or(""));
        m_writer.beginSheet(*m_sheet);
        if (m_styles.hidesSheet(attributes.find("style-name").value_or("")))
            m_writer.grid().hideSheet();
        m_row = 0;
        m_columnStyles.clear();
        return {};
    }

    Status beginInSheet(std::string_view name, const XmlAttributes& attributes)
    {
        const std::optional<std::string_view> style = attributes.find("default-cell-style-name");
        if (name == "table-row" && m_writer.wantsRows()) {
            m_place = Place::Row;
            m_column = 0;
            m_rowRepeats = countOrOne(attributes.find("number-rows-repeated"));
            m_rowStyle = style ? std::optional(m_styles.cellStyle(*style)) : std::nullopt;
            if (attributes.find("visibility").value_or("visible") != "visible" ||
                m_styles.hasNoHeight(attributes.find("style-name").value_or("")))
                m_writer.hideRows(m_row, m_rowRepeats);
            return {};
        }
        if (name == "table-column") {
            const int end = columnAfter(static_cast<int>(m_columnStyles.size()),
                                        countOrOne(attributes.find("number-columns-repeated")));
            if (attributes.find("visibility").value_or("visible") != "visible")
                m_writer.grid().hideColumns(std::ssize(m_columnStyles), end - std::ssize(m_columnStyles));
            m_columnStyles.resize(end, m_styles.cellStyle(style.value_or("Default")));
        }
        return isGroup(name) ? Status() : skip();
    }

    Status endRow()
    {
        m_place = Place::Sheet;
        m_row = std::min(m_row + m_rowRepeats, SheetWriter::rowLimit);
        return m_writer.rowsAreComplete();
    }

    Status endCell()
    {
        m_place = Place::Row;
        const int first = std::exchange(m_column, columnAfter(m_column, m_cell.repeats));
        if (m_cell.rowSpan > 1 || m_cell.columnSpan > 1)
            m_writer.addMerge({m_row, m_row + m_cell.rowSpan, first, first + m_cell.columnSpan});
        if (m_cell.isEmpty())
            return {};
        for (int column = first; column < first + m_cell.repeats; ++column) {
            const CellText value = m_cell.value(styleAt(column), m_styles);
            if (value.text.empty())
                break;
            CUPEL_TRY(m_rowRepeats > 1 ? m_writer.checkRepeat(m_rowRepeats, value) : Status());
            for (int64_t row = m_row; row < m_row + m_rowRepeats; ++row)
                CUPEL_TRY(m_writer.put({row, column}, value));
        }
        return {};
    }

    /// A cell with no style has its row's, or else its column's.
    CellStyle styleAt(int column) const
    {
        if (!m_cell.style.empty())
            return m_styles.cellStyle(m_cell.style);
        if (m_rowStyle)
            return *m_rowStyle;
        return column < std::ssize(m_columnStyles) ? m_columnStyles[column] : m_styles.cellStyle("Default");
    }

    OdsStyles& m_styles;
    SheetWriter& m_writer;
    Place m_place = Place::BeforeBody;
    int m_skippedDepth = 0;
    std::optional<QString> m_sheet;
    std::vector<CellStyle> m_columnStyles;
    std::optional<CellStyle> m_rowStyle;
    int64_t m_row = 0;
    int m_rowRepeats = 1;
    int m_column = 0;
    OdsCell m_cell;
    std::optional<std::string> m_comment;
};

} // namespace

Status readOdsContent(const StreamOpener& open, OdsStyles& styles, SheetWriter& writer)
{
    ContentHandler handler(styles, writer);
    const Status status = parsePart(open, handler);
    CUPEL_TRY(inSheet(handler.sheet().value_or(""), status));
    return handler.sheet() ? Status() : noWorksheets();
}

} // namespace cupel
