#include "core/read/xml/spreadsheet_ml.h"

#include "core/base/text.h"
#include "core/read/tree/table_writer.h"
#include "core/read/workbook/value_speller.h"
#include "core/read/workbook/xml_part.h"
#include "core/read/xml/spreadsheet_ml_styles.h"
#include "core/read/xml/xml_text.h"

#include <algorithm>

namespace cupel {
namespace {

/// A whole number of more digits than Excel keeps was not written by Excel, and is not rounded as Excel would.
bool isLongId(std::string_view number)
{
    if (number.starts_with('-') || number.starts_with('+'))
        number.remove_prefix(1);
    return number.size() > 15 && std::ranges::all_of(number, isDigit);
}

/// Every date is written with a time, and every time of day with the day before Excel's first.
std::string_view dateText(std::string_view written)
{
    if (written.ends_with(".000"))
        written.remove_suffix(4);
    if (!consume(written, "1899-12-31T") && written.ends_with("T00:00:00"))
        written.remove_suffix(9);
    return written;
}

/// A position or a span; `absent` when the attribute is.
Result<int> countOf(const XmlAttributes& attributes, std::string_view name, int absent)
{
    constexpr int mostRows = 1 << 24;
    const std::optional<std::string_view> written = attributes.find(name);
    if (!written)
        return absent;
    bool isNumber = false;
    const int count = toQString(*written).toInt(&isNumber);
    if (!isNumber || count < absent || count > mostRows)
        return fail(
            tr("The spreadsheet is damaged: %1 cannot be %2 here.").arg(toQString(name), inQuotes(toQString(*written))),
            tr("Ask the vendor to send it again."));
    return count;
}

class SpreadsheetMlHandler : public XmlHandler {
public:
    explicit SpreadsheetMlHandler(GridBuilder& grids) : m_grids(grids) {}

    Status begin(std::string_view tag, const XmlAttributes& attributes) override
    {
        const std::string_view name = localName(tag);
        m_path.append("/").append(name);
        // Cells point into the styles, so those may not change once a sheet has begun.
        if (m_path.starts_with("/Workbook/Styles/Style") && m_sheetCount == 0) {
            m_styles.add(name, attributes);
        } else if (m_path == sheetPath) {
            m_grids.beginSheet(toQString(attributes.find("Name").value_or("")));
            ++m_sheetCount;
        } else if (!m_grids.wantsRows()) {
            m_skippedBytes += 2 * tag.size() + 5;
        } else if (m_path == tablePath) {
            m_tableStyle = styleIn(attributes).value_or(m_styles.at("Default"));
            m_columnStyles.clear();
        } else if (m_path == columnPath) {
            addColumn(attributes);
        } else if (m_path == rowPath) {
            return beginRow(attributes);
        } else if (m_path == cellPath) {
            return beginCell(attributes);
        } else if (m_path == commentPath) {
            m_text.clear();
        } else if (m_path == dataPath) {
            m_type = attributes.find("Type").value_or("");
            m_text.clear();
            m_runs.clear();
        } else if (m_path.starts_with(dataPath)) {
            noteMarkup(name);
        }
        return {};
    }

    Status end(std::string_view tag) override
    {
        if (m_path == sheetPath) {
            CUPEL_TRY(m_grids.endSheet());
        } else if (m_path == rowPath && m_grids.wantsRows()) {
            CUPEL_TRY(m_grids.endRow());
            CUPEL_TRY(skipTo(m_grids.row() + m_rowSpan));
        } else if (m_path == dataPath && m_grids.wantsRows()) {
            setCell();
        } else if (m_path == commentPath && m_grids.wantsRows()) {
            m_grids.addComment({m_grids.row(), m_column}, m_text);
        }
        m_path.resize(m_path.rfind('/'));
        if (m_path.starts_with(dataPath) && m_grids.wantsRows())
            noteMarkup(localName(tag));
        return {};
    }

    Status text(std::string_view piece) override
    {
        if ((m_path.starts_with(dataPath) || m_path.starts_with(commentPath)) && m_text.size() <= limits::cellBytes)
            m_text += piece;
        return {};
    }

    bool hasEnough() const override { return m_skippedBytes > previewBytes && m_path == rowPath; }
    bool wantsLines() const override { return true; }
    int sheetCount() const { return m_sheetCount; }

private:
    static constexpr std::string_view sheetPath = "/Workbook/Worksheet";
    static constexpr std::string_view tablePath = "/Workbook/Worksheet/Table";
    static constexpr std::string_view columnPath = "/Workbook/Worksheet/Table/Column";
    static constexpr std::string_view rowPath = "/Workbook/Worksheet/Table/Row";
    static constexpr std::string_view cellPath = "/Workbook/Worksheet/Table/Row/Cell";
    static constexpr std::string_view dataPath = "/Workbook/Worksheet/Table/Row/Cell/Data";
    static constexpr std::string_view commentPath = "/Workbook/Worksheet/Table/Row/Cell/Comment";

    Status skipTo(int64_t row)
    {
        while (m_grids.row() < row && m_grids.wantsRows())
            CUPEL_TRY(m_grids.endRow());
        return {};
    }

