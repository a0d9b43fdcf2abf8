#pragma once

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
    void end() { --m_depth; }
    Status add(std::string_view piece) { return m_depth > 0 ? appendCellText(m_shown, piece) : Status(); }

    bool isInText() const { return m_depth > 0; }
    bool isEmpty() const { return m_stored.empty() && m_shown.empty() && m_formula.empty(); }

    /// Valid until the next call or the next cell.
    CellText value(const NumberFormat& format);

    std::string style;
    int repeats = 1;
    int columnSpan = 1;
    int rowSpan = 1;

private:
    void readAttribute(std::string_view name, std::string_view value);
    bool showsError() const;

    ValueSpeller m_speller;
    std::string m_type;
    std::string m_stored;
    std::string m_shown;
    std::string m_formula;
    int m_depth = 0;
    bool m_hasParagraph = false;
    bool m_hasStored = false;
};

/// The value of an attribute that counts repeats or spans: at least 1, and small enough to add up.
int countOrOne(std::optional<std::string_view> value);

} // namespace cupel
