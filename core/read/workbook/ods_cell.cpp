#include "core/read/workbook/ods_cell.h"

#include "core/base/text.h"
#include "core/read/limits.h"

namespace cupel {

int countOrOne(std::optional<std::string_view> value)
{
    return std::clamp(parseCount(value).value_or(1), 1, 1 << 30);
}

void OdsCell::start(const XmlAttributes& attributes)
{
    for (std::string* text : {&style, &m_type, &m_stored, &m_shown, &m_formula, &m_currency})
        text->clear();
    m_edges.clear();
    repeats = columnSpan = rowSpan = 1;
    m_hasParagraph = m_hasStored = false;
    for (const char** pair = attributes.pairs; *pair != nullptr; pair += 2)
        readAttribute(localName(pair[0]), pair[1]);
}

void OdsCell::readAttribute(std::string_view name, std::string_view value)
{
    if (name == "value-type") {
        // LibreOffice adds a second attribute of this name, which alone can say "error".
        if (m_type.empty() || value == "error")
            m_type = value;
    } else if (name == "value" || name == "date-value" || name == "time-value" || name == "boolean-value" ||
               name == "string-value") {
        m_stored = value;
        m_hasStored = true;
    } else if (name == "style-name") {
        style = value;
    } else if (name == "currency") {
        m_currency = value;
    } else if (name == "formula") {
        // Its language comes first: "of:=[.A1]+1".
        const size_t sign = value.find('=');
        m_formula = sign == std::string_view::npos ? uncalculatedFormula : value.substr(sign);
    } else if (name == "number-columns-repeated") {
        repeats = countOrOne(value);
    } else if (name == "number-columns-spanned") {
        columnSpan = countOrOne(value);
    } else if (name == "number-rows-spanned") {
        rowSpan = countOrOne(value);
    }
}

bool OdsCell::holdsText(std::string_view name)
{
    return name != "annotation" && name != "ruby-text" && name != "note" && name != "frame";
}

Status OdsCell::begin(std::string_view name, const XmlAttributes& attributes)
{
    ++m_depth;
    if (const std::string_view textStyle = attributes.find("style-name").value_or(""); !textStyle.empty()) {
        m_edges.push_back({m_shown.size(), std::string(textStyle)});
        m_styledDepths.push_back(m_depth);
    }
    if (name == "p" || name == "h")
        return std::exchange(m_hasParagraph, true) ? add("\n") : Status();
    if (name == "s")
        return add(std::string(std::min<size_t>(countOrOne(attributes.find("c")), limits::cellBytes + 1), ' '));
    return add(name == "tab" ? "\t" : name == "line-break" ? "\n" : "");
}

void OdsCell::end()
{
    if (!m_styledDepths.empty() && m_styledDepths.back() == m_depth) {
        m_edges.push_back({m_shown.size()});
        m_styledDepths.pop_back();
    }
    --m_depth;
}

/// None if all the text has the cell's lettering.
TextRuns OdsCell::runsOver(Lettering ofCell, const OdsStyles& styles) const
{
    if (m_edges.empty())
        return {};
    TextRuns runs;
    std::vector<Lettering> open{ofCell};
    for (const SpanEdge& edge : m_edges) {
        if (edge.style.empty())
            open.pop_back();
        else
            open.push_back(styles.textLettering(edge.style, open.back()));
        runs.push_back({edge.offset, open.back()});
    }
    return std::ranges::all_of(runs, [&](const TextRun& run) { return run.lettering == ofCell; }) ? TextRuns() : runs;
}

/// Older writers store a failed formula as the number 0, and only its text tells.
bool OdsCell::showsError() const
{
    const bool looksFailed = m_shown.starts_with("Err:") || (m_shown.starts_with('#') && !m_shown.ends_with('#'));
    return m_type == "error" || (!m_formula.empty() && m_stored == "0" && looksFailed);
}

CellText OdsCell::value(const CellStyle& cellStyle, const OdsStyles& styles)
{
    const TextRuns runs = runsOver(cellStyle.lettering, styles);
    const bool isText = m_type == "string" || m_stored.empty();
    // A number that is all in one span keeps its stored digits.
    const bool isOneSpan = runs.size() == 2 && runs[0].start == 0 && runs[1].start == m_shown.size();
    if (!runs.empty() && (isText || !isOneSpan))
        return m_speller.text(m_shown, {.lettering = cellStyle.lettering}, runs);
    // The text that is shown already has the words of its format.
    if (m_type == "string" && !m_stored.empty() && !showsError())
        return m_speller.text(m_stored, cellStyle);
    return m_speller.inLettering(typedValue(*cellStyle.format),
                                 runs.empty() ? cellStyle.lettering : *runs[0].lettering);
}

CellText OdsCell::typedValue(const NumberFormat& format)
{
    static const NumberFormat percent{NumberFormat::Kind::Percent};
    if (!m_formula.empty() && !m_hasStored && !m_hasParagraph && m_type != "string")
        return {m_formula};
    // LibreOffice stores a boolean that has no boolean format as a number.
    const bool showsBoolean = (m_stored == "1" && m_shown == "TRUE") || (m_stored == "0" && m_shown == "FALSE");
    if (m_stored.empty() || showsError() || showsBoolean)
        return {m_shown};
    if (m_type == "percentage") {
        const bool showsPercent = std::ranges::count(format.sections, percent.kind, &NumberFormat::Section::kind) > 0;
        return m_speller.number(m_stored, showsPercent ? format : percent);
    }
    if (m_type == "float" || m_type == "currency") {
        const CellText number = m_speller.number(m_stored, format.isOfTime() ? generalFormat : format);
        return m_type == "currency" ? m_speller.inCurrency(number, m_currency) : number;
    }
    if (m_type == "date")
        return m_speller.moment(m_stored, format);
    if (m_type == "time")
        return m_speller.duration(m_stored, format);
    if (m_type == "boolean")
        return ValueSpeller::boolean(isTrue(m_stored));
    return {m_stored};
}

} // namespace cupel
