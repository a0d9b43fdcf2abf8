#pragma once

#include "core/read/workbook/lettering.h"
#include "core/read/workbook/xml_part.h"

#include <string>
#include <string_view>

namespace cupel {

/// Replaces each `_x000D_` from `start` on with the character that it stands for.
void unescapeXlsx(std::string& text, size_t start = 0);

/// Takes an element of a font or of a run's properties.
void readFontProperty(std::string_view name, const XmlAttributes& attributes, Lettering& lettering);

/// Joins the runs of a shared or inline string, without its phonetic guides. Names are local names.
class RichText {
public:
    void clear() { *this = {}; }
    void begin(std::string_view name, const XmlAttributes& attributes);
    void end(std::string_view name);
    Status add(std::string_view piece) { return m_isInRun ? appendCellText(m_text, piece) : Status(); }
    std::string_view text() const { return m_text; }
    std::span<const TextRun> runs() const { return m_runs; }

private:
    std::string m_text;
    TextRuns m_runs;
    size_t m_runStart = 0;
    bool m_isInRun = false;
    bool m_isPhonetic = false;
};

} // namespace cupel