    Status beginRow(const XmlAttributes& attributes)
    {
        CUPEL_ASSIGN(const int index, countOf(attributes, "Index", static_cast<int>(m_grids.row()) + 1));
        CUPEL_ASSIGN(m_rowSpan, countOf(attributes, "Span", 0));
        m_nextColumn = 0;
        m_rowStyle = styleIn(attributes);
        m_awaitsHiddenFlaw = isTrue(attributes.find("Hidden")) || isNoHeight(attributes.find("Height"));
        return skipTo(index - 1);
    }

    Status beginCell(const XmlAttributes& attributes)
    {
        CUPEL_ASSIGN(const int index, countOf(attributes, "Index", m_nextColumn + 1));
        CUPEL_ASSIGN(const int across, countOf(attributes, "MergeAcross", 0));
        CUPEL_ASSIGN(const int down, countOf(attributes, "MergeDown", 0));
        m_column = index - 1;
        m_nextColumn = std::min(index + across, limits::columns);
        const CellStyle ofColumn = m_column < std::ssize(m_columnStyles) ? m_columnStyles[m_column] : m_tableStyle;
        m_style = styleIn(attributes).value_or(m_rowStyle.value_or(ofColumn));
        if (across > 0 || down > 0)
            m_grids.addMerge({m_grids.row(), m_grids.row() + down + 1, m_column, m_nextColumn});
        return {};
    }

    /// A column only lends its style, so one that is misplaced is no damage.
    void addColumn(const XmlAttributes& attributes)
    {
        const int known = static_cast<int>(m_columnStyles.size());
        const int first = std::clamp(parseCount(attributes.find("Index")).value_or(0) - 1, known, limits::columns);
        const int span = std::min(parseCount(attributes.find("Span")).value_or(0), limits::columns);
        if (isTrue(attributes.find("Hidden")))
            m_grids.hideColumns(first, span + 1);
        m_columnStyles.resize(first, m_tableStyle);
        m_columnStyles.resize(std::min(first + span + 1, limits::columns), styleIn(attributes).value_or(m_tableStyle));
    }

    std::optional<CellStyle> styleIn(const XmlAttributes& attributes) const
    {
        const std::optional<std::string_view> id = attributes.find("StyleID");
        return id ? std::optional(m_styles.at(*id)) : std::nullopt;
    }

    /// For an element in a cell's data that has just begun or ended.
    void noteMarkup(std::string_view name)
    {
        if (name != "S" && name != "Sup" && name != "Sub")
            return;
        const std::string open = m_path.substr(dataPath.size()) + '/';
        const auto isIn = [&](std::string_view step) { return open.find(step) != std::string::npos; };
        using enum Lettering::Height;
        // Marked-up text says all of its lettering itself, while the cell's font may repeat that of its start.
        if (m_runs.empty())
            m_runs.push_back({0, Lettering()});
        m_runs.push_back({m_text.size(), Lettering{isIn("/Sup/")   ? Raised
                                                   : isIn("/Sub/") ? Lowered
                                                                   : Normal,
                                                   isIn("/S/")}});
    }

    CellText value()
    {
        const auto inFont = [&](CellText cell) { return m_speller.inLettering(cell, m_style.lettering); };
        if (!m_runs.empty() || m_type == "String")
            return m_speller.text(m_text, m_style, m_runs);
        if (m_type == "Number") {
            const std::string_view number = trimmed(m_text);
            return inFont(isLongId(number) ? CellText{number, true} : m_speller.number(m_text, *m_style.format));
        }
        if (m_type == "Boolean" && (m_text == "0" || m_text == "1"))
            return inFont(ValueSpeller::boolean(m_text == "1"));
        return inFont({m_type == "DateTime" ? dateText(m_text) : m_text});
    }

    void setCell()
    {
        const CellText cell = value();
        m_grids.setCell(m_column, cell);
        if (!isBlank(cell.text) && std::exchange(m_awaitsHiddenFlaw, false))
            m_grids.noteFlaw({m_grids.row(), m_column}, Flaw::HiddenRow);
    }

    GridBuilder& m_grids;
    /// The local names of the open elements.
    std::string m_path;
    SpreadsheetMlStyles m_styles;
    // A cell with no style has its row's, or else its column's, or else its table's.
    CellStyle m_tableStyle;
    std::vector<CellStyle> m_columnStyles;
    std::optional<CellStyle> m_rowStyle;
    CellStyle m_style;
    ValueSpeller m_speller;
    std::string m_type;
    std::string m_text;
    TextRuns m_runs;
    bool m_awaitsHiddenFlaw = false;
    int m_column = 0;
    int m_nextColumn = 0;
    int m_rowSpan = 0;
    int m_sheetCount = 0;
    /// Roughly how much a preview has passed in search of the next sheet.
    size_t m_skippedBytes = 0;
};

} // namespace

Result<QString> readSpreadsheetMl(const StreamOpener& open, const ReadOptions& options, GridBuilder& grids)
{
    SpreadsheetMlHandler handler(grids);
    CUPEL_TRY(parseXmlFile(open, options.encoding, handler));
    if (handler.sheetCount() == 0)
        return fail(tr("The spreadsheet has no sheets."), tr("Ask the vendor to send it again."));
    QString description = tr("Excel 2003 XML spreadsheet");
    if (!handler.hasEnough())
        return description;
    CUPEL_TRY(grids.endSheet());
    return description + "; " + previewRemark();
}

} // namespace cupel
