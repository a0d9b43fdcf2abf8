#pragma once

#include "core/read/workbook/ods_styles.h"
#include "core/read/workbook/value_speller.h"
#include "core/read/workbook/xml_part.h"

namespace cupel {

/// Gathers one cell of an OpenDocument table from its attributes and the elements in it. Names are local names.
class OdsCell {
public:
    void start(const XmlAttributes& attributes);

    /// Whether an element in a cell holds the cell's own text, as against a comment or a drawing.
    static bool holdsText(std::string_view name);

    // Only for the elements that holdsText().
    Status begin(std::string_view name, const XmlAttributes& attributes);
    void end();
    Status add(std::string_view piece) { return m_depth > 0 ? appendCellText(m_shown, piece) : Status(); }

    bool isInText() const { return m_depth > 0; }
    bool isEmpty() const { return m_stored.empty() && m_shown.empty() && m_formula.empty(); }

    /// Valid until the next call or the next cell.
    CellText value(const CellStyle& cellStyle, const OdsStyles& styles);

    std::string style;
    int repeats = 1;
    int columnSpan = 1;
    int rowSpan = 1;

private:
    /// Where an element with a text style begins, or with no style where it ends.
    struct SpanEdge {
        size_t offset = 0;
        std::string style;
    };

    TextRuns runsOver(Lettering ofCell, const OdsStyles& styles) const;
    CellText typedValue(const NumberFormat& format);
    void readAttribute(std::string_view name, std::string_view value);
    bool showsError() const;

    ValueSpeller m_speller;
    std::string m_type;
    std::string m_stored;
    std::string m_shown;
    std::string m_formula;
    std::string m_currency;
    std::vector<SpanEdge> m_edges;
    /// The depths of the open elements that have a text style.
    std::vector<int> m_styledDepths;
    int m_depth = 0;
    bool m_hasParagraph = false;
    bool m_hasStored = false;
};

/// The value of an attribute that counts repeats or spans: at least 1, and small enough to add up.
int countOrOne(std::optional<std::string_view> value);

} // namespace cupel
